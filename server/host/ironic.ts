import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { cached, cacheFolder } from "./cache";
import { ensureDebianPackages, ensurePrograms } from "./debian";
import { unpackPackages, writeRunner } from "./debian-tree";
import { advising, SetupError } from "./programs";

export interface IronicInstallation {
  python: string;
  /** Such as 39.0.0. */
  version: string;
  /** Older releases leave that to a separate service. */
  inspectsByAgent: boolean;
  /** Changes whenever the database schema may have. */
  fingerprint: string;
  /** Every PATCH makes a node its own parent, as in Debian 13's 29.0.5. */
  hasBadBackport: boolean;
}

// Finds the packages without importing them, which would take seconds.
const probe = `
import hashlib, importlib.metadata, importlib.util, pathlib
assert importlib.util.find_spec("sushy")
root = pathlib.Path(importlib.util.find_spec("ironic").origin).parent
models = hashlib.sha256((root / "db/sqlalchemy/models.py").read_bytes()).hexdigest()[:16]
nodes = (root / "api/controllers/v1/node.py").read_text(encoding="utf8")
is_flawed = "parent_node := api_utils.authorize_node_link_patch" in nodes and "parent_node.uuid != rpc_node.uuid" not in nodes
package = importlib.metadata.distribution("ironic")
inspectors = [entry.name for entry in package.entry_points if entry.group.endswith("interfaces.inspect")]
print(package.version, models, is_flawed, *inspectors)`;

function inspect(python: string): IronicInstallation | undefined {
  const { status, stdout } = spawnSync(python, ["-c", probe], { encoding: "utf8", cwd: "/" });
  if (status !== 0) return undefined;
  const [version = "", fingerprint = "", isFlawed, ...inspectors] = stdout.trim().split(" ");
  return {
    python,
    version,
    fingerprint,
    inspectsByAgent: inspectors.includes("agent"),
    hasBadBackport: isFlawed === "True",
  };
}

/** The chosen Python, or else Debian's, with Ironic installed if need be. */
export function ensureIronic(chosen = process.env.IRONIC_PYTHON): IronicInstallation {
  const python = chosen || "/usr/bin/python3";
  let found = inspect(python);
  if (!found && !chosen) {
    ensureDebianPackages(
      ["python3-ironic", "python3-sushy"],
      "Elsewhere, set IRONIC_PYTHON to a Python that has the ironic and sushy packages.",
    );
    found = inspect(python);
  }
  if (!found) {
    throw new SetupError(
      `${python} does not run, or lacks the ironic or sushy package. Set IRONIC_PYTHON to a Python that has both, ` +
        "or leave it unset to use Debian's python3-ironic.",
    );
  }
  // Ironic builds config drives and virtual media with it.
  ensurePrograms({ genisoimage: "genisoimage" });
  return found;
}

/** The Ironic for `up`. One that would damage its nodes' records is never chosen. */
export function ensurePreferredIronic(): IronicInstallation {
  const found = newestToBeHad();
  if (!found.hasBadBackport) return found;
  throw new SetupError(
    `The Ironic ${found.version} of ${found.python} makes a node its own parent at every change, after which the node ` +
      "cannot be powered on. Debian 13's package has this fault. Set IRONIC_PYTHON to a Python with another Ironic, or " +
      "leave it unset on a machine that can reach Debian unstable.",
  );
}

/** The chosen Python's, or else Debian unstable's, and failing that Debian's own. */
function newestToBeHad(): IronicInstallation {
  if (process.env.IRONIC_PYTHON) return ensureIronic();
  try {
    return ensureIronic(ensureNewestIronic());
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`The newest Ironic cannot be had, so this system's own is tried. The cause:\n${error.message}\n`);
    return ensureIronic();
  }
}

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

/** The same with Debian 13's, which is of the release 2025.1. */
export function ensureTrixieIronic(): string {
  const place = join(cacheFolder("trixie-ironic"), "trixie");
  const unpack = (scratch: string) => unpackIronic(scratch, "trixie");
  return join(cached(place, unpack), "python");
}

function unpackIronic(scratch: string, suite = "sid"): string {
  const tree = unpackPackages(scratch, { suite, whole: ["python3", "python3-ironic", "python3-sushy"] });
  writeRunner(tree, "python", "usr/bin/python3");
  return tree;
}

export function requireLinux(platform: string = process.platform): void {
  if (platform === "linux") return;
  throw new SetupError(
    "up needs Linux, as Ironic does. Run it with --listen on a Debian machine, or in a Debian virtual machine on the " +
      "servers' network. The provider can stay here: copy the files env and data/ca.crt from the folder of up.",
  );
}
