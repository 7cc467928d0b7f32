import { parseArgs } from "node:util";
import type { Engine } from "../../../lib/ironic/engine";
import { startCommand, STOP_SIGNALS, stopSignal } from "../processes";
import { type Command, splitAtCommand, UsageError, wholeNumber } from "../command";
import { nodeArgument, withIronic } from "../ironic";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { jsonText, write } from "../terminal";
import { detailLines, type Events, eventsOf, readDetail } from "./detail";
import { needsAttention } from "./fleet";
import { FleetReader } from "./reader";
import { fitted, keepLooking, screen, showStepsDuring, terminalHeight } from "./watch";
import { servePage } from "./web/server";
import { fleetLines } from "./words";

export { showStepsDuring } from "./watch";

const help = `Usage: terraform-provider-ironic status [--json] [--watch] [OPTIONS] [NODE]
       terraform-provider-ironic status --web [--port N] [OPTIONS]
       terraform-provider-ironic status [OPTIONS] -- COMMAND...

Shows what each machine is doing, the free nodes, and firmware that differs within a model. It changes nothing.
With a NODE it adds hardware, history and the last error. With IRONIC_BMC_PASSWORD, it reads that BMC's newest events.
With a COMMAND, such as an apply, it runs that and prints each machine's steps beside its output.

The exit status is 1 if a machine needs attention, or else that of the COMMAND.

Options:
  --json       Print JSON. With --watch, a line of it at each change.
  --watch      Keep it up to date, until Ctrl-C.
  --web        Serve it as a page on this machine's loopback, under a secret path.
  --port N     The page's port. Default: any.
  --no-probes  Do not try the systems' ready probes, as where they cannot be reached.

${settingsHelp}`;

export const status: Command = {
  help,
  async run(args) {
    const { options, command } = splitAtCommand(args);
    const flag = { type: "boolean" } as const;
    const { values, positionals } = parseArgs({
      args: options,
      allowPositionals: true,
      options: { ...settingFlags, json: flag, watch: flag, web: flag, port: { type: "string" }, "no-probes": flag },
    });
    const { json, watch, web } = values;
    const [ident, another] = positionals.map(nodeArgument);
    const port = wholeNumber("--port", values.port, 1, 65_535);
    if (another !== undefined) throw new UsageError("Name one node. To run a command, put -- before it.");
    if ([web, command.length > 0, json || watch || ident].filter(Boolean).length > 1) {
      throw new UsageError("--web and a command each go alone, without a node, --json or --watch.");
    }
    if (port && !web) throw new UsageError("--port is for --web.");

    return withIronic(settingsFrom(values), async ({ engine }) => {
      if (command.length > 0) return accompany(engine, command);
      const signal = watch || web ? stopSignal() : undefined;
      const reader = new FleetReader(engine.client, { probes: !values["no-probes"], signal });
      if (signal && web) return servePage(reader, port, signal);
      const look = ident ? lookAtNode(engine, reader, ident) : lookAtFleet(reader);
      const view = await look();
      if (signal) return keepShowing(view, look, json, signal);
      await write(`${json ? jsonText(view.data, 2) : view.lines().join("\n")}\n`);
      return view.needsAttention ? 1 : 0;
    });
  },
};

/** One reading. */
interface View {
  data: object;
  /** With a height, what matters most comes first. */
  lines(height?: number): string[];
  needsAttention: boolean;
}

const lookAtFleet = (reader: FleetReader) => async (): Promise<View> => {
  const data = await reader.fleet();
  const lines = (height?: number) =>
    height && data.machines.length > 0 ? fitted(data, Date.now(), height) : fleetLines(data, Date.now());
  return { data, lines, needsAttention: needsAttention(data) };
};

/** The BMC is read once, so that a wrong password is tried once. */
function lookAtNode(engine: Engine, reader: FleetReader, ident: string) {
  let events: Events | undefined;
  return async (): Promise<View> => {
    const node = await engine.get(ident);
    events ??= await eventsOf(node, process.env.IRONIC_BMC_PASSWORD);
    const data = { ...(await readDetail(engine.client, reader, node)), ...events };
    return { data, lines: () => detailLines(data, Date.now()), needsAttention: data.attention !== null };
  };
}

async function accompany({ client }: Engine, command: string[]): Promise<number> {
  const child = startCommand(command);
  for (const name of STOP_SIGNALS) process.on(name, () => child.passOn(name));
  return showStepsDuring(client, child.status);
}

/** In place on a terminal. Anywhere else, anew at each change. */
async function keepShowing(first: View, look: () => Promise<View>, json: boolean | undefined, signal: AbortSignal) {
  const draw = process.stdout.isTTY && !json ? screen() : undefined;
  let [view, printed] = [first, ""];
  const show = async () => {
    if (printed) view = await look();
    const [before, now] = [printed, (printed = jsonText(view.data))];
    if (draw) await draw(view.lines(terminalHeight()));
    else if (now !== before) await write(json ? `${now}\n` : `${view.lines().join("\n")}\n\n`);
  };
  const tell = (message: string) =>
    draw ? draw([`Not up to date: ${message}`, ...view.lines(terminalHeight() - 1)]) : console.error(message);
  await keepLooking(show, tell, signal);
  return view.needsAttention ? 1 : 0;
}
