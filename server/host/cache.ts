import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** A folder for downloads and other things that are safe to delete. */
export function cacheFolder(name: string): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "terraform-provider-ironic", name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Where to keep what is built from `recipe`. A changed recipe gets another place, and so is built anew. */
export function placeFor(name: string, recipe: unknown): string {
  return join(cacheFolder(name), createHash("sha256").update(JSON.stringify(recipe)).digest("hex").slice(0, 16));
}

/**
 * Fills `place` unless it exists, whole or not at all. `make` gets an empty folder, and returns the file or folder in
 * it that is to be kept.
 */
export function cached(place: string, make: (scratch: string) => string): string {
  if (existsSync(place)) return place;
  removeAbandoned(dirname(place));
  const scratch = mkdtempSync(join(dirname(place), "partial-"));
  try {
    // apt downloads as a user of its own, who must be able to get in.
    chmodSync(scratch, 0o755);
    const made = make(scratch);
    // Another process may have finished the same work meanwhile.
    if (!existsSync(place)) renameSync(made, place);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return place;
}

/** An interrupted build leaves its folder, which may be large. None that is still running is a day old. */
function removeAbandoned(folder: string): void {
  const yesterday = Date.now() - 24 * 3600_000;
  for (const name of readdirSync(folder).filter((name) => name.startsWith("partial-"))) {
    if (statSync(join(folder, name)).mtimeMs < yesterday) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
