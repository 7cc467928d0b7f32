import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import provider from "../provider/provider";
import { bindingsFolder, generateBindings } from "./bindings/generate";

void generateBindings(provider).then((files) => {
  rmSync(bindingsFolder, { recursive: true, force: true });
  mkdirSync(bindingsFolder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(bindingsFolder, name), text);
  console.log(`Wrote ${Object.keys(files).length} files to provider/constructs/generated`);
});
