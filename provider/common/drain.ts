import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { DrainHook, RunOptions } from "../../lib/ironic/engine";
import { type HostNames, IronicError, MEMBER, type Node, nodeLabel } from "../../lib/ironic/model";
import { show } from "../../lib/problem";
import { block, type Context, list, optional, required, type StateOf, string } from "../plugin";
import { duration, secondsOf } from "./timeouts";

// The `drain` block. Its commands come from the configuration or the state, and never from Ironic.

const command = list(
  string(),
  z
    .array(z.string("An argument cannot be null"))
    .refine(([program]) => program, "Give a program, and then its arguments"),
);

const drainFields = {
  command: required(
    command,
    "Program and arguments, run without a shell before the system is stopped. If it fails, the system stays. It gets " +
      "`IRONIC_NODE_NAME`, `IRONIC_HOSTNAME` and `IRONIC_ADDRESS`.",
  ),
  resume: optional(command, "The same, run once the system is ready again."),
  timeout: optional(duration, 'How long each may take, such as "45m". Twenty minutes by default.'),
};
export type Drain = StateOf<typeof drainFields>;

export const drain = block(
  drainFields,
  "Moves the work off a running system before it is stopped, and back afterwards.",
);

/** For a system that is on record as drained, when its block has gone since. */
export const NO_COMMANDS: Drain = { command: [], resume: null, timeout: null };

const DEFAULT_SECONDS = 20 * 60;
/** An error shows so many of the last lines. The log has them all. */
const SHOWN_LINES = 20;
/** A program may leave another behind that holds its output open, so that is read for only so many milliseconds more. */
const LAST_OUTPUT = 1000;

/** The provider ends when its CLI is killed, and no command may go on beside the next apply's. */
const running = new Set<ChildProcess>();
process.on("exit", () => running.forEach((child) => child.kill()));

/** `names` are those of the system that is stopped, and of the one that comes back. By default its deployment has left them. */
export function drainHooks(
  context: Context,
  given: Drain | null | undefined,
  names?: Record<"drain" | "resume", HostNames>,
): Pick<RunOptions, "drain" | "resume"> {
  if (!given) return {};
  const seconds = secondsOf(given.timeout) ?? DEFAULT_SECONDS;
  const hook =
    (words: string[] | null, host: HostNames | undefined): DrainHook =>
    (node, signal) =>
      run({ ...context, signal }, words ?? [], node, host ?? MEMBER.read(node)?.drain ?? {}, seconds);
  return { drain: hook(given.command, names?.drain), resume: hook(given.resume, names?.resume) };
}

async function run(
  { log, signal }: Context,
  [program, ...args]: string[],
  node: Node,
  host: HostNames,
  seconds: number,
) {
  if (!program) return;
  const env = {
    ...process.env,
    IRONIC_NODE_NAME: node.name ?? node.uuid,
    IRONIC_HOSTNAME: host.hostname ?? "",
    IRONIC_ADDRESS: host.address ?? "",
  };
  const timeUp = AbortSignal.timeout(seconds * 1000);
  const child = spawn(program, args, {
    env,
    stdio: ["ignore", "pipe", "pipe"],
    signal: AbortSignal.any([signal, timeUp]),
  });
  let lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      log.info(`Node ${nodeLabel(node)}: ${program}: ${line}`);
      lines = [...lines, line].slice(-SHOWN_LINES);
    });
  }

  const closed = new Promise((resolve) => child.on("close", resolve));
  running.add(child);
  const fault = await once(child, "exit").then(
    ([code, killedBy]) => (code === 0 ? undefined : `ended with ${code === null ? killedBy : `status ${code}`}`),
    (error: Error) => (timeUp.aborted ? `did not end within ${seconds} s` : `could not be run: ${error.message}`),
  );
  await Promise.race([closed, sleep(LAST_OUTPUT, undefined, { ref: false })]);
  running.delete(child);
  child.kill("SIGKILL");
  // Terraform does not wrap lines that begin with a space.
  if (fault) throw new IronicError([`${show(program)} ${fault}.`, ...lines.map((line) => `  ${line}`)].join("\n"));
}
