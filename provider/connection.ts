import { Inspector } from "../lib/ironic/api";
import { type EngineOptions, Facade, Snapshot } from "../lib/ironic/engine";
import { inspectorOptions } from "./inspector-settings";
import { DiagnosticError, type DraftOf, isKnown, type Log, withConnection } from "./plugin";
import { connectionOptions, type settingsSchema } from "./settings";

/** The provider's link to Ironic. It is made on first use, because settings may be unknown during a plan. */
export class Connection {
  #ironic: Facade | undefined;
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
    return (this.#snapshot ??= new Snapshot(this.ironic.client));
  }

  get ironic(): Facade {
    const { settings } = this;
    if (!isKnown(settings)) {
      throw new DiagnosticError(
        "The provider's settings are not known yet",
        "They depend on a resource that this plan creates. Apply that resource first, with -target.",
      );
    }
    const log = (message: string) => this.log.debug(message);
    return (this.#ironic ??= new Facade({
      ...connectionOptions(settings, process.env),
      log,
      provisioner: this.provisioner,
    }));
  }
}

export const { resource, dataSource, action } = withConnection<Connection>();
