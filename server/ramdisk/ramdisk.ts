import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cached, ensurePrograms, placeFor, runQuietly, unpackPackages, writeRunner } from "../host";
import { droppedModules, droppedPaths, keptFirmware, kernelPackages, packages } from "./contents";
import clock from "./clock.py";
import init from "./init.sh";
import network from "./network.py";
import rescue from "./rescue.sh";

/** Our own files, and those that the packages' scripts would have written. */
const ADDED_FILES = {
  init,
  "usr/local/lib/network.py": network,
  "usr/local/lib/clock.py": clock,
  "usr/local/lib/rescue.sh": rescue,
  // The agent reads its BMC's address with it.
  "usr/bin/awk": '#!/bin/sh\nexec mawk "$@"\n',
  // A soft power-off is a press of the power button.
  "etc/acpi/events/power": "event=button/power\naction=/usr/sbin/poweroff\n",
  "etc/shells": "/bin/bash\n",
  // The agent runs these two, and there is no systemd to hear them.
  "usr/sbin/poweroff": "#!/bin/sh\nsync\necho o >/proc/sysrq-trigger\n",
  "usr/sbin/reboot": "#!/bin/sh\nsync\necho b >/proc/sysrq-trigger\n",
  "etc/passwd": "root:x:0:0::/root:/bin/sh\n_dhcpcd:x:100:65534::/var/lib/dhcpcd:/bin/false\n",
  "etc/group": "root:x:0:\ndisk:x:6:\nnogroup:x:65534:\n",
  "etc/hosts": "127.0.0.1 localhost agent\n::1 localhost\n",
};

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** The agent's kernel and ramdisk, made from Debian's packages and kept in the cache. */
export function ensureAgent(): { kernel: string; ramdisk: string; version: string } {
  const recipe = [packages, kernelPackages, keptFirmware, droppedModules, droppedPaths, ADDED_FILES];
  const folder = cached(placeFor("agent", recipe), build);
  const version = readFileSync(join(folder, "version"), "utf8");
  return { kernel: join(folder, "kernel"), ramdisk: join(folder, "ramdisk"), version };
}

function build(scratch: string): string {
  console.error("Building the agent's ramdisk from Debian's packages. This takes a few minutes, once.");
  ensurePrograms({ cpio: "cpio" });
  const tree = unpackPackages(scratch, packages);
  const result = join(scratch, "result");
  const release = addKernel(unpackPackages(join(scratch, "kernel"), kernelPackages), tree, join(result, "kernel"));

  for (const path of droppedPaths) remove(join(tree, path));
  dropPartitionFolders(join(tree, "usr/lib/udev/rules.d/60-persistent-storage.rules"));
  trimFirmware(join(tree, "usr/lib/firmware"), join(scratch, "firmware"));
  for (const [path, text] of Object.entries({ ...ADDED_FILES, "etc/ssl/certs/ca-certificates.crt": publicCas(tree) })) {
    remove(join(tree, path));
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    writeFileSync(join(tree, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }

  runQuietly(writeRunner(tree, "depmod", "usr/bin/kmod"), ["--basedir", tree, release]);
  // Importing the agent leaves the bytecode of what it uses, and proves that no library is missing.
  const modules = ["cmd.agent", "extensions.standby", "extensions.image"].map((name) => `ironic_python_agent.${name}`);
  const script = `import importlib.metadata as about, ${modules.join()}; print(about.version("ironic_python_agent"))`;
  const version = runQuietly(writeRunner(tree, "python", "usr/bin/python3"), ["-c", script]);
  writeFileSync(join(result, "version"), version.trim());

  // Ironic would unpack a zstd ramdisk, and so double what the BMC has to read.
  const pack = 'set -o pipefail; find . -print0 | cpio --null --create --format=newc --owner=0:0 | gzip >"$0"';
  runQuietly("bash", ["-c", pack, join(result, "ramdisk")], { cwd: tree });
  return result;
}

/** Moves a kernel's modules into the tree, and the kernel itself to `file`. Returns its release. */
function addKernel(unpacked: string, tree: string, file: string): string {
  const [release = ""] = readdirSync(join(unpacked, "usr/lib/modules"));
  const modules = join("usr/lib/modules", release);
  cpSync(join(unpacked, "boot", `vmlinuz-${release}`), file);
  mkdirSync(dirname(join(tree, modules)), { recursive: true });
  renameSync(join(unpacked, modules), join(tree, modules));
  // A driver that must not be there may not stay because it has been renamed.
  for (const path of droppedModules) rmSync(join(tree, modules, "kernel", path), { recursive: true });
  return release;
}

/** udev would make folders in /dev/disk/by-path. The agent expects only links there, and would report no `by_path`. */
function dropPartitionFolders(rules: string): void {
  const lines = readFileSync(rules, "utf8").replaceAll("\\\n", "").split("\n");
  writeFileSync(rules, lines.filter((line) => !line.includes("-part/")).join("\n"));
}

function trimFirmware(folder: string, aside: string): void {
  renameSync(folder, aside);
  for (const path of keptFirmware.filter((path) => existsSync(join(aside, path)))) {
    cpSync(join(aside, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
  }
}

function publicCas(tree: string): string {
  const folder = join(tree, "usr/share/ca-certificates/mozilla");
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
}
