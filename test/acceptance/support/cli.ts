import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { isolatedEnvironment, shellWord } from "../../../server/host";
import { startCommand } from "./command";
import { cleanUp, executable, until } from "./shared";

/** Runs one of the executable's commands to its end. */
export const cli = (args: string[], env = {}) =>
  startCommand(executable, args, tmpdir(), { ...isolatedEnvironment(), ...env }).result;

/** Runs commands of the executable with pipes between them. */
export function piped(commands: string[][], env = {}) {
  const line = commands.map((args) => [executable, ...args].map(shellWord).join(" ")).join(" | ");
  return startCommand("bash", ["-o", "pipefail", "-c", line], tmpdir(), { ...isolatedEnvironment(), ...env }).result;
}

/** Starts a command, and lets the test read it as it goes. On a terminal, both streams are in `output`. */
export function follow(args: string[], env = {}, { terminal = false } = {}) {
  const words = [executable, ...args];
  // Without `exec`, dash would stay as the command's parent, and its own death by Ctrl-C would be the exit status.
  const line = `exec ${words.map(shellWord).join(" ")}`;
  const [program, ...rest] = terminal ? ["script", "-qec", line, "/dev/null"] : words;
  const child = spawn(program, rest, { env: { ...isolatedEnvironment(), ...env } });
  cleanUp(() => child.kill("SIGKILL"));
  const running = {
    output: "",
    code: once(child, "close").then(([code]) => code),
    shows: (pattern: RegExp) =>
      until(() => {
        const found = pattern.exec(running.output);
        if (!found && child.exitCode !== null) throw new Error(`It has ended without ${pattern}:\n${running.output}`);
        return found;
      }, `the output ${pattern}`),
    type: (text: string) => child.stdin.write(text),
    interrupt: () => (terminal ? running.type("\x03") : child.kill("SIGINT"), running.code),
  };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (running.output += text));
  return running;
}
