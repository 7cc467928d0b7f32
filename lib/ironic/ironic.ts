import { systemClock } from "../clock";
import { withoutBlankKeys } from "../input";
import { withoutBlanks } from "../json";
import { DEFAULT_PATIENCE, maskedCopy } from "./api";
import { type Change, Changes } from "./changes";
import { connectionOptions } from "./cloud";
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
import { Installer } from "./installer";
import { type Allocation, type Deployment, type ListedBiosSetting, type Node, NodeNotFoundError } from "./model";
import type {
  Adoption,
  AllocationFilter,
  ChangeOptions,
  DeployOptions,
  HostPreview,
  HostRequest,
  InstallOptions,
  IronicOptions,
  ReadOptions,
  RemoveOptions,
  UndeployOptions,
} from "./options";
import type { AllocationRequest, NodeRequest, Preview } from "./planner";
import { checkedPlugin, startPlugin } from "./plugin";
import { PluginCalls } from "./plugin-calls";
import { safeError } from "./safe-to-log";

type Previewed =
  | "enrol"
  | "ensureEnrolled"
  | "adopt"
  | "configure"
  | "deploy"
  | "ensureDeployed"
  | "undeploy"
  | "remove"
  | "reboot"
  | "rescue"
  | "unrescue"
  | "failOver";

/** The calls of `Ironic` that can touch a machine. Each takes the same arguments here, and only reads. */
export type Previews = { [Call in Previewed]: (...args: Parameters<Ironic[Call]>) => Promise<Preview> } & {
  install: (...args: Parameters<Ironic["install"]>) => Promise<HostPreview[]>;
};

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
    reboot: async (...args) => preview(this.#changes.reboot(...args)),
    rescue: async (...args) => preview(this.#changes.rescue(...args)),
    unrescue: async (...args) => preview(this.#changes.unrescue(...args)),
    failOver: async (...args) => preview(this.#changes.failOver(...args)),
    install: async (...args) => preview(new Installer(this.#engine, this.#changes, ...args)),
  };

  /** Connects on first use. */
  constructor(options: IronicOptions = {}) {
    this.#engine = new Engine(engineOptions(checkedConnection(options)));
    const addedSteps = options.plugin && "steps" in options.plugin ? options.plugin.steps : undefined;
    this.#changes = new Changes(this.#engine, addedSteps);
  }

  /**
   * Takes each host from its BMC to its system, which erases its disks, and returns the nodes. It first checks every
   * host and image. It may be repeated, and leaves alone the hosts that are up.
   */
  async install(hosts: readonly HostRequest[], system?: Deployment, options?: InstallOptions): Promise<Node[]> {
    return make(new Installer(this.#engine, this.#changes, hosts, system, options));
  }

  /** Reads a node, if there is one. This and `list` give Ironic's record as it is, signed URLs included. */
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
    return make(this.#changes.enrol(request, options));
  }

  /**
   * Like `enrol`, and may be repeated. A node with this name and BMC is brought in line with the request, and is never
   * erased once its enrolment has finished.
   */
  async ensureEnrolled(request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.ensureEnrolled(request, options));
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Adoption, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.adopt(request, options));
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure(node: string, request: NodeRequest, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.configure(node, request, options));
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<Node> {
    return make(this.#changes.deploy(node, deployment, options));
  }

  /** Like `deploy`, and may be repeated. A node with this very system is left running, and any other is refused. */
  async ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.ensureDeployed(node, deployment, options));
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: UndeployOptions): Promise<void> {
    if (!(await make(this.#changes.undeploy(node, options)))) throw new NodeNotFoundError(node);
  }

  /** Removes the node's record and its ports. No disk is touched without `erase`. Returns false if there is no such node. */
  async remove(node: string, options?: RemoveOptions): Promise<boolean> {
    return make(this.#changes.remove(node, options));
  }

  /** Asks the node's system to shut down, in its turn, starts it again, and waits for its probe. */
  async reboot(node: string, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.reboot(node, options));
  }

  /** Stops the node's system, and boots the rescue ramdisk with this password. No disk is touched. */
  async rescue(node: string, request: { password: string }, options?: UndeployOptions): Promise<Node> {
    return make(this.#changes.rescue(node, request, options));
  }

  /** Ends what `rescue` began, and boots the node's system again. */
  async unrescue(node: string, options?: ChangeOptions): Promise<Node> {
    return make(this.#changes.unrescue(node, options));
  }

  /** Moves a host from a dead node to a spare that fits its allocation's request, and returns that. It may be repeated. */
  async failOver(
    node: string,
    request: AllocationRequest & { name: string },
    deployment: Deployment,
    options?: ChangeOptions,
  ): Promise<Node> {
    return make(this.#changes.failOver(node, request, deployment, options));
  }

  /** Reserves a node. */
  async allocate(request: AllocationRequest, options?: RunOptions): Promise<Allocation> {
    return safely(this.#engine.allocations.allocate(checkedAllocation(request), runOptions(options)));
  }

  /** Like `allocate`, and may be repeated. An allocation of this name is kept if its node fits the request. */
  async ensureAllocated(request: AllocationRequest & { name: string }, options?: RunOptions): Promise<Allocation> {
    return safely(this.#engine.allocations.ensure(checkedNamedAllocation(request), runOptions(options)));
  }

  /** Deletes an allocation. A deployed node keeps running. */
  async release(uuid: string, options?: RunOptions): Promise<void> {
    return safely(this.#engine.allocations.release(checkedIdent(uuid), runOptions(options)));
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.#engine.close();
  }

  #get(ident: string, signal: AbortSignal): Promise<Node> {
    return this.#engine.get(checkedIdent(ident), signal);
  }
}

function safely<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw safeError(error);
  });
}

async function make<T>(change: Change<T, unknown>): Promise<T> {
  return maskedCopy(await safely(change.make()));
}

function preview<T>(change: Change<unknown, T>): Promise<T> {
  return safely(inTime(systemClock, "The preview", change.options, (signal) => change.preview(signal)));
}

function read<T>(options: ReadOptions | undefined, look: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return safely(inTime(systemClock, "Ironic's answer", runOptions(options), look));
}

function engineOptions({ plugin, pluginConfig = {}, ...given }: IronicOptions): EngineOptions {
  // The variables' credentials go only to the variables' Ironic.
  const namesServer = given.url ?? given.auth ?? given.backend ?? (plugin && "backend" in plugin ? plugin : undefined);
  const connection =
    namesServer === undefined
      ? { ...connectionOptions({}, process.env), ...(withoutBlankKeys(given) as object) }
      : given;
  if (!plugin) return connection;
  const { log: write = () => undefined, timeoutSeconds } = connection;
  const context = { config: pluginConfig, log: { debug: write, info: write, warn: write, error: write } };
  const calls = new PluginCalls("The plugin", systemClock, timeoutSeconds || DEFAULT_PATIENCE);
  return { ...connection, ...startPlugin(checkedPlugin("The plugin", plugin), context, calls) };
}
