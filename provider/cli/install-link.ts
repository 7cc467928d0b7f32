import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";

const COMMAND = "terraform-provider-ironic";

/** Makes the installed provider the user's command too, as the manual assumes. Returns what to tell them. */
export function linkCommand(installed: string): string {
  const instead = `For the manual's commands, put a copy of it on your PATH as ${COMMAND}.`;
  if (process.platform === "win32") return instead;
  const folder = join(homedir(), ".local", "bin");
  const link = join(folder, COMMAND);
  try {
    const found = lstatSync(link, { throwIfNoEntry: false });
    const isOurs = found?.isSymbolicLink() && /^terraform-provider-.+_v\d/.test(basename(readlinkSync(link)));
    if (found && !isOurs) return `${link} is your own, and was left as it is.`;
    mkdirSync(folder, { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(installed, link);
  } catch (error) {
    return `Cannot link ${link}: ${(error as Error).message}. ${instead}`;
  }
  const isFound = process.env.PATH?.split(delimiter).some((entry) => entry && resolve(entry) === folder);
  return `Linked ${link}${isFound ? "" : `, which is not on your PATH. Run: export PATH="$HOME/.local/bin:$PATH"`}`;
}
