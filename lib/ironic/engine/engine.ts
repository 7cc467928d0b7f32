import { deadline } from "../../clock";
import { type ConnectionOptions, IronicClient, transitionFeatures } from "../api";
import { type Allocation, type Deployment, IronicError, isDeployed, NameTakenError, type Node } from "../model";
import {
  deployGoal,
  type DeployGoalOptions,
  type Goal,
  type NodeGoal,
  type Observation,
  type RemoveGoal,
} from "../planner";
import { type AllocationRequest, Allocations, type BeforeFinish } from "./allocations";
import { converge, DEFAULT_TIMEOUT, type Engine, type RunOptions } from "./converge";
import { enrolNode } from "./enrol";
import { apiProvisioner, type Provisioner } from "./provisioner";
import { Servicing } from "./servicing";

export type NodeWish = Omit<NodeGoal, "kind">;

export interface EngineOptions extends ConnectionOptions {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: (standard: Provisioner, client: IronicClient) => Provisioner;
}

/** Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left. */
export class Facade {
  readonly client: IronicClient;
  readonly #engine: Engine;
  readonly #allocations: Allocations;
  readonly #servicing: Servicing;
  /** The nodes being enrolled or deployed now. A claim cannot tell two equal requests apart; this can. */
  readonly #claimed = new Set<string>();

  constructor(options: EngineOptions) {
    this.client = new IronicClient(options);
    const { clock, patience } = this.client.session;
    const standard = apiProvisioner(this.client);
    const provisioner = options.provisioner?.(standard, this.client) ?? standard;
    this.#engine = { provisioner, clock, patience, queue: new Set() };
    this.#allocations = new Allocations(this.client);
    this.#servicing = new Servicing(this.client, this.#engine);
  }

  /** Creates a node and takes it to `state`, which is `available` by default. */
  async enrol(request: NodeWish, options: RunOptions = {}): Promise<Node> {
    const goal: NodeGoal = { ...request, kind: "node", state: request.state ?? "available" };
    await this.#servicing.check(goal, options.signal);
    const { node, resumed } = await enrolNode(this.client, goal, options.signal);
    if (this.#claimed.has(node.uuid)) throw new NameTakenError("node", node);
    const start = resumed ? { node } : { node, ports: [] };
    // The power state that a new node starts in is not one to put a deployed node in.
    const rest = resumed
      ? { previous: undefined, ...(isDeployed(node) && { power: undefined }) }
      : { previous: goal.settings };
    return this.#claiming(node, () => this.#servicing.configure(start, { ...goal, ...rest }, options));
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  adopt(request: Omit<NodeWish, "state" | "raid">, options?: RunOptions): Promise<Node> {
    return this.enrol({ ...request, state: "adopted" }, options);
  }

  /** Changes a node, given by UUID or name. Deployed nodes are serviced one at a time, and none after a failure. */
  async configure(ident: string, request: NodeWish, options: RunOptions = {}): Promise<Node> {
    const goal: NodeGoal = { ...request, kind: "node" };
    const { signal } = options;
    await this.#servicing.check(goal, signal);
    return this.#servicing.configure({ node: await this.#get(ident, signal) }, goal, options);
  }

  /** Installs a system on an available node, or with `install: "again"` over the one that it runs. */
  async deploy(ident: string, deployment: Deployment, options: RunOptions & DeployGoalOptions = {}): Promise<Node> {
    const node = await this.#get(ident, options.signal);
    const goal = deployGoal(node.uuid, deployment, options);
    const verb = { target: "active", configdrive: goal.configDrive, deploy_steps: goal.deploySteps } as const;
    if (goal.install !== "never") await this.client.session.require(transitionFeatures(verb), options.signal);
    if (this.#claimed.has(node.uuid)) throw new IronicError(`Node ${node.name ?? node.uuid} is being deployed twice.`);
    try {
      return await this.#claiming(node, () => this.#run({ node }, goal, options));
    } catch (error) {
      await this.#withdraw(node.uuid, goal.id, options.signal).catch(() => undefined);
      throw error;
    }
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(ident: string, options: RunOptions & { id?: string | undefined } = {}): Promise<void> {
    const node = await this.#find(ident, options.signal);
    if (!node) return;
    const undeploy = () => converge(this.#engine, { node }, { kind: "undeploy", id: options.id }, options);
    await this.#allocations.keeping(node, undeploy, options.signal ?? never());
  }

  /** Removes the node's record and its ports. No disk is touched. */
  async remove(ident: string, options: RunOptions & { mode?: RemoveGoal["mode"] } = {}): Promise<void> {
    const node = await this.#find(ident, options.signal);
    if (node) await converge(this.#engine, { node }, { kind: "remove", mode: options.mode ?? "delete" }, options);
  }

  /** Reserves a node. */
  allocate(
    request: AllocationRequest,
    options: RunOptions & { beforeFinish?: BeforeFinish } = {},
  ): Promise<Allocation> {
    return this.#within(options, (signal) => this.#allocations.allocate(request, signal, options.beforeFinish));
  }

  /** Changes an allocation's name and `extra`. With `node`, first puts it back on that deployed node if it is gone. */
  reallocate(uuid: string, request: AllocationRequest, options: RunOptions & { previous?: AllocationRequest } = {}) {
    return this.#within(options, async (signal) => {
      const { node } = request;
      if (node && !(await this.client.allocations.find(uuid, { signal }))) {
        return this.#allocations.backfill(uuid, node, request, signal);
      }
      return this.#allocations.update(uuid, request, options.previous ?? {}, signal);
    });
  }

  /** Deletes an allocation. A deployed node keeps running. */
  release(uuid: string, options: RunOptions = {}): Promise<void> {
    return this.#within(options, (signal) => this.#allocations.release(uuid, signal));
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.client.session.close();
  }

  #find(ident: string, signal = never()): Promise<Node | null> {
    return this.#engine.provisioner.observe(ident, "node", signal);
  }

  async #get(ident: string, signal?: AbortSignal): Promise<Node> {
    const node = await this.#find(ident, signal);
    if (!node) throw new IronicError(`Ironic has no node ${JSON.stringify(ident)}.`);
    return node;
  }

  async #run(start: Observation, goal: Goal, options: RunOptions): Promise<Node> {
    // Only the goals that remove something end without a node.
    return (await converge(this.#engine, start, goal, options)) as Node;
  }

  async #claiming<T>(node: Node, work: () => Promise<T>): Promise<T> {
    this.#claimed.add(node.uuid);
    return work().finally(() => this.#claimed.delete(node.uuid));
  }

  /** Takes back what a deployment wrote, if Ironic refused to start it. */
  async #withdraw(uuid: string, id: string, signal?: AbortSignal): Promise<void> {
    const node = await this.#get(uuid, signal);
    if (node.provision_state === "available")
      await converge(this.#engine, { node }, { kind: "undeploy", id }, { signal });
  }

  async #within<T>(
    { signal, timeoutSeconds = DEFAULT_TIMEOUT }: RunOptions,
    work: (signal: AbortSignal) => Promise<T>,
  ) {
    const limit = deadline(this.#engine.clock, timeoutSeconds, signal);
    try {
      return await work(limit.signal);
    } catch (error) {
      if (!limit.expired()) throw error;
      throw new IronicError(
        `The allocation was not ready within ${timeoutSeconds} s. Try again, or raise the timeout.`,
      );
    } finally {
      limit.cancel();
    }
  }
}

const never = () => new AbortController().signal;
