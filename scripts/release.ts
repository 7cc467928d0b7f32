import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildRelease } from "./release/artifacts";
import { type Platform, PLATFORMS } from "./release/runtimes";

async function main(): Promise<void> {
  const all = Object.keys(PLATFORMS);
  const { values } = parseArgs({
    options: { platform: { type: "string", multiple: true, default: all }, out: { type: "string" } },
  });
  const unknown = values.platform.find((platform) => !all.includes(platform));
  if (unknown !== undefined) throw new Error(`The platform "${unknown}" is none of: ${all.join(", ")}.`);

  const root = join(__dirname, "..");
  const folder = resolve(values.out ?? join(root, "dist", "release"));
  process.chdir(root);
  // Only our own folder is emptied.
  if (values.out === undefined) rmSync(folder, { recursive: true, force: true });
  const files = await buildRelease([...new Set(values.platform as Platform[])], folder);
  console.log(`Built in ${folder}, and published nowhere:\n${files.map((file) => `  ${file}`).join("\n")}`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
