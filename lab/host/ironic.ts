import { spawnSync } from "node:child_process";
import { ensureDebianPackages, ensurePrograms } from "./debian";
import { SetupError } from "./programs";

export interface IronicInstallation {
  python: string;
  /** Changes whenever the database schema may have. */
  fingerprint: string;
}

// Finds the packages without importing them, which would take seconds.
const probe = `
import hashlib, importlib.util, pathlib
assert importlib.util.find_spec("sushy")
models = pathlib.Path(importlib.util.find_spec("ironic").origin).parent / "db/sqlalchemy/models.py"
print(hashlib.sha256(models.read_bytes()).hexdigest()[:16])`;

function inspect(python: string): IronicInstallation | undefined {
  const { status, stdout } = spawnSync(python, ["-c", probe], { encoding: "utf8", cwd: "/" });
  return status === 0 ? { python, fingerprint: stdout.trim() } : undefined;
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
