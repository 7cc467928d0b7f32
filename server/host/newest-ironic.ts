import { rmSync } from "node:fs";
import { join } from "node:path";
import { cached, cacheFolder } from "./cache";
import { unpackPackages, writeRunner } from "./debian-tree";
import { advising } from "./programs";

const ELSEWHERE = "Elsewhere, set NEWEST_IRONIC_PYTHON to a Python that has a recent Ironic.";

/** A Python with the Ironic of Debian unstable, unpacked in the cache. `refresh` replaces the one that is there. */
export function ensureNewestIronic({ refresh = false } = {}): string {
  if (process.env.NEWEST_IRONIC_PYTHON) return process.env.NEWEST_IRONIC_PYTHON;
  const place = join(cacheFolder("newest-ironic"), "sid");
  if (refresh) rmSync(place, { recursive: true, force: true });
  return join(
    advising(ELSEWHERE, () => cached(place, unpackIronic)),
    "python",
  );
}

function unpackIronic(scratch: string): string {
  const tree = unpackPackages(scratch, { whole: ["python3", "python3-ironic", "python3-sushy"] });
  writeRunner(tree, "python", "usr/bin/python3");
  return tree;
}
