import { chmodSync, copyFileSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { onPath, runVisibly } from "../../server/host";

/** A package that holds one self-contained program. */
export interface CondaPackage {
  name: string;
  program: string;
  version: string;
}

const CLIENTS = ["micromamba", "mamba", "conda"];

/** Makes the folder `prefix`, with the package and the libraries that it needs. */
export function createCondaEnvironment(prefix: string, name: string, version: string): void {
  const client = CLIENTS.find(onPath);
  if (!client) throw new Error(`that takes one of ${CLIENTS.join(", ")} on PATH.`);
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  if (!runVisibly(client, ...create, `${name}=${version}`)) throw new Error(`${client} failed.`);
}

/** Puts the package's program at `destination`, whole or not at all. */
export function installFromCondaForge(wanted: CondaPackage, destination: string): void {
  const folder = mkdtempSync(join(dirname(destination), "partial-"));
  try {
    const prefix = join(folder, "env");
    createCondaEnvironment(prefix, wanted.name, wanted.version);
    const staged = join(folder, "program");
    copyFileSync(join(prefix, "bin", wanted.program), staged);
    chmodSync(staged, 0o755);
    renameSync(staged, destination);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
