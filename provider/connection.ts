import { systemClock } from "../lib/clock";
import { Inspector } from "../lib/ironic/api";
import { Engine, type EngineOptions, Snapshot } from "../lib/ironic/engine";
import { inspectorOptions } from "./inspector-settings";
import { leftovers } from "./leftovers";
import { DiagnosticError, type DraftOf, isKnown, type Log, withConnection } from "./plugin";
import { connectionOptions, type settingsSchema } from "./settings";

/** The provider's link to Ironic. It is made on first use, because settings may be unknown during a plan. */
export class Connection {
  readonly clock = systemClock;
  #engine: Engine | undefined;
  #inspector: Inspector | undefined;
  #snapshot: Snapshot | undefined;

  constructor(
    private readonly settings: DraftOf<typeof settingsSchema>,
    private readonly log: Log,
    private readonly provisioner?: EngineOptions["provisioner"],
  ) {}

  /** True while the settings depend on something that the apply has yet to create. */
  get pending(): boolean {
    return !isKnown(this.settings);
  }

  /** The separate inspector service, if the provider has one. */
  get inspector(): Inspector | undefined {
    const { settings } = this;
    const options = isKnown(settings) && inspectorOptions(settings, process.env);
    if (!options) return undefined;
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
    const log = (message: string) => this.log.debug(message);
    return (this.#engine ??= new Engine({
      ...connectionOptions(settings, process.env),
      log,
      provisioner: this.provisioner,
      leftovers,
      clock: this.clock,
    }));
  }
}

export const { resource, dataSource, action } = withConnection<Connection>();

/** Gives each provider block its own value, for what the calls of one run of the CLI tell each other. */
export function perConnection<T>(create: (connection: Connection) => T): (connection: Connection) => T {
  const values = new WeakMap<Connection, T>();
  return (connection) => {
    if (!values.has(connection)) values.set(connection, create(connection));
    return values.get(connection) as T;
  };
}
