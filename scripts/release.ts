import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { SetupError } from "../server/host";
import { buildRelease } from "./release/artifacts";
import { PLATFORMS, type Platform } from "./release/runtimes";
import { runScript } from "./setup/project";

async function main(): Promise<void> {
  const all = Object.keys(PLATFORMS);
  const { values } = parseArgs({
    options: { platform: { type: "string", multiple: true, default: all }, out: { type: "string" } },
  });
  const unknown = values.platform.find((platform) => !all.includes(platform));
  if (unknown !== undefined) throw new SetupError(`The platform "${unknown}" is none of: ${all.join(", ")}.`);

  const folder = values.out ? resolve(process.env.INIT_CWD ?? ".", values.out) : resolve("dist", "release");
  // Only our own folder is emptied.
  if (values.out === undefined) rmSync(folder, { recursive: true, force: true });
  const files = await buildRelease([...new Set(values.platform as Platform[])], folder);
  console.log(`Built in ${folder}, and published nowhere:\n${files.map((file) => `  ${file}`).join("\n")}`);
}

runScript(main);
