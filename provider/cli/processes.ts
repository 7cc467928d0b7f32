import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** It aborts at the first of those signals. The same one again ends the process at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) process.once(name, () => stop.abort());
  return stop.signal;
}

/**
 * Starts the user's command. It must get each Ctrl-C exactly once, because a second one makes Terraform drop its
 * work. A terminal sends it to the command itself. Without one, the command is in a session of its own, and hears
 * only from us.
 */
export function startCommand([program = "", ...args]: string[], variables: Record<string, string> = {}) {
  const onTerminal = [0, 1, 2].some((stream) => isatty(stream));
  const child = spawn(program, args, {
    stdio: "inherit",
    env: { ...process.env, ...variables },
    detached: !onTerminal,
  });
  const ended = once(child, "exit") as Promise<[number | null, NodeJS.Signals]>;
  return {
    /** As a shell would give it. */
    status: ended.then(
      ([code, signal]) => code ?? 128 + constants.signals[signal],
      ({ code, message }: NodeJS.ErrnoException) => {
        console.error(`Could not run ${program}: ${code === "ENOENT" ? "there is no such program" : message}.`);
        return code === "ENOENT" ? 127 : 126;
      },
    ),
    /** Gives the command a signal that this process got, unless it has had it too. */
    passOn: (signal: NodeJS.Signals) => {
      if (!onTerminal && child.pid) process.kill(-child.pid, signal);
      else if (signal !== "SIGINT") child.kill(signal);
    },
  };
}
