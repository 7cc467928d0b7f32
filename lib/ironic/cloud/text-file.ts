import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { type Environment, FILE_BYTES, MIB, SettingsError } from "../api";

export const expandHome = (path: string, env: Environment) => path.replace(/^~(?=[/\\])/, () => env.HOME || homedir());

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
};

/** Messages call the file `label`, since a mistaken path may really be a key. */
export function readTextFile(path: string, label: string): string {
  try {
    if (statSync(path).size <= FILE_BYTES) return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new SettingsError(`Cannot read ${label}: ${REASONS[code] ?? code}.`);
  }
  throw new SettingsError(`Cannot read ${label}: it is over the limit of ${FILE_BYTES / MIB} MiB.`);
}
