import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { systemClock } from "../../lib/clock";
import type { BackendPlugin, HookPlugin, PluginContext } from "../../lib/ironic";
import { type EngineOptions, hookedProvisioner, PluginCalls, type Provisioner } from "../../lib/ironic/engine";
import { PluginError } from "../../lib/ironic/model";
import type { AddedStep } from "../../lib/ironic/planner";
import { isObject } from "../../lib/json";
import { closeOutput, refuseIfPrinted, unlessPrinted } from "./output";

const VERSION = 1;

const aFunction = <T>() => z.custom<T>((value) => typeof value === "function", "Expected a function");

const addedStep = z.strictObject({
  before: z.enum(["firmware", "bios", "raid"]),
  interface: z.string().min(1),
  step: z.string().min(1),
  args: z.record(z.string(), z.json()).optional(),
});

const pluginSchema = z
  .strictObject({
    version: z.literal(VERSION),
    steps: z.array(addedStep).optional(),
    hook: aFunction<NonNullable<HookPlugin["hook"]>>().optional(),
    backend: aFunction<BackendPlugin["backend"]>().optional(),
  })
  .refine(({ steps, hook, backend }) => Boolean(steps ?? hook) !== Boolean(backend), {
    error: 'Give "backend", or else "steps", "hook" or both',
  });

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
  const { steps, hook, backend } = checkedPlugin(path, (await calls.make("loading", load, signal)).default);
  refuseIfPrinted();

  function started<T extends object>(name: string, factory: () => T): T {
    try {
      const methods = factory();
      if (!isObject(methods) || methods instanceof Promise)
        throw new Error("It must return an object, and no promise.");
      refuseIfPrinted();
      return methods;
    } catch (error) {
      throw calls.failure(name, error);
    }
  }

  function start(context: PluginContext): ReturnType<LoadedPlugin["start"]> {
    if (backend) return { backend: unlessPrinted(started("backend()", () => backend(context))) };
    if (!hook) return {};
    return {
      provisioner(inner, client) {
        const startHook = (standard: Provisioner) => started("hook()", () => hook({ ...context, client, standard }));
        return unlessPrinted(hookedProvisioner(inner, startHook, calls));
      },
    };
  }
  return { steps, isBackend: backend !== undefined, start };
}

function checkedPlugin(path: string, exported: unknown) {
  if (!isObject(exported)) throw new PluginError(`The plugin ${path} must have an object as its default export.`);
  if (typeof exported.version === "number" && exported.version > VERSION) {
    throw new PluginError(
      `The plugin ${path} was written for version ${exported.version} of the plugin interface, and this release has ` +
        `version ${VERSION}. Upgrade terraform-provider-ironic.`,
    );
  }
  const result = pluginSchema.safeParse(exported);
  if (result.success) return result.data;
  throw new PluginError(`The default export of the plugin ${path} is not valid:\n${z.prettifyError(result.error)}`);
}
