import { parseArgs } from "node:util";
import { DEFAULT_PATIENCE } from "../../../lib/ironic/api";
import { describeProgress, type Progress } from "../../../lib/ironic/engine";
import { NodeError, nodeLabel } from "../../../lib/ironic/model";
import { stopSignal } from "../processes";
import { type Command, CommandError, UsageError } from "../command";
import { nodeArgument, withIronic } from "../ironic";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { confirm, printable, printableLines } from "../terminal";
import { rebooting, releasing } from "./jobs";

const help = `Usage: terraform-provider-ironic node reboot [--drained] [--yes] [OPTIONS] NODE
       terraform-provider-ironic node release [--force | --give-up] [--yes] [OPTIONS] NODE

Each says what it will do, and asks first.

reboot   Asks the system to shut down, powers the machine on again, and waits for its probe. It takes its turn in the
         node's rollout group, and never cuts the power. A machine that was put in rescue by hand boots its own system.
release  Returns a machine that was left to the pool: after a failover, a failed deployment, or an undeploy that nobody
         will finish. It ends its maintenance, takes it out of its group, and ERASES what is left of its system.

Options:
  --yes      Do not ask.
  --drained  Its deployment has a drain, which you have run yourself. You must resume it too.
  --force    Also erase a system that nobody has left, such as one that was kept by on_destroy.
  --give-up  The machine cannot be erased. Only let go of it, and keep it in maintenance.

${settingsHelp}`;

const FLAGS = { reboot: ["drained"], release: ["force", "give-up"] } as const;

export const node: Command = {
  help,
  async run(args) {
    const flag = { type: "boolean" } as const;
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { ...settingFlags, yes: flag, drained: flag, force: flag, "give-up": flag },
    });
    const [verb, ident, another] = positionals;
    if (verb !== "reboot" && verb !== "release") throw new UsageError('Say "node reboot NODE" or "node release NODE".');
    if (ident === undefined || another !== undefined) throw new UsageError("Name one node.");
    const stray = FLAGS[verb === "reboot" ? "release" : "reboot"].find((name) => values[name]);
    if (stray) throw new UsageError(`--${stray} is not for ${verb}.`);
    if (values.force && values["give-up"]) throw new UsageError("Give --force or --give-up, not both.");

    // A change must outlast Ironic's locks, as the provider's do.
    const settings = settingsFrom(values);
    await withIronic({ ...settings, timeout: settings.timeout ?? DEFAULT_PATIENCE }, async ({ engine }) => {
      const found = await engine.getUnlocked(nodeArgument(ident));
      const mode = values["give-up"] ? "give up" : values.force ? "force" : "pool";
      const job = verb === "reboot" ? rebooting(found, values.drained === true) : releasing(found, mode);
      if (job.refusal) throw new NodeError(found, job.refusal);
      const label = `Node ${printable(nodeLabel(found))}`;
      if (job.steps.length === 0) return console.log(`${label} is ${found.provision_state}, and nothing holds it.`);
      console.error([`${label}:`, ...job.steps.map((step) => `  ${printable(step)}`)].join("\n"));
      if (!values.yes && !(await confirm("Go on?")))
        throw new CommandError("Nothing was done. --yes does it without asking.");

      await untilStopped((signal) => job.run(engine, { signal, onProgress: tell }));
      const { provision_state, power_state, maintenance } = await engine.get(found.uuid);
      console.log(
        `${label} is ${[provision_state, power_state, maintenance && "in maintenance"].filter(Boolean).join(", ")}.`,
      );
    });
  },
};

function tell(progress: Progress): void {
  if (progress.kind !== "write") console.error(printableLines(describeProgress(progress)));
}

/** A signal lets the work give its turn back. */
async function untilStopped(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
  const signal = stopSignal();
  await work(signal).catch((error: unknown) => {
    throw signal.aborted
      ? new CommandError("Stopped. The machine may be off, or still at work. The same command finishes it.")
      : error;
  });
}
