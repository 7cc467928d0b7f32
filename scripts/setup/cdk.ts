import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheFolder, runVisibly, SetupError } from "../../server/host";
import { createCondaEnvironment } from "./conda-forge";

export type CdkName = "cdktf" | "cdktn";

export const CDK_CLIS: Record<CdkName, string> = {
  cdktf: "cdktf-cli@0.21.0",
  cdktn: "cdktn-cli@0.24.0",
};

/** cdktn-cli needs 22.19 or later, and cdktf-cli's native module is prebuilt for nothing later than 22. */
const NODE_VERSION = "22.22.3";

/** The `bin` folder of something in the cache. `install` makes its prefix, which then appears whole or not at all. */
function cachedBin(name: string, install: (prefix: string) => void): string {
  const cache = cacheFolder(name);
  const prefix = join(cache, "prefix");
  if (!existsSync(prefix)) {
    const partial = mkdtempSync(join(cache, "partial-"));
    try {
      install(join(partial, "prefix"));
      // Another run may have finished first.
      if (!existsSync(prefix)) renameSync(join(partial, "prefix"), prefix);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new SetupError(`Could not install ${name}: ${reason}`, { cause });
    } finally {
      rmSync(partial, { recursive: true, force: true });
    }
  }
  return join(prefix, "bin");
}

/** A folder for PATH with the Node.js that both CDK CLIs run on, from conda-forge. */
export function ensureCdkNode(): string {
  return cachedBin(`nodejs-${NODE_VERSION}`, (prefix) => createCondaEnvironment(prefix, "nodejs", NODE_VERSION));
}

/** A folder for PATH with the CLI, from npm. */
export function ensureCdkCli(name: CdkName): string {
  const path = `PATH=${ensureCdkNode()}${delimiter}${process.env.PATH}`;
  return cachedBin(CDK_CLIS[name].replace("@", "-"), (prefix) => {
    const options = ["--prefix", prefix, "--prefer-offline", "--no-audit", "--no-fund"];
    if (!runVisibly("env", path, "npm", "install", "--global", CDK_CLIS[name], ...options)) {
      throw new Error("npm failed.");
    }
  });
}
