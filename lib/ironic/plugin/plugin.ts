import * as z from "zod";
import { isObject } from "../../json";
import type { Backend } from "../backend";
import type { EngineOptions, Provisioner } from "../engine";
import { PluginError } from "../model";
import type { AddedStep } from "../planner";
import type { PluginCalls } from "../plugin-calls";
import { type HookClient, hookClient, hookedProvisioner } from "./hook";

export interface PluginContext {
  /** The provider's `plugin_config`, or the library's `pluginConfig`. */
  config: Readonly<Record<string, string>>;
  /** Writes to the CLI's log, which `TF_LOG` turns on, or to the library's `log`. Secrets are masked. */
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

/** `subject` names the plugin in an error. */
export function checkedPlugin(subject: string, given: unknown): Plugin {
  if (!isObject(given)) throw new PluginError(`${subject} must be an object.`);
  if (typeof given.version === "number" && given.version > VERSION) {
    throw new PluginError(
      `${subject} was written for version ${given.version} of the plugin interface, and this release has ` +
        `version ${VERSION}. Upgrade terraform-provider-ironic.`,
    );
  }
  const result = pluginSchema.safeParse(given);
  if (!result.success) throw new PluginError(`${subject} is not valid:\n${z.prettifyError(result.error)}`);
  return result.data;
}

/** Any key of the config may be a token's. These values cannot be one, and errors are of little use without them. */
const isPublic = (value: string) =>
  /^(true|false)$/.test(value) || URL.parse(value)?.origin === value.replace(/\/$/, "");

/** What an engine takes of a plugin. */
export type StartedPlugin = Pick<EngineOptions, "backend" | "provisioner" | "pluginSecrets">;

export function startPlugin(plugin: Plugin, { config, log }: PluginContext, calls: PluginCalls): StartedPlugin {
  const { secrets } = calls;
  for (const value of Object.values(config)) if (!isPublic(value)) secrets.add(value);
  const masking = (level: keyof typeof log) => (message: string) => log[level](secrets.redact(String(message)));
  const context = {
    config,
    log: { debug: masking("debug"), info: masking("info"), warn: masking("warn"), error: masking("error") },
  };

  function started<T extends object>(name: string, factory: () => T | undefined): T {
    try {
      const methods = factory();
      if (isObject(methods) && !(methods instanceof Promise)) return methods;
      throw new Error("It must return an object, and no promise.");
    } catch (error) {
      throw calls.failure(name, error);
    }
  }

  if ("backend" in plugin)
    return { backend: started("backend()", () => plugin.backend(context)), pluginSecrets: secrets };
  if (!plugin.hook) return {};
  return {
    provisioner(inner, api) {
      const client = hookClient(api);
      const hook = (standard: Provisioner) => started("hook()", () => plugin.hook?.({ ...context, client, standard }));
      return hookedProvisioner(inner, hook, calls);
    },
  };
}
