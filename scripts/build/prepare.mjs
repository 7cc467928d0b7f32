// npm runs this before it packs, links or installs from git, and also after it installs the checkout's dependencies.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import process from "node:process";

const { npm_command: command, npm_config_local_prefix: project = ".", npm_config_global: global } = process.env;
const inCheckout = realpathSync(project) === realpathSync(".") && global !== "true";

const installsDependencies = inCheckout && ["ci", "install"].includes(command);
// The packed package is built already, and has no sources. Its examples install it from its folder.
const hasSources = existsSync("scripts/build.ts");

if (hasSources && !installsDependencies) {
  // Standard output is left to `npm pack --json`.
  const args = ["--import", "tsx", "scripts/build.ts", "--package-only"];
  process.exit(spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] }).status ?? 1);
}
