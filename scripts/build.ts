import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./build/executable";
import { NOTICES, packageNotices } from "./build/notices";
import { bundleProgram } from "./build/program";

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { "executable-only": { type: "boolean" }, "package-only": { type: "boolean" } },
  });
  process.chdir(join(__dirname, ".."));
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

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
