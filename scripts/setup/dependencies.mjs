// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import console from "node:console";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const root = join(import.meta.dirname, "..", "..");
const modules = join(root, "node_modules");
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});

// npm keeps its own record of what it installed. Optional packages are those for other platforms.
const installed = packagesIn(join(modules, ".package-lock.json"));
const stale = Object.entries(packagesIn(join(root, "package-lock.json")))
  .filter(([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version)
  .map(([path]) => path.replace(/^.*node_modules\//, ""));

if (stale.length > 0 && lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
  // `npm ci` would empty a folder that belongs to another checkout.
  console.error(`node_modules is a link, and is left alone although ${stale[0]} differs from package-lock.json.`);
} else if (stale.length > 0) {
  console.error("$ npm ci --include=dev");
  const { status } = spawnSync("npm", ["ci", "--include=dev"], { cwd: root, stdio: "inherit" });
  process.exit(status ?? 1);
}
