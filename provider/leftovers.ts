import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import type { Leftovers } from "../lib/ironic/engine";
import { fingerprint } from "../lib/ironic/model";

/** After this many milliseconds nobody is coming back for what a run has left. */
const LIFETIME = 30 * 24 * 3600 * 1000;

/**
 * What runs of the CLI in this workspace have begun, and may not have saved: one file for each ID, which holds the
 * CLI's process ID. Ironic cannot tell a killed run's work from another workspace's, and these files can.
 * They only spare a wait or an import, so a file that cannot be read or written is no error.
 */
export class WorkspaceLeftovers implements Leftovers {
  #folder: string | undefined;
  #left: Set<string> | undefined;
  readonly #begun = new Set<string>();

  begin(id: string): void {
    this.#begun.add(id);
    quietly(() => {
      mkdirSync(this.#pathOf(""), { recursive: true, mode: 0o700 });
      writeFileSync(this.#pathOf(id), String(process.ppid));
    });
  }

  has(id: string): boolean {
    return !this.#begun.has(id) && this.#leftByDeadRuns().has(id);
  }

  caller(): string {
    return workspaceKey();
  }

  /** The state has turned out to hold this ID, so it is nothing to resume. */
  saved(id: string | undefined): void {
    if (id !== undefined && this.#leftByDeadRuns().delete(id)) this.#remove(id);
  }

  /** The CLI is ending in good order, and saves all that this run has reported. */
  finish(): void {
    for (const id of this.#begun) this.#remove(id);
  }

  #leftByDeadRuns(): Set<string> {
    this.#left ??= new Set(
      quietly(() => readdirSync(this.#pathOf("")))?.filter((id) => quietly(() => this.#isLeft(id))),
    );
    return this.#left;
  }

  #isLeft(id: string): boolean {
    const file = this.#pathOf(id);
    if (Date.now() - statSync(file).mtimeMs < LIFETIME) return !isRunning(Number(readFileSync(file, "utf8")));
    this.#remove(id);
    return false;
  }

  #remove(id: string): void {
    quietly(() => rmSync(this.#pathOf(id)));
  }

  #pathOf(id: string): string {
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
    this.#folder ??= join(cache, "terraform-provider-ironic", "runs", workspaceKey());
    return join(this.#folder, id);
  }
}

/** Stands for the state that the CLI works on. A copy of the folder, or another backend in it, is another workspace. */
function workspaceKey(): string {
  const { TF_DATA_DIR, TF_WORKSPACE } = process.env;
  const stored = (name: string) => quietly(() => readFileSync(join(TF_DATA_DIR || ".terraform", name), "utf8"));
  return fingerprint([hostname(), process.cwd(), TF_WORKSPACE || stored("environment"), stored("terraform.tfstate")]);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function quietly<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** One for the process, because the CLI ends all provider blocks of a process together. */
export const leftovers = new WorkspaceLeftovers();
