import type { Backend } from "./backend";
import type { HookClient, Provisioner } from "./engine";
import type { AddedStep } from "./planner";

export interface PluginContext {
  /** The provider's `plugin_config`. */
  config: Readonly<Record<string, string>>;
  /** Writes to the CLI's log, which `TF_LOG` turns on. */
  log: Record<"debug" | "info" | "warn" | "error", (message: string) => void>;
}

/** Changes how the provider works with Ironic. */
export interface HookPlugin {
  /** The version of this interface that the plugin was written for. */
  version: 1;
  /** The planner puts these into its cleanings and servicings, and plans list them. */
  steps?: readonly AddedStep[];
  /** Returns the methods that it replaces. */
  hook?(context: PluginContext & { client: HookClient; standard: Provisioner }): Partial<Provisioner>;
}

/** Takes Ironic's place. */
export interface BackendPlugin {
  version: 1;
  backend(context: PluginContext): Backend;
}

/** The default export of the module that the provider's `plugin` names. */
export type Plugin = HookPlugin | BackendPlugin;
