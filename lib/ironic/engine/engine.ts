import { systemClock } from "../../clock";
import { type ConnectionOptions, DEFAULT_PATIENCE, type Feature, IronicClient } from "../api";
import { abilitiesFor, type Ability, type Backend, backendClient, checkedBackend, requireAbilities } from "../backend";
import { type Deployment, isIn, NameTakenError, type Node, NodeNotFoundError, readJournal } from "../model";
import {
  type DeployGoalOptions,
  type DetachGoal,
  type NodeGoal,
  type Observation,
  type Owner,
  type RemoveGoal,
  type Standing,
  stateAfterRestoring,
  type UndeployGoal,
} from "../planner";
import { PluginCalls } from "../plugin-calls";
import { Allocations } from "./allocation/allocations";
import { converge, type ConvergeOptions, type Site } from "./converge";
import { Deployments } from "./deployment/deployments";
import { BmcRegistry } from "./node/bmc-registry";
import { enrolNode, type LostNode } from "./node/enrol";
import { takeExistingNode } from "./node/existing-node";
import { Machines } from "./node/machines";
import { PartChanges } from "./node/parts";
import { Permissions } from "./node/permissions";
import { inTime, NEVER_ABORTED, type RunOptions } from "./options";
import { checker } from "./preflight";
import { Previewer } from "./previewer";
import { apiProvisioner, type Provisioner } from "./provisioner";
import { BmcReader } from "./reads/bmc-reader";
import { type UnsavedIds, Resumption } from "./resumption";
import { Retries } from "./retries";
import { type Turn, Turns } from "./rollout/turns";

export interface EngineOptions extends ConnectionOptions {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: ((standard: Provisioner, client: IronicClient) => Provisioner) | undefined;
  /** Takes Ironic's place. Of the other options, only `timeoutSeconds` and `log` then count. */
  backend?: Backend | undefined;
  /** Without it, all unfinished work may be another run's, and is resumed only after a grace. */
  unsavedIds?: UnsavedIds;
}

/** Takes nodes to their goals on one Ironic. Every call starts from a live read, and resumes what a crash left. */
export class Engine {
  readonly client: IronicClient;
  readonly parts: PartChanges;
  readonly allocations: Allocations;
  readonly previewer: Previewer;
  readonly #backend: Backend | undefined;
  readonly #site: Site;
  readonly #bmcs: BmcRegistry;
  readonly #deployments: Deployments;
  /** The nodes being enrolled now. A claim cannot tell two equal requests apart; this can. */
  readonly #enrolling = new Set<string>();

