import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleProgram, compile } from "./build/executable";
import { NOTICES, packageNotices } from "./build/notices";
import { runScript } from "./setup/project";

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { "executable-only": { type: "boolean" }, "package-only": { type: "boolean" } },
  });

  const inputs = await bundleProgram("dist/bundle.cjs");

  if (!values["package-only"]) {
    const executable = `dist/terraform-provider-ironic${process.platform === "win32" ? ".exe" : ""}`;
    console.log(compile("dist/bundle.cjs", executable) ? `Built ${executable}` : `${executable} is up to date`);
  }
  if (!values["executable-only"]) {
    // Loading the TypeScript compiler takes a while.
    const { buildLibrary } = await import("./build/library.js");
    buildLibrary();
    writeFileSync(join("dist", NOTICES), packageNotices(inputs));
    console.log("Built the npm package's files in dist");
  }
}

runScript(main);
