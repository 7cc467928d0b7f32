import { constants, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { advising, ensurePrograms, runQuietly, SetupError } from "../../host";
import type { Settings } from "../../ironic";
import { DEBIAN_GRUB_MENU, ensureAgent, ensureBootloader } from "../../ramdisk";
import { localFile } from "./download";
import type { Folder } from "../folder";

export interface BootSources {
  /** These and the bootloader are each a path or a URL. */
  agent?: { kernel: string; ramdisk: string } | undefined;
  bootloader?: string | undefined;
  /** Whether the bootloader that is built has a shim. */
  secureBoot?: boolean;
}

/** The paths of what Ironic makes boot ISOs from, and the settings that go with them. */
export interface BootFiles {
  files: Record<"kernel" | "ramdisk" | "esp", string>;
  settings: Settings;
  /** Unknown for the user's own. */
  agentVersion: string | undefined;
}

export async function getBootFiles({ agent, bootloader, secureBoot = false }: BootSources): Promise<BootFiles> {
  const given = agent && { kernel: await localFile(agent.kernel), ramdisk: await localFile(agent.ramdisk) };
  const givenEsp = bootloader && (await localFile(bootloader));
  if (given && !givenEsp) requireAmd64(given.kernel, "the bootloader that up builds", "Give --bootloader too.");
  // Ironic looks into images with it.
  ensurePrograms({ "qemu-img": "qemu-utils" });
  const { kernel, ramdisk, version } = given
    ? { ...given, version: undefined }
    : built("Or give --agent-kernel and --agent-ramdisk.", ensureAgent);
  const esp = givenEsp ?? built("Or give --bootloader.", () => ensureBootloader(secureBoot));
  const settings: Settings = givenEsp
    ? {}
    : { DEFAULT: { grub_config_path: DEBIAN_GRUB_MENU }, up: { secure_boot: secureBoot } };
  return { files: { kernel, ramdisk, esp }, settings, agentVersion: version };
}

/** Only a kernel for x86 has this header. */
export function requireAmd64(kernel: string, loader: string, advice: string): void {
  if (readFileSync(kernel).toString("latin1", 0x202, 0x206) === "HdrS") return;
  throw new SetupError(`--agent-kernel is no Linux kernel for amd64, so ${loader} cannot start it. ${advice}`);
}

function built<T>(otherwise: string, build: () => T): T {
  if (process.arch === "x64") return advising(otherwise, build);
  throw new SetupError(
    `The files that servers boot are built on and for amd64, and this is ${process.arch}.\n${otherwise}`,
  );
}

/** Copies them to where Ironic may read files. Virtual machines need none, so for them placeholders will do. */
export function installBootFiles(folder: Folder, boot: BootFiles | undefined): void {
  rmSync(folder.dataPath("boot"), { recursive: true, force: true });
  mkdirSync(folder.dataPath("boot"));
  for (const name of ["kernel", "ramdisk", "esp"] as const) {
    const place = folder.dataPath("boot", name);
    if (boot) copyFileSync(boot.files[name], place, constants.COPYFILE_FICLONE);
    else writeFileSync(place, Buffer.alloc(1024, name));
  }
}

/** An agent that boots from the network has no ISO on which to find the CA. Linux unpacks one archive after another. */
export function addCaToRamdisk(folder: Folder, caFile: string): void {
  ensurePrograms({ cpio: "cpio" });
  const tree = folder.dataPath("tmp", "ramdisk");
  const [settings, ca] = ["etc/ironic-python-agent.d", "etc/ironic-up.crt"];
  mkdirSync(join(tree, settings), { recursive: true });
  copyFileSync(caFile, join(tree, ca));
  writeFileSync(join(tree, settings, "ironic-up.conf"), `[DEFAULT]\ncafile = /${ca}\n`);
  const append = 'set -o pipefail; find etc | cpio --create --format=newc --owner=0:0 | gzip >>"$0"';
  runQuietly("bash", ["-c", append, folder.dataPath("boot", "ramdisk")], { cwd: tree });
}
