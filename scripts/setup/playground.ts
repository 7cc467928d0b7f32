import { constants } from "node:os";
import { type Lab, createLab, startMachine, type VirtualMachine } from "../../test/lab";
import { copyMasters, masterNames } from "../../test/lab/masters";
import { ensureAnyCli } from "./cli";
import { SetupError } from "../../lab/host";
import { buildProvider } from "./provider";

export interface Playground {
  lab: Lab;
  machines: Record<string, VirtualMachine>;
  cli: string;
  /** A copy of examples/masters with its variables filled in, and the environment in which it finds the provider. */
  folder: string;
  env: Record<string, string>;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

async function run(play: (playground: Playground) => Promise<void>, signal: AbortSignal): Promise<void> {
  const cli = ensureAnyCli();
  const lab = await createLab();
  const machines: Record<string, VirtualMachine> = {};
  try {
    console.log("Building the provider and starting Ironic...");
    const [, executable] = await Promise.all([lab.start(), Promise.resolve().then(buildProvider)]);
    for (const name of masterNames) machines[name] = await startMachine(lab, { id: name });
    signal.throwIfAborted();
    await play({ lab, machines, cli, signal, ...copyMasters(lab, machines, executable) });
  } finally {
    for (const machine of Object.values(machines)) await machine.stop();
    await lab.stop();
  }
}

/** Runs a script against a lab with three machines, and removes the lab however the script ends. */
export function withPlayground(play: (playground: Playground) => Promise<void>): void {
  const interruption = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => interruption.abort(name));
  }
  run(play, interruption.signal).catch((error: unknown) => {
    const { aborted, reason } = interruption.signal as { aborted: boolean; reason: "SIGINT" | "SIGTERM" };
    if (aborted) console.error("\nInterrupted. The lab is gone.");
    else console.error(error instanceof SetupError ? error.message : error);
    process.exitCode = aborted ? 128 + constants.signals[reason] : 1;
  });
}
