import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Ironic } from "../lib/ironic/ironic";
import { currentStep } from "../lib/ironic/model";
import { pick } from "../lib/json";
import { GiB, volumesOf } from "../lib/raid";
import { readHardware } from "../lib/redfish";
import { SetupError } from "../server/host";
import { basicAuthorization } from "../server/http";
import { withPlayground, type Master, type Playground } from "./setup/playground";
import * as z from "zod";

const cliEvent = z.object({
  "@message": z.string(),
  type: z.string(),
  diagnostic: z.object({ summary: z.string(), detail: z.string() }).optional(),
});

const variable = (name: string) => process.env[name] ?? "";

function listNodes() {
  const [username, password] = [variable("IRONIC_HTTP_BASIC_USERNAME"), variable("IRONIC_HTTP_BASIC_PASSWORD")];
  const ironic = new Ironic({ url: variable("IRONIC_ENDPOINT"), auth: { strategy: "http_basic", username, password } });
  return ironic.list().finally(() => ironic.close());
}

/** Prints each node's state and step as they change. */
async function narrate(say: (line: string) => void, running: () => boolean) {
  const shown = new Map<string | null, string>();
  while (running()) {
    for (const node of await listNodes()) {
      const [name, status] = [node.name, currentStep(node) ?? node.provision_state];
      if (shown.get(name) !== status) say(`  ${name}: ${status}`);
      shown.set(name, status);
    }
    await sleep(400);
  }
}

async function runCli(playground: Playground, command: "apply" | "destroy"): Promise<void> {
  const { cli, folder, env, signal } = playground;
  signal.throwIfAborted();
  console.log(`\n$ ${basename(cli)} ${command}`);
  const started = Date.now();
  const say = (line: string) => console.log(`${((Date.now() - started) / 1000).toFixed(0).padStart(4)}s ${line}`);
  const child = spawn(cli, [command, "-auto-approve", "-json"], {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    // Its state goes with the lab, so there is nothing for it to finish.
    signal,
    killSignal: "SIGKILL",
  });
  createInterface(child.stdout).on("line", (line) => {
    const { type, diagnostic, "@message": message } = cliEvent.parse(JSON.parse(line));
    if (diagnostic && !diagnostic.summary.includes("development overrides")) say(`${message}\n${diagnostic.detail}`);
    else if (["change_summary", "apply_start", "apply_complete"].includes(type)) say(message);
  });
  const running = () => child.exitCode === null && !child.signalCode && !signal.aborted;
  await Promise.all([once(child, "close"), narrate(say, running)]);
  if (child.exitCode !== 0) throw new SetupError(`${basename(cli)} ${command} failed.`);
}

/** Asks the BMC over Redfish, as one would a real server. */
async function askBmc({ address, username }: Master) {
  const { origin, pathname: system } = new URL(address.replace(/^.*?\+/, ""));
  const login = { username, password: variable("TF_VAR_bmc_password") };
  const { power, controllers } = (await readHardware({ root: `${origin}/redfish/v1`, system, ...login })).hardware;
  const raid = volumesOf(controllers ?? []).map(({ level, size }) => `RAID${level} ${Number(size) / GiB} GiB`);
  const reply = await fetch(`${origin}${system}/Bios`, { headers: { authorization: basicAuthorization(login) } });
  const { Attributes } = (await reply.json()) as { Attributes: Record<string, unknown> };
  const settings = pick(Attributes, ["ProcVirtualization", "SriovGlobalEnable", "LogicalProc"]);
  return { Power: power, RAID: raid.join(", ") || "none", ...settings };
}

async function printMasters(playground: Playground, title: string): Promise<void> {
  const nodes = await listNodes();
  const rows: Record<string, unknown> = {};
  for (const master of playground.masters) {
    const State = nodes.find(({ name }) => name === master.name)?.provision_state ?? "not enrolled";
    rows[master.name] = { State, ...(await askBmc(master)) };
  }
  console.log(`\n${title}`);
  console.table(rows);
}

withPlayground(async (playground) => {
  await printMasters(playground, "Before, as the BMCs report it:");
  await runCli(playground, "apply");
  await printMasters(playground, "After, as the BMCs report it:");
  await runCli(playground, "destroy");
  console.log(`\nIronic has ${(await listNodes()).length} nodes left. For a lab that stays up: npm run lab`);
});
