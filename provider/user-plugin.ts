import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { systemClock } from "../lib/clock";

import { PluginError } from "../lib/ironic/model";
import type { AddedStep } from "../lib/ironic/planner";
import { checkedPlugin, startPlugin, type PluginContext, type StartedPlugin } from "../lib/ironic/plugin";
import { PluginCalls } from "../lib/ironic/plugin-calls";
import { map, optional, string } from "./plugin";

export const pluginSettings = {
  plugin: optional(
    string(),
    "Path of a JavaScript module with a step hook, or with a back end that takes Ironic's place. It runs inside the provider.",
  ),
  plugin_config: optional(map(string()), "Settings that the plugin is given.", { sensitive: true }),
};

export interface LoadedPlugin {
  steps: readonly AddedStep[] | undefined;
  isBackend: boolean;
  /** Starts the plugin, for an engine. */
  start(context: PluginContext): StartedPlugin;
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

  function start(context: PluginContext): StartedPlugin {
    const { backend, provisioner, pluginSecrets } = startPlugin(plugin, context, calls);
    return {
      pluginSecrets,
      backend: backend && unlessPrinted(backend),
      provisioner: provisioner && ((standard, client) => unlessPrinted(provisioner(standard, client))),
    };
  }
  const isBackend = "backend" in plugin;
  return { steps: isBackend ? undefined : plugin.steps, isBackend, start };
}

const PRINTERS = ["log", "info", "debug", "table", "dir"] as const;

let printed = false;

/** Standard output belongs to the CLI's protocol. From now on, printing to it is only noted. */
function closeOutput(): void {
  const note = () => (printed = true);
  process.stdout.write = note;
  // Under Bun the console does not go through `process.stdout`.
  for (const name of PRINTERS) console[name] = note;
}

/** The text is not repeated, since it may hold a secret. */
function refuseIfPrinted(): void {
  if (!printed) return;
  throw new PluginError(
    "The plugin printed to standard output, which belongs to the CLI's protocol. Use the log that it is given.",
  );
}

/** The same object, whose methods refuse to start once the plugin has printed. A call that is under way may finish. */
function unlessPrinted<T extends object>(methods: T): T {
  refuseIfPrinted();
  return new Proxy(methods, {
    get(target, name) {
      const method: unknown = Reflect.get(target, name);
      if (typeof method !== "function") return method;
      return (...args: unknown[]): unknown => {
        refuseIfPrinted();
        return method.apply(target, args);
      };
    },
  });
}
