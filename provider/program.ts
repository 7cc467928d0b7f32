import type { Provisioner } from "../lib/ironic/engine";
import { connect, type ProviderSettings } from "./connection";
import type { Provider } from "./plugin";
import { launchedByCli, serve } from "./plugin/server";
import ironic from "./provider";

export interface ProviderOptions {
  /** Wraps or replaces the provisioner that talks to Ironic. It is called once for each provider block in use. */
  provisioner?: (standard: Provisioner) => Provisioner;
}

/**
 * Makes this process the provider: a plugin when Terraform or OpenTofu started it, and otherwise its command line.
 * Standard output belongs to the plugin protocol, so print nothing to it first.
 */
export function runProvider(options: ProviderOptions = {}): void {
  (launchedByCli() ? serve(customised(options)) : runCommand()).catch((error: Error) => {
    console.error(error.message);
    process.exit(1);
  });
}

function customised({ provisioner }: ProviderOptions): Provider {
  if (!provisioner) return ironic;
  return {
    ...ironic,
    configure: (settings, context) => connect(settings as ProviderSettings, context, provisioner),
  };
}

async function runCommand(): Promise<void> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The plugin starts often, and needs none of this.
  const { runCli } = require("./cli") as typeof import("./cli");
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  process.exitCode = await runCli(process.argv.slice(2));
}
