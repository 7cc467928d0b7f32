import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePrograms, updatePackageLists } from "./debian";
import { cacheFolder, runVisibly, SetupError } from "./programs";

const PACKAGES = ["python3", "python3-ironic", "python3-sushy"];
const ELSEWHERE = "Elsewhere, set NEWEST_IRONIC_PYTHON to a Python that has a recent Ironic.";

/** Where apt gets Debian itself from, as opposed to its security updates or another vendor's packages. */
function configuredMirror(): string {
  const query = ["indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"];
  const lookUp = () => (spawnSync("apt-get", query, { encoding: "utf8" }).stdout ?? "").split("\n")[0];
  // apt names its mirrors only once it has their lists, which a fresh machine lacks.
  if (!lookUp()) updatePackageLists();
  const mirror = lookUp();
  if (mirror) return mirror;
  throw new SetupError(`apt knows no Debian mirror. On Debian, run \`apt-get update\` as root. ${ELSEWHERE}`);
}

/** mmdebstrap ignores this machine's apt settings, yet its mirror may need them: a proxy, or a snapshot's old dates. */
function mirrorSettings(): string {
  const names = ["Check-Valid-Until", "Check-Date", "http", "https"].map((name) => `Acquire::${name}`);
  return execFileSync("apt-config", ["dump", "--no-empty", ...names], { encoding: "utf8" });
}

/**
 * Runs the tree's Python through the tree's own loader, which needs neither a chroot nor root.
 * `--argv0` makes this script `sys.executable`, so the Pythons that Ironic starts run the same way.
 */
function pythonScript(tree: string): string {
  const multiarch = readdirSync(join(tree, "usr/lib")).find((name) => name.includes("-linux-gnu")) ?? "";
  const loader = readdirSync(join(tree, "usr/lib", multiarch)).find((name) => /^ld(-linux|64).*\.so/.test(name));
  return `#!/bin/sh
tree=$(dirname "$0")
lib=$tree/usr/lib/${multiarch}
PYTHONHOME=$tree/usr PYTHONNOUSERSITE=1 exec "$lib/${loader}" --argv0 "$0" \\
  --library-path "$lib:$lib/blas:$lib/lapack" "$tree/usr/bin/python3" "$@"
`;
}

/** A Python with the Ironic of Debian unstable, unpacked in the cache. `refresh` replaces the one that is there. */
export function ensureNewestIronic({ refresh = false } = {}): string {
  if (process.env.NEWEST_IRONIC_PYTHON) return process.env.NEWEST_IRONIC_PYTHON;
  const cache = cacheFolder("newest-ironic");
  const tree = join(cache, "sid");
  const python = join(tree, "python");
  if (existsSync(python) && !refresh) return python;

  ensurePrograms({ mmdebstrap: "mmdebstrap" });
  const partial = mkdtempSync(join(cache, "partial-"));
  try {
    const [settings, unpacked] = [join(partial, "apt.conf"), join(partial, "tree")];
    writeFileSync(settings, mirrorSettings());
    const options = [
      // Packages are only unpacked: none of their scripts runs.
      "--variant=extract",
      `--mode=${process.getuid?.() === 0 ? "root" : "chrootless"}`,
      `--aptopt=${settings}`,
      `--include=${PACKAGES.join()}`,
    ];
    if (!runVisibly("mmdebstrap", ...options, "sid", unpacked, configuredMirror())) {
      throw new SetupError(`Could not unpack Debian unstable's Ironic: see the errors above. ${ELSEWHERE}`);
    }
    writeFileSync(join(unpacked, "python"), pythonScript(unpacked), { mode: 0o755 });
    rmSync(tree, { recursive: true, force: true });
    renameSync(unpacked, tree);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return python;
}
