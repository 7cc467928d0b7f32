// Runs the README's configuration against each capture in a folder, on real Ironic and with the built provider.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { readCaptures } from "../lab/machine/capture";
import { SetupError } from "../server/host";
import { runScript } from "./setup/project";

function main([folder, ...forJest]: string[]): number {
  if (!folder || folder.startsWith("-"))
    throw new SetupError("Usage: npm run test:vendors -- FOLDER [arguments for jest]");
  // npm has changed to the project's folder.
  const VENDOR_CAPTURES = resolve(process.env.INIT_CWD ?? ".", folder);
  readCaptures(VENDOR_CAPTURES);
  const jest = [require.resolve("jest/bin/jest"), "--config", "test/vendors/jest.config.mjs", ...forJest];
  const env = { ...process.env, VENDOR_CAPTURES };
  return spawnSync(process.execPath, jest, { env, stdio: "inherit" }).status ?? 1;
}

runScript(() => main(process.argv.slice(2)));
