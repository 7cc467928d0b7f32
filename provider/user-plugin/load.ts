import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { systemClock } from "../../lib/clock";
import type { EngineOptions } from "../../lib/ironic/engine";
import { PluginError } from "../../lib/ironic/model";
import type { AddedStep } from "../../lib/ironic/planner";
import { checkedPlugin, type PluginContext, startPlugin } from "../../lib/ironic/plugin";
import { PluginCalls } from "../../lib/ironic/plugin-calls";
import { closeOutput, refuseIfPrinted, unlessPrinted } from "./output";

export interface LoadedPlugin {
  steps: readonly AddedStep[] | undefined;
  isBackend: boolean;
  /** Starts the plugin, for an engine. */
  start(context: PluginContext): Pick<EngineOptions, "backend" | "provisioner">;
}

/** `seconds` is how long the plugin may take to load, and to answer each call. */
export async function loadPlugin(path: string, seconds: number, signal: AbortSignal): Promise<LoadedPlugin> {
  const file = resolve(path);
  if (!existsSync(file)) {
    throw new PluginError(`The plugin ${file} does not exist. A relative path starts at the CLI's working folder.`);
  }
  const calls = new PluginCalls(`The plugin ${path}`, systemClock, seconds);
  closeOutput();
  const load = () => import(pathToFileURL(file).href) as Promise<{ default?: unknown }>;
  const exported = (await calls.make("loading", load, signal)).default;
  const plugin = checkedPlugin(`The default export of the plugin ${path}`, exported);
  refuseIfPrinted();

  function start(context: PluginContext): ReturnType<LoadedPlugin["start"]> {
    const { backend, provisioner } = startPlugin(plugin, context, calls);
    return {
      backend: backend && unlessPrinted(backend),
      provisioner: provisioner && ((standard, client) => unlessPrinted(provisioner(standard, client))),
    };
  }
  return "backend" in plugin
    ? { steps: undefined, isBackend: true, start }
    : { steps: plugin.steps, isBackend: false, start };
}
