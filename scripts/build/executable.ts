import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { buildSync, type BuildOptions } from "esbuild";
import { prepareReplies } from "../../provider/plugin/server";
import provider from "../../provider/provider";

export const bundleOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The ES module builds of libraries can be pruned to what is used.
  mainFields: ["module", "main"],
  loader: { ".py": "text", ".sh": "text", ".css": "text", ".browser.js": "text" },
  logLevel: "warning",
} satisfies BuildOptions;

/** Writes one CommonJS file that runs on Node with no `node_modules`. Returns the files that went into it. */
export function bundle(entry: string, outfile: string, define: BuildOptions["define"] = {}): string[] {
  const { metafile } = buildSync({ ...bundleOptions, entryPoints: [entry], outfile, define, metafile: true });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

/** A Bun executable, and its platform in Bun's words, such as `bun-darwin-x64`, which Bun does not detect. */
export interface Runtime {
  path: string;
  target: string;
}

/**
 * Compiles a bundle into a standalone executable, unless `outfile` was made from the same input. `foreign` is the Bun
 * of another platform. Returns whether it compiled.
 *
 * Bun must be given the bundle and not the source: it would swap undici for a stub that ignores TLS options.
 */
export function compile(bundled: string, outfile: string, foreign?: Runtime): boolean {
  const flags = [
    "--compile",
    "--bytecode",
    // Most launches end within a second, too soon for compiled code to repay its cost. Code that stays hot is still compiled.
    "--compile-jit-policy=32",
    // The plugin runs in the user's folder, whose files must not configure it.
    "--no-compile-autoload-dotenv",
    "--no-compile-autoload-bunfig",
    // Without it, a user's plugin finds no package that names its entry point in package.json.
    "--compile-autoload-package-json",
    // Otherwise only Bun's built-in roots are trusted, and not a company's CA that the system has.
    "--compile-exec-argv=--use-system-ca",
    ...(foreign ? [`--target=${foreign.target}`, `--compile-executable-path=${resolve(foreign.path)}`] : []),
  ];
  const bunPackage = require.resolve("bun/package.json");
  const hash = createHash("sha256").update(readFileSync(bundled)).update(readFileSync(bunPackage));
  const stamp = hash.update(flags.join(" ")).digest("hex");
  const stampFile = join(dirname(outfile), `.${basename(outfile)}.stamp`);
  if (existsSync(outfile) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return false;

  // Renamed into place, so that a plugin that is running or being launched never sees half a file.
  mkdirSync(dirname(outfile), { recursive: true });
  const scratch = mkdtempSync(resolve(dirname(outfile), ".compile-"));
  try {
    const built = join(scratch, basename(outfile));
    execFileSync(findBun(dirname(bunPackage)), ["build", ...flags, resolve(bundled), "--outfile", built], {
      cwd: scratch,
      stdio: ["ignore", "ignore", "inherit"],
    });
    renameSync(built, outfile);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  writeFileSync(stampFile, stamp);
  return true;
}

/** Bun's install script moves the executable out of its platform's package. Without the script, it is still there. */
function findBun(bunFolder: string): string {
  const scope = join(bunFolder, "..", "@oven");
  const name = process.platform === "win32" ? "bun.exe" : "bun";
  const unmoved = (existsSync(scope) ? readdirSync(scope) : []).map((platform) => join(scope, platform, "bin", name));
  const found = [join(bunFolder, "bin", "bun.exe"), ...unmoved].find(
    (candidate) => spawnSync(candidate, ["--version"]).status === 0,
  );
  if (!found) throw new Error('No Bun executable runs on this machine. Run "npm ci" without --omit=optional.');
  return found;
}

/** Bundles the provider and its commands. Returns the files that went in. Runs in the project's root. */
export async function bundleProgram(outfile: string): Promise<string[]> {
  const json = JSON.stringify(await prepareReplies(provider));
  // As a string, because esbuild would make an object into a module that every other one initialises.
  return bundle("provider/main.ts", outfile, { PREPARED_REPLIES: JSON.stringify(json) });
}
