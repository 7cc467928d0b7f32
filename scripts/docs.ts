import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import provider from "../provider/provider";
import { docsFolder, referencePages, SECTIONS } from "./docs/pages";

const pages = Object.entries(referencePages(provider));
for (const section of Object.keys(SECTIONS)) rmSync(join(docsFolder, section), { recursive: true, force: true });
for (const [path, text] of pages) {
  mkdirSync(dirname(join(docsFolder, path)), { recursive: true });
  writeFileSync(join(docsFolder, path), text);
}
console.log(`Wrote ${pages.length} pages to docs`);
