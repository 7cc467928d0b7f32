import { systemClock } from "../clock";
import { withoutBlanks } from "../json";
import { DEFAULT_PATIENCE } from "./api";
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
import * as goals from "./goals";
import {
  changeOptions,
  checkedAllocation,
  checkedAllocationFilter,
  checkedConnection,
  checkedIdent,
  checkedNamedAllocation,
  checkedNodeFilter,
  deployOptions,
  removeOptions,
  runOptions,
  undeployOptions,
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
import type { AllocationRequest, NodeRequest } from "./planner";
import { checkedPlugin, startPlugin } from "./plugin";
import { PluginCalls } from "./plugin-calls";
import { type Previews, previewsOf } from "./previews";

/**
 * Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left.
 * A `node` argument is a UUID or a name.
 */
export class Ironic {
  readonly #engine: Engine;
  readonly #nodeOptions: (given?: ChangeOptions) => goals.NodeOptions;
  /** Tells what a call would erase or reboot, or why it would be refused: `ironic.preview.deploy(node, system)`. */
  readonly preview: Previews;

  /** Connects on first use. */
  constructor(options: IronicOptions) {
    this.#engine = new Engine(engineOptions(checkedConnection(options)));
    const addedSteps = options.plugin && "steps" in options.plugin ? options.plugin.steps : undefined;
    this.#nodeOptions = (given) => ({ ...changeOptions(given), addedSteps });
    this.preview = previewsOf(this.#engine, this.#nodeOptions);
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
    const run = this.#nodeOptions(options);
    return this.#engine.enrol(goals.toEnrol(request, run), run);
  }

  /**
   * Like `enrol`, and may be repeated. A node with this name and BMC is brought in line with the request, and is never
   * erased once its enrolment has finished.
   */
  async ensureEnrolled(request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    const run = this.#nodeOptions(options);
    const { name, goal } = goals.toEnsureEnrolled(request, run);
    return this.#engine.ensure(name, goal, run);
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Adoption, options?: ChangeOptions): Promise<Node> {
    const run = this.#nodeOptions(options);
    return this.#engine.enrol(goals.toAdopt(request, run), run);
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure(node: string, request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    const run = this.#nodeOptions(options);
    return this.#engine.configure(checkedIdent(node), goals.toConfigure(request, run), run);
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<Node> {
    const run = deployOptions(options);
    return this.#engine.deploy(checkedIdent(node), deployment, goals.toDeploy(deployment, run), run);
  }

  /** Like `deploy`, and may be repeated. A node with this very system is left running, and any other is refused. */
  async ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<Node> {
    const run = changeOptions(options);
    return this.#engine.deploy(checkedIdent(node), deployment, goals.toEnsureDeployed(deployment, run), run);
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: UndeployOptions): Promise<void> {
    const run = undeployOptions(options);
    if (!(await this.#engine.undeploy(checkedIdent(node), goals.toUndeploy(run), run)))
      throw new NodeNotFoundError(node);
  }

  /** Removes the node's record and its ports. No disk is touched. Returns false if there is no such node. */
  async remove(node: string, options?: RemoveOptions): Promise<boolean> {
    const run = removeOptions(options);
    return this.#engine.remove(checkedIdent(node), goals.toRemove(run), run);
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

  async #get(ident: string, signal: AbortSignal): Promise<Node> {
    const node = await this.#engine.client.nodes.find(checkedIdent(ident), { signal });
    if (!node) throw new NodeNotFoundError(ident);
    return node;
  }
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
