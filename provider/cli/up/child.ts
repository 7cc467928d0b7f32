import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";

export interface RunningCommand {
  /** As a shell would give it. */
  status: Promise<number>;
  /** Gives the command a signal that this process got, unless it has had it too. */
  passOn: (signal: NodeJS.Signals) => void;
}

/**
 * Starts the user's command. It must get each Ctrl-C exactly once, because a second one makes Terraform drop its
 * work. A terminal sends it to the command itself. Without one, the command is in a session of its own, and hears
 * only from us.
 */
export function startCommand([program = "", ...args]: string[], variables: Record<string, string>): RunningCommand {
  const onTerminal = [0, 1, 2].some((stream) => isatty(stream));
  const child = spawn(program, args, {
    stdio: "inherit",
    env: { ...process.env, ...variables },
    detached: !onTerminal,
  });
  const ended = once(child, "exit") as Promise<[number | null, NodeJS.Signals]>;
  return {
    status: ended.then(
      ([code, signal]) => code ?? 128 + constants.signals[signal],
      ({ code, message }: NodeJS.ErrnoException) => {
        console.error(`Could not run ${program}: ${code === "ENOENT" ? "there is no such program" : message}.`);
        return code === "ENOENT" ? 127 : 126;
      },
    ),
    passOn(signal) {
      if (!onTerminal && child.pid) process.kill(-child.pid, signal);
      else if (signal !== "SIGINT") child.kill(signal);
    },
  };
}
