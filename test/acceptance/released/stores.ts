// What a release stores outside Terraform and Ironic's API: a back end's record, and the folder of up.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";
import { hclString } from "../support";
import { newestPython } from "../support/shared";

export const cloudProvider = ({ url, token }) => `
  plugin        = ${hclString(join(projectRoot, "examples/plugins/cloud.mjs"))}
  plugin_config = { url = "${url}", token = "${token}" }`;

function onDatabase(dir: string, code: string, input = ""): string {
  const script = `import sqlite3, sys\ndatabase = sqlite3.connect(sys.argv[1])\n${code}`;
  return execFileSync(newestPython, ["-c", script, join(dir, "data/ironic.sqlite")], { input, encoding: "utf8" });
}

/** What lasts of a folder, as text. All else in it is written anew at each start. */
export function packFolder(dir: string) {
  const machines = readdirSync(join(dir, "data/machines")).map((name) => `data/machines/${name}`);
  const read = (path: string) => readFileSync(join(dir, path), "utf8").replaceAll(newestPython, "python3");
  return {
    files: Object.fromEntries(["data/up.json", ...machines].map((path) => [path, read(path)])),
    database: onDatabase(dir, "print(*database.iterdump(), sep='\\n')").split("\n"),
  };
}

export function unpackFolder(dir: string, { files, database }: ReturnType<typeof packFolder>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  onDatabase(dir, "database.executescript(sys.stdin.read())", database.join("\n"));
}
