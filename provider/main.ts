#!/usr/bin/env node
import { launchedByCli, serve } from "./plugin/serve";
import ironic from "./provider";

async function main(): Promise<void> {
  if (launchedByCli()) return serve(ironic);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The plugin starts often, and needs none of this.
  const { runCli } = require("./cli") as typeof import("./cli");
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  process.exitCode = await runCli(process.argv.slice(2));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
