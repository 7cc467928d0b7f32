import { systemClock } from "../clock";
import { withoutBlanks } from "../json";
import type { SpeltLevel } from "../raid";
import {
  Engine,
  findNodes,
  inTime,
  type NodeFilter,
  type NodeInventory,
  type Progress,
  readBios,
  readInventory,
  type RunOptions,
  safeToLog,
} from "./engine";
import * as goals from "./goals";
import {
  checkedAllocation,
  checkedAllocationFilter,
  checkedConnection,
  checkedIdent,
  checkedNamedAllocation,
  checkedNodeFilter,
  checkedOptions,
} from "./input";
import {
  type Allocation,
  type Deployment,
  type KnownNode,
  type ListedBiosSetting,
  type Node,
  NodeNotFoundError,
  type ProvisionState,
} from "./model";
import type {
  AllocationFilter,
  ChangeOptions,
  DeployOptions,
  IronicOptions,
  ReadOptions,
  RemoveOptions,
  UndeployOptions,
} from "./options";
import type { AllocationRequest, NodeRequest } from "./planner";
import { type Previews, previewsOf } from "./previews";

/**
 * Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left.
 * A `node` argument is a UUID or a name.
 */
export class Ironic {
  readonly #engine: Engine;
  /** Tells what a call would erase or reboot, or why it would be refused: `ironic.preview.deploy(node, system)`. */
  readonly preview: Previews;

  /** Connects on first use. */
  constructor(options: IronicOptions) {
    this.#engine = new Engine(checkedConnection(options));
    this.preview = previewsOf(this.#engine);
  }

  /** Reads a node, if there is one. */
  async find(node: string, options?: ReadOptions): Promise<KnownNode | undefined> {
    const { nodes } = this.#engine.client;
    return read(options, (signal) => nodes.find(checkedIdent(node), { signal })) as Promise<KnownNode | undefined>;
  }

  /** The nodes that meet every condition, sorted by name. */
  async list(filter: NodeFilter<ProvisionState> = {}, options?: ReadOptions): Promise<KnownNode[]> {
    const { client } = this.#engine;
    return read(options, (signal) => findNodes(client, checkedNodeFilter(filter), signal)) as Promise<KnownNode[]>;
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
  async enrol<Level extends string>(
    request: NodeRequest<SpeltLevel<Level>>,
    options?: ChangeOptions,
  ): Promise<KnownNode> {
    const run = runOptions(options);
    return known(this.#engine.enrol(goals.toEnrol(request, run), run));
  }

  /**
   * Like `enrol`, and may be repeated. A node with this name and BMC is brought in line with the request, and is never
   * erased once its enrolment has finished.
   */
  async ensureEnrolled<Level extends string>(
    request: NodeRequest<SpeltLevel<Level>>,
    options?: ChangeOptions,
  ): Promise<KnownNode> {
    const run = runOptions(options);
    const { name, goal } = goals.toEnsureEnrolled(request, run);
    return known(this.#engine.ensure(name, goal, run));
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Omit<NodeRequest, "state" | "raid" | "overwrite">, options?: ChangeOptions): Promise<KnownNode> {
    const run = runOptions(options);
    return known(this.#engine.enrol(goals.toAdopt(request, run), run));
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure<Level extends string>(
    node: string,
    request: NodeRequest<SpeltLevel<Level>>,
    options?: ChangeOptions,
  ): Promise<KnownNode> {
    const run = runOptions(options);
    return known(this.#engine.configure(checkedIdent(node), goals.toConfigure(request, run), run));
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<KnownNode> {
    const run = runOptions(options);
    return known(this.#engine.deploy(checkedIdent(node), deployment, goals.toDeploy(deployment, run), run));
  }

  /** Like `deploy`, and may be repeated. A node with this very system is left running, and any other is refused. */
  async ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<KnownNode> {
    const run = runOptions(options);
    return known(this.#engine.deploy(checkedIdent(node), deployment, goals.toEnsureDeployed(deployment, run), run));
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: UndeployOptions): Promise<void> {
    const run = runOptions(options);
    if (!(await this.#engine.undeploy(checkedIdent(node), goals.toUndeploy(run), run)))
      throw new NodeNotFoundError(node);
  }

  /** Removes the node's record and its ports. No disk is touched. Returns false if there is no such node. */
  async remove(node: string, options?: RemoveOptions): Promise<boolean> {
    const run = runOptions(options);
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

const known = (node: Promise<Node>) => node as Promise<KnownNode>;

function read<T>(options: ReadOptions | undefined, look: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return inTime(systemClock, "Ironic's answer", checkedOptions(options), look);
}

function runOptions(given: (DeployOptions & RemoveOptions) | undefined): DeployOptions & RemoveOptions {
  const { onProgress, ...options } = checkedOptions(given);
  return { ...options, onProgress: onProgress && ((progress: Progress) => onProgress(safeToLog(progress))) };
}
