import { type ConnectionOptions, type Feature, IronicClient, transitionFeatures } from "../api";
import { type Deployment, IronicError, isDeployed, isIn, NameTakenError, type Node } from "../model";
import {
  deployGoal,
  type DeployGoal,
  type DeployGoalOptions,
  type NodeGoal,
  type Observation,
  type RemoveGoal,
  type UndeployGoal,
} from "../planner";
import { Allocations } from "./allocations";
import { converge, type Site } from "./converge";
import { enrolNode } from "./enrol";
import type { RunOptions } from "./options";
import { PartChanges } from "./parts";
import { apiProvisioner, type Provisioner } from "./provisioner";
import { Retries } from "./retries";
import { Turns } from "./turns";

export interface EngineOptions extends ConnectionOptions {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: (standard: Provisioner) => Provisioner;
}

/** Takes nodes to their goals on one Ironic. Every call starts from a live read, and resumes what a crash left. */
export class Engine {
  readonly client: IronicClient;
  readonly parts: PartChanges;
  readonly allocations: Allocations;
  readonly #site: Site;
  /** The nodes being enrolled or deployed now. A claim cannot tell two equal requests apart; this can. */
  readonly #claimed = new Set<string>();

  constructor(options: EngineOptions) {
    this.client = new IronicClient(options);
    const { clock, patience } = this.client.session;
    const standard = apiProvisioner(this.client);
    this.#site = {
      provisioner: options.provisioner?.(standard) ?? standard,
      clock,
      retries: new Retries(clock, patience),
      turns: new Turns(this.client),
    };
    this.parts = new PartChanges(this.client, this.#site);
    this.allocations = new Allocations(this.client, this.parts);
  }

  /** Creates a node, or finds the one that an interrupted run created, and takes it to the goal. */
  async enrol(goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    const { node, resumed } = await enrolNode(this.client, goal, options.signal);
    if (this.#claimed.has(node.uuid)) throw new NameTakenError("node", node);
    if (!resumed) {
      return this.#claiming(node, () =>
        this.#configure({ node, ports: [] }, { ...goal, previous: goal.settings }, options),
      );
    }
    // The power state that a new node starts in is not one to put a deployed node in.
    const power = isDeployed(node) ? undefined : goal.power;
    return this.#claiming(node, () => this.#configure({ node }, { ...goal, previous: undefined, power }, options));
  }

  /** `ident` is a node's UUID or name, here and below. */
  async configure(ident: string, goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    return this.#configure({ node: await this.#get(ident, options.signal) }, goal, options);
  }

  async deploy(ident: string, deployment: Deployment, how: DeployGoalOptions, options: RunOptions = {}): Promise<Node> {
    const { signal } = options;
    const node = await this.#get(ident, signal);
    const goal = deployGoal(node.uuid, deployment, how);
    const transition = { target: "active", configdrive: goal.configDrive, deploy_steps: goal.deploySteps } as const;
    if (goal.install !== "never") await this.client.session.require(transitionFeatures(transition), signal);
    if (this.#claimed.has(node.uuid)) throw new IronicError(`Node ${node.name ?? node.uuid} is being deployed twice.`);
    try {
      return await this.#claiming(node, () => this.#reach({ node }, goal, options));
    } catch (error) {
      await this.#withdraw(node.uuid, goal.id, signal).catch(() => undefined);
      throw error;
    }
  }

  /** The node's allocation stays. */
  async undeploy(ident: string, goal: UndeployGoal, options: RunOptions = {}): Promise<void> {
    const node = await this.#find(ident, options.signal);
    if (!node) return;
    await this.allocations.keeping(node, () => converge(this.#site, { node }, goal, options), options.signal);
  }

  async remove(ident: string, goal: RemoveGoal, options: RunOptions = {}): Promise<void> {
    const node = await this.#find(ident, options.signal);
    if (node) await converge(this.#site, { node }, goal, options);
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.client.session.close();
  }

  /** Refuses a goal that this server is too old for, as far as that is known before the node is. */
  async #requireFeatures(goal: NodeGoal, signal?: AbortSignal): Promise<void> {
    const needs: Feature[] = [];
    if (goal.firmware?.length) needs.push("firmware");
    const changesHardware = goal.bios ?? goal.firmware?.[0] ?? goal.steps?.[0];
    if (goal.state === "adopted" && goal.allowReboot && changesHardware) needs.push("servicing");
    if (needs.length > 0) await this.client.session.require(needs, signal);
  }

  #find(ident: string, signal = new AbortController().signal): Promise<Node | null> {
    return this.#site.provisioner.observe(ident, "node", signal);
  }

  async #get(ident: string, signal?: AbortSignal): Promise<Node> {
    const node = await this.#find(ident, signal);
    if (!node) throw new IronicError(`Ironic has no node ${JSON.stringify(ident)}.`);
    return node;
  }

  #configure(start: Observation, goal: NodeGoal, options: RunOptions): Promise<Node> {
    return this.#site.turns.attending(start.node.uuid, () => this.#reach(start, goal, options));
  }

  async #reach(start: Observation, goal: NodeGoal | DeployGoal, options: RunOptions): Promise<Node> {
    // Only the goals that remove something end without a node.
    return (await converge(this.#site, start, goal, options)) as Node;
  }

  async #claiming<T>(node: Node, change: () => Promise<T>): Promise<T> {
    this.#claimed.add(node.uuid);
    return change().finally(() => this.#claimed.delete(node.uuid));
  }

  /** Takes back what a deployment wrote, if Ironic refused to start it. */
  async #withdraw(uuid: string, id: string, signal?: AbortSignal): Promise<void> {
    const node = await this.#get(uuid, signal);
    if (isIn(node, "available"))
      await converge(this.#site, { node }, { kind: "undeploy", id, effects: [] }, { signal });
  }
}
