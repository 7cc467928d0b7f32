import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { runQuietly, SetupError } from "../host";
import script from "./backup.py";
import { readRecordOf } from "./folder";

/** Writes a consistent copy of the folder's records and keys, whether or not an `up` runs in it. */
export function backUp(dir: string, file: string): void {
  const [root, target] = [resolve(dir), resolve(file)];
  const record = existsSync(join(root, "data", "ironic.sqlite")) ? readRecordOf(root) : undefined;
  if (!record?.ironic) throw new SetupError(`No up has run in ${root}. Name its folder with --dir.`);
  if (record.upgrading) throw new SetupError(`The database in ${root} is being upgraded. Try again once up is ready.`);
  if (!existsSync(dirname(target)) || statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SetupError("--backup takes the path of a file, in a folder that exists.");
  }
  runQuietly(record.ironic.python, ["-c", script, root, target]);
}
