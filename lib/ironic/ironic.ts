import { systemClock } from "../clock";
import { withoutBlanks } from "../json";
import { DEFAULT_PATIENCE } from "./api";
import { type Change, Changes } from "./changes";
import {
  Engine,
  type EngineOptions,
  findNodes,
  inTime,
  type NodeFilter,
  type NodeInventory,
  readBios,
  readInventory,
  type RunOptions,
} from "./engine";
import {
  checkedAllocation,
  checkedAllocationFilter,
  checkedConnection,
  checkedIdent,
  checkedNamedAllocation,
  checkedNodeFilter,
  runOptions,
} from "./input";
import { type Allocation, type Deployment, type ListedBiosSetting, type Node, NodeNotFoundError } from "./model";
import type {
  Adoption,
  AllocationFilter,
  ChangeOptions,
  DeployOptions,
  IronicOptions,
  ReadOptions,
  RemoveOptions,
  UndeployOptions,
} from "./options";
import type { AllocationRequest, NodeRequest, Preview } from "./planner";
import { checkedPlugin, startPlugin } from "./plugin";
import { PluginCalls } from "./plugin-calls";

type Previewed =
  "enrol" | "ensureEnrolled" | "adopt" | "configure" | "deploy" | "ensureDeployed" | "undeploy" | "remove";

/** The calls of `Ironic` that can touch a machine. Each takes the same arguments here, and only reads. */
export type Previews = { [Call in Previewed]: (...args: Parameters<Ironic[Call]>) => Promise<Preview> };

/**
 * Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left.
 * A `node` argument is a UUID or a name.
 */
export class Ironic {
  readonly #engine: Engine;
  readonly #changes: Changes;
  /** Tells what a call would erase or reboot, or why it would be refused: `ironic.preview.deploy(node, system)`. */
  readonly preview: Previews = {
    enrol: async (...args) => preview(this.#changes.enrol(...args)),
    ensureEnrolled: async (...args) => preview(this.#changes.ensureEnrolled(...args)),
    adopt: async (...args) => preview(this.#changes.adopt(...args)),
    configure: async (...args) => preview(this.#changes.configure(...args)),
    deploy: async (...args) => preview(this.#changes.deploy(...args)),
    ensureDeployed: async (...args) => preview(this.#changes.ensureDeployed(...args)),
    undeploy: async (...args) => preview(this.#changes.undeploy(...args)),
    remove: async (...args) => preview(this.#changes.remove(...args)),
  };

  /** Connects on first use. */
  constructor(options: IronicOptions) {
    this.#engine = new Engine(engineOptions(checkedConnection(options)));
    const addedSteps = options.plugin && "steps" in options.plugin ? options.plugin.steps : undefined;
    this.#changes = new Changes(this.#engine, addedSteps);
  }

  /** Reads a node, if there is one. */
  async find(node: string, options?: ReadOptions): Promise<Node | undefined> {
    const { nodes } = this.#engine.client;
    return read(options, (signal) => nodes.find(checkedIdent(node), { signal }));
  }

  /** The nodes that meet every condition, sorted by name. */
  async list(filter: NodeFilter = {}, options?: ReadOptions): Promise<Node[]> {
    const { client } = this.#engine;
    return read(options, (signal) => findNodes(client, checkedNodeFilter(filter), signal));
  }

  /** The node's hardware, as inspection last saw it. */
  async inventory(node: string, options?: ReadOptions): Promise<NodeInventory> {
    return read(options, async (signal) => readInventory(this.#engine.client, await this.#get(node, signal), signal));
  }

  /** The node's BIOS settings as Ironic last read them, sorted by name. Passwords are null. */
  async bios(node: string, options?: ReadOptions): Promise<ListedBiosSetting[]> {
    return read(options, async (signal) => readBios(this.#engine.client, await this.#get(node, signal), signal));
  }

  /** Reads an allocation by its UUID or name, if there is one. */
  async findAllocation(allocation: string, options?: ReadOptions): Promise<Allocation | undefined> {
    return read(options, (signal) => this.#engine.client.allocations.find(checkedIdent(allocation), { signal }));
  }

  /** The allocations that meet every condition. */
  async listAllocations(filter: AllocationFilter = {}, options?: ReadOptions): Promise<Allocation[]> {
    const query = withoutBlanks(checkedAllocationFilter(filter));
    return read(options, async (signal) => {
      const node = query.node && (await this.#get(query.node, signal)).uuid;
      return this.#engine.client.allocations.list({ ...query, node }, { signal });
    });
  }

  /** Creates a node and takes it to `state`, which is `available` by default. This may erase its disks. */
  async enrol(request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    return this.#changes.enrol(request, options).make();
  }

  /**
   * Like `enrol`, and may be repeated. A node with this name and BMC is brought in line with the request, and is never
   * erased once its enrolment has finished.
   */
  async ensureEnrolled(request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    return this.#changes.ensureEnrolled(request, options).make();
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Adoption, options?: ChangeOptions): Promise<Node> {
    return this.#changes.adopt(request, options).make();
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure(node: string, request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    return this.#changes.configure(node, request, options).make();
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<Node> {
    return this.#changes.deploy(node, deployment, options).make();
  }

  /** Like `deploy`, and may be repeated. A node with this very system is left running, and any other is refused. */
  async ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<Node> {
    return this.#changes.ensureDeployed(node, deployment, options).make();
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: UndeployOptions): Promise<void> {
    if (!(await this.#changes.undeploy(node, options).make())) throw new NodeNotFoundError(node);
  }

  /** Removes the node's record and its ports. No disk is touched. Returns false if there is no such node. */
  async remove(node: string, options?: RemoveOptions): Promise<boolean> {
    return this.#changes.remove(node, options).make();
  }

  /** Reserves a node. */
  async allocate(request: AllocationRequest, options?: RunOptions): Promise<Allocation> {
    return this.#engine.allocations.allocate(checkedAllocation(request), runOptions(options));
  }

  /** Like `allocate`, and may be repeated. An allocation of this name is kept if its node fits the request. */
  async ensureAllocated(request: AllocationRequest & { name: string }, options?: RunOptions): Promise<Allocation> {
    return this.#engine.allocations.ensure(checkedNamedAllocation(request), runOptions(options));
  }

  /** Deletes an allocation. A deployed node keeps running. */
  async release(uuid: string, options?: RunOptions): Promise<void> {
    return this.#engine.allocations.release(checkedIdent(uuid), runOptions(options));
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.#engine.close();
  }

  #get(ident: string, signal: AbortSignal): Promise<Node> {
    return this.#engine.get(checkedIdent(ident), signal);
  }
}

function preview(change: Change<unknown>): Promise<Preview> {
  return inTime(systemClock, "The preview", change.options, (signal) => change.preview(signal));
}

function read<T>(options: ReadOptions | undefined, look: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return inTime(systemClock, "Ironic's answer", runOptions(options), look);
}

function engineOptions({ plugin, pluginConfig = {}, ...connection }: IronicOptions): EngineOptions {
  if (!plugin) return connection;
  const { log: write = () => undefined, timeoutSeconds } = connection;
  const context = { config: pluginConfig, log: { debug: write, info: write, warn: write, error: write } };
  const calls = new PluginCalls("The plugin", systemClock, timeoutSeconds || DEFAULT_PATIENCE);
  return { ...connection, ...startPlugin(checkedPlugin("The plugin", plugin), context, calls) };
}
