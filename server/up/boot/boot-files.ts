import {
  constants,
  copyFileSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { advising, ensurePrograms, placeFor, SetupError } from "../host";
import type { Settings } from "../ironic";
import { DEBIAN_GRUB_MENU, ensureAgent, ensureBootloader } from "../ramdisk";
import type { Folder } from "./folder";

/** Each is a path or a URL. */
export interface BootSources {
  agent?: { kernel: string; ramdisk: string } | undefined;
  bootloader?: string | undefined;
}

/** The paths of what Ironic makes boot ISOs from, and the settings that go with them. */
export interface BootFiles {
  files: Record<"kernel" | "ramdisk" | "esp", string>;
  settings: Settings;
}

export async function getBootFiles({ agent, bootloader }: BootSources): Promise<BootFiles> {
  const given = agent && { kernel: await localFile(agent.kernel), ramdisk: await localFile(agent.ramdisk) };
  const givenEsp = bootloader && (await localFile(bootloader));
  // Ironic looks into images with it.
  ensurePrograms({ "qemu-img": "qemu-utils" });
  const { kernel, ramdisk } = given ?? built("Or give --agent-kernel and --agent-ramdisk.", ensureAgent);
  const esp = givenEsp ?? built("Or give --bootloader.", ensureBootloader);
  const settings: Settings = givenEsp ? {} : { DEFAULT: { grub_config_path: DEBIAN_GRUB_MENU } };
  return { files: { kernel, ramdisk, esp }, settings };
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

async function localFile(source: string): Promise<string> {
  if (/^https?:\/\//i.test(source)) return download(source);
  const found = statSync(source, { throwIfNoEntry: false });
  if (found?.isFile() && found.size > 0) return source;
  throw new SetupError(`${source} is neither a file with something in it nor an http or https URL.`);
}

/** Each URL is fetched once, so that a later start needs no network. */
async function download(url: string): Promise<string> {
  const place = placeFor("downloads", url);
  if (existsSync(place)) return place;
  // A URL's user or query may be a credential.
  const shown = url.replace(/\/\/[^/]*@/, "//").replace(/\?.*/s, "");
  const partial = `${place}.${process.pid}`;
  const dispatcher = new EnvHttpProxyAgent();
  console.error(`Downloading ${shown}`);
  try {
    const { ok, status, body } = await fetch(url, { dispatcher });
    if (!ok || !body) throw new Error(`the server answers ${status}`);
    await pipeline(body, createWriteStream(partial));
    renameSync(partial, place);
    return place;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new SetupError(
      `Could not download ${shown}: ${message.replaceAll(url, shown)}. Correct the URL, or give a file.`,
    );
  } finally {
    rmSync(partial, { force: true });
    await dispatcher.destroy();
  }
}
