import { spawnSync } from "node:child_process";
import { constants, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";

/** Something that set-up could not get. The message says how to get it, so no stack is needed. */
export class SetupError extends Error {}

/** Adds advice to the refusal of `work`, for those who cannot mend its cause. */
export function advising<T>(advice: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof SetupError ? new SetupError(`${error.message}\n${advice}`) : error;
  }
}

export function onPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "")
    .map((folder) => resolve(folder, program))
    .find((file) => (statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & constants.S_IXUSR);
}

/** Prints a command, runs it with its output on stderr, and tells whether it succeeded. */
export function runVisibly(program: string, ...args: string[]): boolean {
  console.error(`$ ${[program, ...args].join(" ")}`);
  return spawnSync(program, args, { stdio: ["inherit", 2, 2] }).status === 0;
}

/** Runs a program that has nothing to tell unless it fails. */
export function runQuietly(program: string, args: string[], options: { cwd?: string; input?: string } = {}): string {
  const settings = { ...options, env: isolatedEnvironment(), encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, error, stdout, stderr } = spawnSync(program, args, settings);
  if (status === 0) return stdout;
  // The indented lines are the frames of a Python traceback.
  const lines = (error?.message ?? (stderr || stdout)).split("\n").filter((line) => /^\S/.test(line));
  throw new SetupError(`${basename(program)} failed:\n${lines.slice(-10).join("\n")}`);
}

/** This process's environment, without what would point a CLI, the provider or Ironic at the user's own systems. */
export function isolatedEnvironment(): NodeJS.ProcessEnv {
  const foreign = /^(TF_(?!LOG)|TOFU_|OS_|IRONIC_|(https?|all|no)_proxy$)/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
}

/** The word that a POSIX shell reads as exactly this text. */
export const shellWord = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);
