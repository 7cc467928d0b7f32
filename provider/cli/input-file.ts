import { type InputFile, readTextFile, type SizeLimit } from "../../lib/input-file";
import { InvalidInputError } from "../../lib/problem";
import { CommandError } from "./command";

/** Reads a file that a command was given, or standard input for `-`. */
export function readInputFile(path: string, limit: SizeLimit): Promise<InputFile> {
  return readTextFile(path, limit).catch((error: unknown) => {
    throw error instanceof InvalidInputError ? new CommandError(error.message) : error;
  });
}
