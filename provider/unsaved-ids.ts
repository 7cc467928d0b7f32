import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { isAbsolute, join } from "node:path";
import * as z from "zod";
import type { UnsavedIds, Origin } from "../lib/ironic/engine";
import { fingerprint } from "../lib/ironic/model";

/** After this many milliseconds nobody is coming back for what a run has left. */
const LIFETIME = 30 * 24 * 3600 * 1000;

/**
 * What runs of the CLI in this workspace have begun, and may not have saved: one file for each ID, which holds the
 * CLI's process ID. Ironic cannot tell a killed run's work from another workspace's, and these files can.
 * They only spare a wait or an import, so a file that cannot be read or written is no error.
 */
export class WorkspaceUnsavedIds implements UnsavedIds {
  #folder: string | undefined;
  #left: Set<string> | undefined;
  #origin: Origin | undefined;
  readonly #begun = new Set<string>();
  readonly #whenSaved: (() => Promise<unknown>)[] = [];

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

  whenSaved(work: () => Promise<unknown>): void {
    this.#whenSaved.push(work);
  }

  caller(): string {
    return sharedStateKey() ?? workspaceKey();
  }

  origin(): Origin {
    const shared = sharedStateKey();
    const run = fingerprint([hostname(), process.ppid]);
    return (this.#origin ??= { workspace: shared ?? configurationKey(), run, sharesState: shared !== undefined });
  }

  /** The state has turned out to hold this ID, so it is nothing to resume. */
  saved(id: string | undefined): void {
    if (id !== undefined && this.#leftByDeadRuns().delete(id)) this.#remove(id);
  }

  /** The CLI is ending in good order, and saves all that this run has reported. */
  async finish(): Promise<void> {
    for (const id of this.#begun) this.#remove(id);
    await Promise.allSettled(this.#whenSaved.map((work) => work()));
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

/** A file that `init` has written. */
function stored(name: string): string | undefined {
  return quietly(() => readFileSync(join(process.env.TF_DATA_DIR || ".terraform", name), "utf8"));
}

const workspaceName = () => process.env.TF_WORKSPACE || stored("environment");

/** Stands for the state that the CLI works on. A copy of the folder, or another backend in it, is another workspace. */
function workspaceKey(): string {
  return fingerprint([hostname(), process.cwd(), workspaceName(), stored("terraform.tfstate")]);
}

const backendSchema = z.object({ backend: z.object({ type: z.string(), config: z.record(z.string(), z.unknown()) }) });

/** Settings of a backend that may differ from job to job, and do not say which state it holds. */
const CREDENTIAL = /token|password|secret|credential|access_key|private_key/;

/** Stands for a state that is kept outside the folder, and is the same in every checkout. */
function sharedStateKey(): string | undefined {
  const backend = quietly(() => backendSchema.parse(JSON.parse(stored("terraform.tfstate") ?? "")).backend);
  if (!backend) return undefined;
  const { type, config } = backend;
  if (type === "local" && !(typeof config.path === "string" && isAbsolute(config.path))) return undefined;
  const place = Object.entries(config).filter(([name, value]) => value !== null && !CREDENTIAL.test(name));
  return fingerprint([type, Object.fromEntries(place), workspaceName() ?? "default"]);
}

/** Where the state is in the folder, a fresh checkout has only the configuration in common with the one before. */
function configurationKey(): string {
  const files = quietly(() => readdirSync(".").filter((name) => /\.(tf|tofu|tfvars)(\.json)?$/.test(name))) ?? [];
  return fingerprint([workspaceName(), files.sort().map((name) => quietly(() => readFileSync(name, "utf8")))]);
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
export const unsavedIds = new WorkspaceUnsavedIds();
