import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { SetupError } from "../server/host";
import { basicAuthorization } from "../server/http";
import { type Master, type Playground, withPlayground } from "./setup/playground";

const link = z.object({ "@odata.id": z.string() }).transform((value) => value["@odata.id"]);
const step = z.object({ interface: z.string().optional(), step: z.string().optional() }).nullable();
const nodeList = z.object({
  nodes: z.array(z.object({ name: z.string(), provision_state: z.string(), clean_step: step, deploy_step: step })),
});
const cliEvent = z.object({
  "@message": z.string(),
  type: z.string(),
  diagnostic: z.object({ summary: z.string(), detail: z.string() }).optional(),
});

async function get<T>(url: string, schema: z.ZodType<T>, headers: Record<string, string>): Promise<T> {
  const reply = await fetch(url, { headers });
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}`);
  return schema.parse(await reply.json());
}

const variable = (name: string) => process.env[name] ?? "";

async function listNodes() {
  const url = `${variable("IRONIC_ENDPOINT")}/v1/nodes?fields=name,provision_state,clean_step,deploy_step`;
  const [username, password] = [variable("IRONIC_HTTP_BASIC_USERNAME"), variable("IRONIC_HTTP_BASIC_PASSWORD")];
  const headers = {
    "x-openstack-ironic-api-version": "latest",
    authorization: basicAuthorization({ username, password }),
  };
  return (await get(url, nodeList, headers)).nodes;
}

/** Prints each node's state and step as they change. */
async function narrate(say: (line: string) => void, running: () => boolean) {
  const shown = new Map<string, string>();
  while (running()) {
    for (const { name, provision_state, clean_step, deploy_step } of await listNodes()) {
      const current = [clean_step, deploy_step].find((candidate) => candidate?.step);
      const status = current ? `${current.interface}.${current.step}` : provision_state;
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
  const { origin, pathname } = new URL(address.replace(/^.*?\+/, ""));
  const authorization = basicAuthorization({ username, password: variable("TF_VAR_bmc_password") });
  const read = <T>(path: string, schema: z.ZodType<T>) => get(origin + path, schema, { authorization });
  const members = async <T>(path: string, schema: z.ZodType<T>) => {
    const { Members } = await read(path, z.object({ Members: z.array(link) }));
    return Promise.all(Members.map((member) => read(member, schema)));
  };

  const system = await read(pathname, z.object({ PowerState: z.string(), Bios: link, Storage: link }));
  const controllers = await members(system.Storage, z.object({ Volumes: link }));
  const volume = z.object({ RAIDType: z.string(), CapacityBytes: z.number() });
  const volumes = await Promise.all(controllers.map(({ Volumes }) => members(Volumes, volume)));
  const { Attributes } = await read(system.Bios, z.object({ Attributes: z.record(z.string(), z.unknown()) }));
  const { ProcVirtualization, SriovGlobalEnable, LogicalProc } = Attributes;
  const raid = volumes.flat().map(({ RAIDType, CapacityBytes }) => `${RAIDType} ${CapacityBytes / 2 ** 30} GiB`);
  return {
    Power: system.PowerState,
    RAID: raid.join(", ") || "none",
    ProcVirtualization,
    SriovGlobalEnable,
    LogicalProc,
  };
}

async function printMasters(playground: Playground, title: string): Promise<void> {
  const nodes = await listNodes();
  const rows: Record<string, unknown>[] = [];
  for (const master of playground.masters) {
    const State = nodes.find(({ name }) => name === master.name)?.provision_state ?? "not enrolled";
    rows.push({ Master: master.name, State, ...(await askBmc(master)) });
  }
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row).map(String))];
  const width = (column: number) => Math.max(...lines.map((cells) => cells[column]?.length ?? 0));
  console.log(`\n${title}`);
  for (const cells of lines)
    console.log(`  ${cells.map((cell, column) => cell.padEnd(width(column))).join("  ")}`.trimEnd());
}

withPlayground(async (playground) => {
  await printMasters(playground, "Before, as the BMCs report it:");
  await runCli(playground, "apply");
  await printMasters(playground, "After, as the BMCs report it:");
  await runCli(playground, "destroy");
  console.log(`\nIronic has ${(await listNodes()).length} nodes left. For a lab that stays up: npm run lab`);
});
