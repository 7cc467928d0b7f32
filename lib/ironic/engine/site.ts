import { backoff, systemClock, type Clock } from "../../clock";
import { DEFAULT_PATIENCE, IronicClient, type ConnectionOptions, type Secrets } from "../api";
import { backendClient, checkedBackend, type Backend } from "../backend";
import { isOnlyLocked, NodeNotFoundError, type Node } from "../model";
import type { NodeGoal } from "../planner";
import { PluginCalls } from "../plugin-calls";
import { Allocations } from "./allocation/allocations";
import { BmcRegistry } from "./node/bmc-registry";
import { Machines } from "./node/machines";
import { PartChanges } from "./node/parts";
import { Permissions } from "./node/permissions";
import { NEVER_ABORTED } from "./options";
import { apiProvisioner, type Provisioner } from "./provisioner";
import { Reader } from "./reads/reader";
import { Watcher } from "./reads/watcher";
import { Retries } from "./retries";
import { Turns } from "./rollout/turns";
import { Runs, type UnsavedIds } from "./runs";

export interface EngineOptions extends ConnectionOptions {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: ((standard: Provisioner, client: IronicClient) => Provisioner) | undefined;
  /** Takes Ironic's place. Of the other options, only `timeoutSeconds` and `log` then count. */
  backend?: Backend | undefined;
  /** Those that the back end's plugin has been given. */
  pluginSecrets?: Secrets | undefined;
  /** Without it, all unfinished work may be another run's, and is resumed only after a grace. */
  unsavedIds?: UnsavedIds;
}

/** What all the runs on one Ironic share. */
export class Site {
  readonly backend: Backend | undefined;
  readonly client: IronicClient;
  readonly clock: Clock;
  readonly reader: Reader;
  readonly watcher: Watcher;
  readonly provisioner: Provisioner;
  readonly retries: Retries;
  readonly permissions: Permissions;
  readonly runs: Runs;
  readonly turns: Turns;
  readonly bmcs = new BmcRegistry(this);
  readonly machines = new Machines(this);
  readonly parts = new PartChanges(this);
  readonly allocations: Allocations;

  constructor(options: EngineOptions) {
    this.clock = options.clock ?? systemClock;
    const calls = new PluginCalls(
      "The back end",
      this.clock,
      options.timeoutSeconds || DEFAULT_PATIENCE,
      options.pluginSecrets,
    );
    this.backend = options.backend && checkedBackend(options.backend, calls);
    this.client = this.backend ? backendClient(this.backend, options) : new IronicClient(options);
    this.reader = new Reader(this.client);
    this.watcher = new Watcher(this.reader);
    const standard = apiProvisioner(this.client, this.watcher);
    this.provisioner = options.provisioner?.(standard, this.client) ?? standard;
    this.retries = new Retries(this.clock, this.client.session.patience);
    this.permissions = new Permissions(this.client.session);
    this.runs = new Runs(this, options.unsavedIds);
    this.turns = new Turns(this);
    this.allocations = new Allocations(this);
  }

  /** The goal with the version of this Ironic, if it has work that depends on that. */
  async onRelease(goal: NodeGoal, signal?: AbortSignal): Promise<NodeGoal> {
    if (!(goal.raid ?? goal.bios ?? goal.firmware ?? goal.steps)) return goal;
    return { ...goal, apiVersion: (await this.client.session.versions(signal)).newest };
  }

  /** A live read of the node with this UUID or name. */
  find(ident: string, signal = NEVER_ABORTED): Promise<Node | null> {
    return this.provisioner.observe(ident, "node", signal);
  }

  async get(ident: string, signal?: AbortSignal): Promise<Node> {
    const node = await this.find(ident, signal);
    if (!node) throw new NodeNotFoundError(ident);
    return node;
  }

  /** For a caller that refuses a busy node at first sight. A lock that outlasts the client's patience is shown. */
  async getUnlocked(ident: string, signal?: AbortSignal): Promise<Node> {
    const end = this.clock.now() + this.client.session.patience;
    for (let look = 0; ; look++) {
      const node = await this.get(ident, signal);
      if (!isOnlyLocked(node) || this.clock.now() >= end) return node;
      await this.clock.sleep(backoff(look), signal);
    }
  }
}
