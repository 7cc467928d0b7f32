import { delimiter, join } from "node:path";
import { cached, cacheFolder, runVisibly, SetupError } from "../../server/host";
import { ensureCondaPackage } from "./cli";

export type CdkName = "cdktf" | "cdktn";

export const CDK_CLIS: Record<CdkName, string> = {
  cdktf: "cdktf-cli@0.21.0",
  cdktn: "cdktn-cli@0.24.0",
};

/** cdktn-cli needs 22.19 or later, and cdktf-cli's native module is prebuilt for nothing later than 22. */
const NODE_VERSION = "22.22.3";

/** A folder for PATH with the Node.js that both CDK CLIs run on, from conda-forge. */
export function ensureCdkNode(): string {
  return join(ensureCondaPackage("nodejs", NODE_VERSION), "bin");
}

/** A folder for PATH with the CLI, from npm. */
export function ensureCdkCli(name: CdkName): string {
  const path = `PATH=${ensureCdkNode()}${delimiter}${process.env.PATH}`;
  const installed = cached(join(cacheFolder(CDK_CLIS[name].replace("@", "-")), "prefix"), (prefix) => {
    const options = ["--prefix", prefix, "--prefer-offline", "--no-audit", "--no-fund"];
    if (runVisibly("env", path, "npm", "install", "--global", CDK_CLIS[name], ...options)) return prefix;
    throw new SetupError(`Could not install ${name}: see the errors above.`);
  });
  return join(installed, "bin");
}
