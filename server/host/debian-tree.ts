import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePrograms, updatePackageLists } from "./debian";
import { runVisibly, SetupError } from "./programs";

/** Where apt gets Debian itself from, as opposed to its security updates or another vendor's packages. */
function configuredMirror(): string {
  const query = ["indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"];
  const lookUp = () => (spawnSync("apt-get", query, { encoding: "utf8" }).stdout ?? "").split("\n")[0];
  // apt names its mirrors only once it has their lists, which a fresh machine lacks.
  if (!lookUp()) updatePackageLists();
  const mirror = lookUp();
  if (mirror) return mirror;
  throw new SetupError("apt knows no Debian mirror. On Debian, run `apt-get update` as root.");
}

/** mmdebstrap ignores this machine's apt settings, yet its mirror may need them: a proxy, or a snapshot's old dates. */
function mirrorSettings(): string {
  const names = ["Check-Valid-Until", "Check-Date", "http", "https"].map((name) => `Acquire::${name}`);
  return execFileSync("apt-config", ["dump", "--no-empty", ...names], { encoding: "utf8" });
}

/** Runs mmdebstrap against this machine's mirror, and returns the tree that it has made in `scratch`. */
export function bootstrapDebian(scratch: string, suite: string, options: string[]): string {
  ensurePrograms({ mmdebstrap: "mmdebstrap" });
  const mirror = configuredMirror();
  const [settings, tree] = [join(scratch, "apt.conf"), join(scratch, "tree")];
  mkdirSync(scratch, { recursive: true });
  writeFileSync(settings, mirrorSettings());
  if (runVisibly("mmdebstrap", `--aptopt=${settings}`, ...options, suite, tree, mirror)) return tree;
  throw new SetupError(`Could not get the packages of Debian ${suite}: see the errors above.`);
}

export interface Packages {
  /** By default sid, which is Debian unstable. */
  suite?: string;
  /** These come with all that they depend on. */
  whole: string[];
  /** These come without their dependencies. */
  alone?: string[];
}

/** Unpacks packages of Debian into a tree in `scratch`. None of their scripts runs, so it needs no root. */
export function unpackPackages(scratch: string, { suite = "sid", whole, alone = [] }: Packages): string {
  const addAlone = [
    'mkdir "$1/alone" && cd "$1/alone"',
    `APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -o APT::Sandbox::User=root download ${alone.join(" ")}`,
    'for deb in *.deb; do dpkg-deb --fsys-tarfile "$deb" | tar -C "$1" -x --keep-directory-symlink || exit; done',
    'rm -r "$1/alone"',
  ].join(" && ");
  return bootstrapDebian(scratch, suite, [
    "--variant=extract",
    `--mode=${process.getuid?.() === 0 ? "root" : "chrootless"}`,
    "--skip=chroot/mount",
    "--components=main,non-free-firmware",
    `--include=${whole.join()}`,
    ...(alone.length > 0 ? [`--extract-hook=${addAlone}`] : []),
  ]);
}

/**
 * Writes `TREE/NAME`, which runs a program of the tree through the tree's own loader, without a chroot.
 * `--argv0` makes that script Python's `sys.executable`, so the Pythons that Ironic starts run the same way.
 */
export function writeRunner(tree: string, name: string, program: string): string {
  const multiarch = readdirSync(join(tree, "usr/lib")).find((entry) => entry.includes("-linux-gnu")) ?? "";
  const loader = readdirSync(join(tree, "usr/lib", multiarch)).find((entry) => /^ld(-linux|64).*\.so/.test(entry));
  const script = `#!/bin/sh
tree=$(dirname "$0")
lib=$tree/usr/lib/${multiarch}
PYTHONHOME=$tree/usr PYTHONNOUSERSITE=1 exec "$lib/${loader}" --argv0 "$0" \\
  --library-path "$lib:$lib/blas:$lib/lapack" "$tree/${program}" "$@"
`;
  writeFileSync(join(tree, name), script, { mode: 0o755 });
  return join(tree, name);
}