  constructor(options: EngineOptions) {
    const calls = new PluginCalls(
      "The back end",
      options.clock ?? systemClock,
      options.timeoutSeconds || DEFAULT_PATIENCE,
    );
    this.#backend = options.backend && checkedBackend(options.backend, calls);
    this.client = this.#backend ? backendClient(this.#backend, options) : new IronicClient(options);
    const { clock, patience } = this.client.session;
    const standard = apiProvisioner(this.client);
    const provisioner = options.provisioner?.(standard, this.client) ?? standard;
    const resumption = new Resumption(provisioner, this.client, options.unsavedIds);
    this.#bmcs = new BmcRegistry(this.client, resumption);
    const machines = new Machines(this.#backend ? undefined : new BmcReader(this.client, provisioner), this.#bmcs);
    this.#site = {
      machines,
      provisioner,
      clock,
      retries: new Retries(clock, patience),
      turns: new Turns(this.client, options.unsavedIds?.caller?.(), () => this.allocations.isBusy),
      resumption,
      check: checker(this.client, this.#bmcs),
      permissions: new Permissions(this.client.session),
    };
    this.parts = new PartChanges(this.client, this.#site);
    this.allocations = new Allocations(this.client, this.#site, this.parts);
    this.previewer = new Previewer(provisioner, this.client.session, machines);
    this.#deployments = new Deployments(this.client, this.#site, (node, signal) => this.#mayRetire(node, signal));
  }

  /** Creates a node, or finds the one that an interrupted run created, and takes it to the goal. */
  async enrol(goal: NodeGoal, options: ConvergeOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    const { clock } = this.#site;
    const began = options.began ?? clock.now();
    const enrol = (signal: AbortSignal) => enrolNode(this.client, this.#site, this.#bmcs, goal, signal);
    const start = await inTime(clock, "The node", options, enrol);
    const { node } = start.observation;
    if (this.#enrolling.has(node.uuid)) throw new NameTakenError("node", node);
    this.#enrolling.add(node.uuid);
    const rest = { ...options, began };
    try {
      return await this.#configure(start.observation, start.goal, rest);
    } finally {
      this.#enrolling.delete(node.uuid);
    }
  }

  /**
   * Puts back the record of a node, or finishes doing so. The goal's `state` may only be `adopted`, for a machine that
   * has no deployment to adopt it, or `enroll`, for one whose BMC is not to be asked.
   */
  async restore(lost: LostNode, wanted: NodeGoal, options: RunOptions = {}): Promise<Node> {
    const { settings } = wanted;
    // Any `overwrite` was for what the machine ran before it was first enrolled, so the goal has none.
    const goal: NodeGoal = { kind: "node", settings, restores: true, effects: [] };
    const first = { ...goal, state: wanted.state === "enroll" ? "enroll" : "manageable" } as const;
    const begun = await this.#find(lost.uuid, options.signal);
    const enrol = (signal: AbortSignal) => enrolNode(this.client, this.#site, this.#bmcs, first, signal, lost);
    const start = begun
      ? { observation: { node: begun }, goal: first }
      : await inTime(this.#site.clock, "The node", options, enrol);
    const node = await this.#configure(start.observation, start.goal, options);
    if (first.state === "enroll") return node;
    const state = stateAfterRestoring(node, { was: lost.provision_state, goal: wanted });
    return this.#configure({ node }, { ...goal, previous: settings, state }, options);
  }

  /** Enrols the node of this name, unless it is there already. One whose enrolment has finished is never erased. */
  async ensure(name: string, goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    const { clock } = this.#site;
    const rest = { ...options, began: clock.now() };
    const take = () => inTime(clock, "The node", options, (signal) => takeExistingNode(this.#site, name, goal, signal));
    for (;;) {
      const existing = await take();
      if (existing) return this.#configure(existing.observation, existing.goal, rest);
      try {
        return await this.enrol(goal, rest);
      } catch (error) {
        // Another run has created the node since the look.
        if (!(error instanceof NameTakenError) || !(await this.#find(name, options.signal))) throw error;
      }
    }
  }

  /** `ident` is a node's UUID or name, here and below. */
  async configure(ident: string, goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    return this.#configure({ node: await this.#get(ident, options.signal) }, goal, options);
  }

  async deploy(ident: string, deployment: Deployment, how: DeployGoalOptions, options: RunOptions = {}): Promise<Node> {
    if (deployment.deploy_steps?.length) this.requireAbilities(["deploy steps"]);
    if (deployment.vifs) this.requireAbilities(["VIFs"]);
    return this.#deployments.deploy(await this.#get(ident, options.signal), deployment, how, options);
  }

  /** Returns the node as it is left, or null if there is none. */
  async undeploy(
    ident: string,
    goal: UndeployGoal,
    options: RunOptions = {},
    installed?: Deployment,
  ): Promise<Node | null> {
    const node = await this.#find(ident, options.signal);
    return node && this.#deployments.undeploy(node, goal, options, installed);
  }

  async detach(ident: string, owner: Owner, from: DetachGoal["from"], options: RunOptions = {}): Promise<void> {
    const node = await this.#find(ident, options.signal);
    if (node) await converge(this.#site, { node }, { kind: "detach", owner, from, effects: [] }, options);
  }

  /** Returns whether there was such a node. */
  async remove(ident: string, goal: RemoveGoal, options: RunOptions = {}): Promise<boolean> {
    const node = await this.#find(ident, options.signal);
    if (!node) return false;
    await converge(this.#site, { node }, goal, options);
    if (goal.mode === "delete") this.#site.machines.release(node);
    return true;
  }

  /** How each member of a node's rollout group stands now. */
  async groupOf(ident: string, signal?: AbortSignal): Promise<Standing[]> {
    return this.#site.turns.standings(await this.#get(ident, signal), signal);
  }

  /** Throws if a back end lacks any of these. Ironic has them all. */
  requireAbilities(abilities: readonly Ability[]): void {
    if (this.#backend) requireAbilities(this.#backend, abilities);
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.client.session.close();
  }

  /** Refuses a goal that this server is too old for, as far as that is known before the node is. */
  async #requireFeatures(goal: NodeGoal, signal?: AbortSignal): Promise<void> {
    this.requireAbilities(abilitiesFor(goal));
    const needs: Feature[] = [];
    if (goal.firmware?.length) needs.push("firmware");
    const changesHardware = goal.bios ?? goal.firmware?.[0] ?? goal.steps?.[0];
    if (goal.state === "adopted" && goal.allowReboot && changesHardware) needs.push("servicing");
    if (needs.length > 0) await this.client.session.require(needs, signal);
  }

  /** A plan can only guess whether cleaning may be skipped. Here Ironic is asked. */
  async #withinPolicy(node: Node, goal: NodeGoal, signal = NEVER_ABORTED): Promise<NodeGoal> {
    const leavesPool = isIn(node, "available") || readJournal(node).work?.wasAvailable === true;
    const cannotSkipCleaning =
      leavesPool && !(await this.#site.permissions.maySet(node, { automated_clean: false }, signal));
    return { ...goal, cannotSkipCleaning };
  }

  async #mayRetire(node: Node, signal: AbortSignal): Promise<boolean> {
    if (this.#backend || !(await this.client.session.supports("retired", signal))) return false;
    return this.#site.permissions.maySet(node, { retired: true, automated_clean: false }, signal);
  }

  #find(ident: string, signal = NEVER_ABORTED): Promise<Node | null> {
    return this.#site.provisioner.observe(ident, "node", signal);
  }

  async #get(ident: string, signal?: AbortSignal): Promise<Node> {
    const node = await this.#find(ident, signal);
    if (!node) throw new NodeNotFoundError(ident);
    return node;
  }

  async #configure(start: Observation, goal: NodeGoal, options: ConvergeOptions): Promise<Node> {
    const { uuid } = start.node;
    // Only the goals that remove something end without a node.
    const change = async (turn: Turn) => {
      const allowed = await this.#withinPolicy(start.node, goal, options.signal);
      return converge(this.#site, start, allowed, { ...options, turn }) as Promise<Node>;
    };
    try {
      return await this.#site.turns.during(start.node, options.signal, change);
    } finally {
      this.#bmcs.done(uuid);
    }
  }
}
