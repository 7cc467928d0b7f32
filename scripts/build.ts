import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile } from "./build/executable";

const { values } = parseArgs({ options: { "executable-only": { type: "boolean" } } });
process.chdir(join(__dirname, ".."));

const executable = `dist/terraform-provider-ironic${process.platform === "win32" ? ".exe" : ""}`;
bundle("provider/main.ts", "dist/bundle.cjs");
console.log(compile("dist/bundle.cjs", executable) ? `Built ${executable}` : `${executable} is up to date`);

if (!values["executable-only"]) {
  rmSync("dist/lib", { recursive: true, force: true });
  const tsc = require.resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
  if (status !== 0) process.exit(1);
  console.log("Built dist/lib");
}
