import { spawnSync } from "node:child_process";
import { accessSync, constants, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

/** Something that set-up could not get. The message says how to get it, so no stack is needed. */
export class SetupError extends Error {}

/** A folder for downloads and other things that are safe to delete. */
export function cacheFolder(name: string): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "terraform-provider-ironic", name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function onPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "")
    .map((folder) => resolve(folder, program))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Prints a command, runs it with its output on stderr, and tells whether it succeeded. */
export function runVisibly(program: string, ...args: string[]): boolean {
  console.error(`$ ${[program, ...args].join(" ")}`);
  return spawnSync(program, args, { stdio: ["inherit", 2, 2] }).status === 0;
}
