import { systemClock } from "../lib/clock";
import { parseBoolean } from "../lib/input";
import { DEFAULT_PATIENCE, Inspector } from "../lib/ironic/api";
import type { Ability } from "../lib/ironic/backend";
import { connectionOptions } from "../lib/ironic/cloud";
import { Engine, type EngineOptions, Snapshot } from "../lib/ironic/engine";
import type { NodeGoal } from "../lib/ironic/planner";
import { withoutBlanks } from "../lib/json";
import {
  bool,
  type ConfigOf,
  type Context,
  DiagnosticError,
  type DraftOf,
  isKnown,
  type Log,
  optional,
  withConnection,
} from "./plugin";
import { inspectorOptions, settingsSchema } from "./settings";
import { unsavedIds } from "./unsaved-ids";
import { type LoadedPlugin, loadPlugin, pluginSettings } from "./user-plugin";

/** The provider block. The commands take only the part of it that is about Ironic. */
export const providerSchema = {
  ...settingsSchema,
  restore: optional(bool(), "Puts back the records that Ironic has lost, without a boot. Or set `IRONIC_RESTORE`."),
  ...pluginSettings,
};
export type ProviderSettings = DraftOf<typeof providerSchema>;

/** Loads the plugin at once, because a plan lists its steps even while Ironic's address is not known. */
export async function connect(settings: ProviderSettings, { log, signal }: Context): Promise<Connection> {
  const { plugin: path, timeout } = settings;
  if (!isKnown(path)) {
    throw new DiagnosticError("The plugin is not known yet", "Its path must be known when the plan is made.", [
      "plugin",
    ]);
  }
  const seconds = (isKnown(timeout) && timeout) || DEFAULT_PATIENCE;
  const plugin = path ? await loadPlugin(path, seconds, signal) : undefined;
  return new Connection(settings, log, plugin);
}

/** The provider's link to Ironic. It is made on first use, because settings may be unknown during a plan. */
export class Connection {
  readonly clock = systemClock;
  #engine: Engine | undefined;
  #inspector: Inspector | undefined;
  #snapshot: Snapshot | undefined;

  constructor(
    private readonly settings: ProviderSettings,
    private readonly log: Log,
    private readonly plugin?: LoadedPlugin,
  ) {}

  get site(): Pick<NodeGoal, "addedSteps" | "serverHasFastTrack"> {
    return {
      addedSteps: this.plugin?.steps,
      serverHasFastTrack: parseBoolean(process.env.IRONIC_FAST_TRACK),
    };
  }

  get restores(): boolean {
    return (this.settings.restore ?? parseBoolean(process.env.IRONIC_RESTORE)) === true;
  }

  /** Throws if a back end lacks any of these. While its settings are not known, that is left to the apply. */
  requireAbilities(abilities: readonly Ability[]): void {
    if (this.plugin?.isBackend && !this.pending) this.engine.requireAbilities(abilities);
  }

  /** True while the settings depend on something that the apply has yet to create. */
  get pending(): boolean {
    return !isKnown(this.settings);
  }

  /** The separate inspector service, if the provider has one. */
  get inspector(): Inspector | undefined {
    const { settings } = this;
    const options = isKnown(settings) && inspectorOptions(settings, process.env);
    if (!options || this.plugin?.isBackend) return undefined;
    const { tls, timeoutSeconds } = connectionOptions(settings, process.env);
    return (this.#inspector ??= new Inspector({ ...options, tls, timeoutSeconds }));
  }

  /** For the `read` of a resource, and nothing else. The CLI configures the provider anew for the apply. */
  get snapshot(): Snapshot {
    return (this.#snapshot ??= new Snapshot(this.engine.client));
  }

  get engine(): Engine {
    const { settings } = this;
    if (!isKnown(settings)) {
      throw new DiagnosticError(
        "The provider's settings are not known yet",
        "They depend on a resource that this plan creates. Apply that resource first, with -target.",
      );
    }
    return (this.#engine ??= new Engine(this.#engineOptions(settings)));
  }

  #engineOptions(settings: ConfigOf<typeof providerSchema>): EngineOptions {
    const { log, plugin } = this;
    const started = plugin?.start({ config: withoutBlanks(settings.plugin_config ?? {}), log });
    const target = started?.backend
      ? { timeoutSeconds: settings.timeout ?? undefined }
      : connectionOptions(settings, process.env);
    return {
      ...target,
      log: (message) => log.debug(message),
      ...started,
      unsavedIds,
      clock: this.clock,
    };
  }
}

export const { resource, dataSource, action } = withConnection<Connection>();
