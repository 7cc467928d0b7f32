import { chmodSync, copyFileSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { onPath, runVisibly } from "./programs";

/** A package that holds one self-contained program. */
export interface CondaPackage {
  name: string;
  program: string;
  version: string;
}

const CLIENTS = ["micromamba", "mamba", "conda"];

/** Puts the package's program at `destination`, whole or not at all. */
export function installFromCondaForge(wanted: CondaPackage, destination: string): void {
  const client = CLIENTS.find(onPath);
  if (!client) throw new Error(`that takes one of ${CLIENTS.join(", ")} on PATH.`);
  const folder = mkdtempSync(join(dirname(destination), "partial-"));
  try {
    const prefix = join(folder, "env");
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
    if (!runVisibly(client, ...create, `${wanted.name}=${wanted.version}`)) throw new Error(`${client} failed.`);
    const staged = join(folder, "program");
    copyFileSync(join(prefix, "bin", wanted.program), staged);
    chmodSync(staged, 0o755);
    renameSync(staged, destination);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
