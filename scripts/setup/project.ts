import { resolve } from "node:path";
import { SetupError } from "../../server/host";

export const projectRoot = resolve(__dirname, "..", "..");

/** Runs a script in the project's root. A number that it returns is the exit status. */
export function runScript(main: () => number | void | Promise<number | void>): void {
  const run = async () => {
    process.chdir(projectRoot);
    process.exitCode = (await main()) ?? 0;
  };
  run().catch((error: unknown) => {
    console.error(error instanceof SetupError ? error.message : error);
    process.exit(1);
  });
}
