import { createReadStream } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CommandError } from "../command";
import type { Inventory } from "./inventories";

const LIMIT_MIB = 8;

/** Reads a file, or standard input for `-`, and stops as soon as it is past the limit. */
export async function readInventory(path: string): Promise<Inventory> {
  const file = path === "-" ? "standard input" : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > LIMIT_MIB * 2 ** 20) {
        throw new CommandError(`It is over the limit of ${LIMIT_MIB} MiB. Split it into several files.`);
      }
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      ENOENT: "There is no such file.",
      EISDIR: "Name the files in this folder.",
    };
    throw new CommandError(`${file}: ${causes[code] ?? message}`);
  }
  return { file, text: legacyHookDecode(Buffer.concat(chunks)) };
}
