#!/usr/bin/env node
/* eslint-disable @typescript-eslint/no-require-imports -- The plugin and the command line each load only their own code. */
// The executable: a plugin when Terraform or OpenTofu started it, and otherwise a command line.
import type { Provider } from "./plugin";
import { launchedByCli } from "./plugin/launch";
import type { PreparedReplies } from "./plugin/server";

/** JSON that the build defines. */
declare const PREPARED_REPLIES: string;

async function runPlugin(): Promise<void> {
  const { serve } = require("./plugin/server") as typeof import("./plugin/server");
  await serve(loadProvider, JSON.parse(PREPARED_REPLIES) as PreparedReplies);
}

function loadProvider(): Provider {
  require("./zod-settings");
  return (require("./provider") as typeof import("./provider")).default;
}

async function runCommand(): Promise<void> {
  require("./zod-settings");
  const { runCli } = require("./cli") as typeof import("./cli");
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  process.exitCode = await runCli(process.argv.slice(2));
}

(launchedByCli() ? runPlugin() : runCommand()).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
