import type { parseArgs } from "node:util";
import { readTextFile } from "../../../lib/input-file";
import type { HostOptions } from "../../../lib/inventory";
import { sheetOptionsSchema, type SheetOptions } from "../../../lib/inventory/formats";
import { checksumInfo, IronicError, parseSshKeys } from "../../../lib/ironic/model";
import { CommandError, UsageError } from "../command";
import { portOf, type System } from "./system";
import * as z from "zod";

/** The flags that say how inventory files are read, and what is written for their hosts. */
export const fileFlags = {
  adopt: { type: "boolean" },
  "for-each": { type: "boolean" },
  column: { type: "string", multiple: true },
  default: { type: "string", multiple: true },
  image: { type: "string" },
  checksum: { type: "string" },
  "ssh-key": { type: "string", multiple: true },
  ready: { type: "string" },
} as const;

export type FileFlags = ReturnType<typeof parseArgs<{ options: typeof fileFlags }>>["values"];

export interface FileOptions extends HostOptions {
  forEach?: boolean | undefined;
  system?: System | undefined;
}

const KEY_LIMIT = { mebibytes: 1, advice: "Name the file that ends in .pub." };
const SSH_PORT = 22;

/** Throws `UsageError` on flags that cannot work. */
export async function optionsFrom(flags: FileFlags): Promise<FileOptions> {
  return {
    ...sheetOptionsFrom(flags),
    adopt: flags.adopt,
    forEach: flags["for-each"],
    system: await systemFrom(flags),
  };
}

function sheetOptionsFrom(flags: FileFlags): SheetOptions {
  const columns = new Map<string, string[]>();
  for (const [name, heading] of pairsOf(flags.column, '--column bmc="Mgmt IP"')) {
    columns.set(name, [...(columns.get(name) ?? []), heading]);
  }
  const defaults = pairsOf(flags.default, "--default netmask=24");
  const options = { columns: Object.fromEntries(columns), defaults: Object.fromEntries(defaults) };
  const [issue] = z.object(sheetOptionsSchema).safeParse(options).error?.issues ?? [];
  if (issue) throw new UsageError(`${issue.path[0] === "columns" ? "--column" : "--default"}: ${issue.message}`);
  return options;
}

function pairsOf(texts: string[] = [], example: string): [name: string, value: string][] {
  return texts.map((text) => {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!name) throw new UsageError(`Give a name, an equals sign and a value, as in ${example}.`);
    return [name.trim().toLowerCase(), value.trim()];
  });
}

async function systemFrom(flags: FileFlags): Promise<System | undefined> {
  if (flags.image === undefined) {
    const stray = (["checksum", "ssh-key", "ready"] as const).find((flag) => flags[flag] !== undefined);
    if (stray) throw new UsageError(`--${stray} is for the systems of --image. Give that too.`);
    return undefined;
  }
  if (flags.adopt) throw new UsageError("--adopt keeps the systems that run, and --image overwrites them. Give one.");
  const image = imageFrom(flags.image.trim(), flags.checksum?.trim());
  const readyPort = flags.ready === "none" ? undefined : portOf(flags.ready ?? String(SSH_PORT));
  if (!readyPort && flags.ready !== "none") throw new UsageError('--ready takes a port from 1 to 65535, or "none".');
  const keys = await Promise.all((flags["ssh-key"] ?? []).map(readKeys));
  return { image, readyPort, sshKeys: [...new Set(keys.flat())] };
}

function imageFrom(url: string, checksum: string | undefined): System["image"] {
  if (!/^([a-z]+:\/\/\S+|[\da-f-]{36})$/i.test(url)) {
    throw new UsageError("--image takes a URL that Ironic can reach, such as https://HOST/os.qcow2, or a Glance ID.");
  }
  if (checksum === undefined) {
    if (/^https?:/i.test(url)) throw new UsageError("Give --checksum: the image's digest, or its checksum file's URL.");
    return { url };
  }
  try {
    checksumInfo(checksum);
  } catch (error) {
    throw error instanceof IronicError ? new UsageError(`--checksum: ${error.message}`) : error;
  }
  return { url, checksum };
}

async function readKeys(path: string): Promise<string[]> {
  const { file, text } = await readTextFile(path, KEY_LIMIT);
  try {
    return parseSshKeys(text);
  } catch (error) {
    throw error instanceof IronicError ? new CommandError(`${file}: ${error.message}`) : error;
  }
}
