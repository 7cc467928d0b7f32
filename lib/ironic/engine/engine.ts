import type { Feature } from "../api";
import { abilitiesFor, type Ability, requireAbilities } from "../backend";
import { type Deployment, isIn, leavesPool, NameTakenError, type Node } from "../model";
import {
  type DeployGoalOptions,
  type DetachGoal,
  type NodeGoal,
  type Owner,
  type RemoveGoal,
  type Standing,
  stateAfterRestoring,
  type UndeployGoal,
  type UnrescueGoal,
} from "../planner";
import { converge, type ConvergeOptions } from "./converge";
import { Deployments } from "./deployment/deployments";
import { enrolNode, isBeingCreated, type LostNode, type Start } from "./node/enrol";
import { takeExistingNode } from "./node/existing-node";
import { inTime, NEVER_ABORTED, type RunOptions } from "./options";
import { Previewer } from "./previewer";
import type { Turn } from "./rollout/turns";
import { Site } from "./site";

/** Takes nodes to their goals on one Ironic. Every call starts from a live read, and resumes what a crash left. */
export class Engine extends Site {
  readonly previewer = new Previewer(this);
  readonly #deployments = new Deployments(this);
  /** The nodes being enrolled now. A claim cannot tell two equal requests apart; this can. */
  readonly #enrolling = new Set<string>();

  /** Creates a node, or finds the one that an interrupted run created, and takes it to the goal. */
  async enrol(goal: NodeGoal, options: ConvergeOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    const began = options.began ?? this.clock.now();
    const start = await inTime(this.clock, "The node", options, (signal) =>
      enrolNode(this, goal, { ...options, signal }),
    );
    const { node } = start.observation;
    if (this.#enrolling.has(node.uuid)) throw new NameTakenError("node", node);
    this.#enrolling.add(node.uuid);
    return this.#configure(start, { ...options, began }).finally(() => this.#enrolling.delete(node.uuid));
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
    const begun = await this.find(lost.uuid, options.signal);
    const start = begun
      ? { observation: { node: begun }, goal: first }
      : await inTime(this.clock, "The node", options, (signal) => enrolNode(this, first, { signal }, lost));
    const node = await this.#configure(start, options);
    if (first.state === "enroll") return node;
    const state = stateAfterRestoring(node, { was: lost.provision_state, goal: wanted });
    return this.#configure({ observation: { node }, goal: { ...goal, previous: settings, state } }, options);
  }

  /** Enrols the node of this name, unless it is there already. One whose enrolment has finished is never erased. */
  async ensure(name: string, goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    const rest = { ...options, began: this.clock.now() };
    for (;;) {
      const existing = await inTime(this.clock, "The node", options, (signal) =>
        takeExistingNode(this, name, goal, { ...options, signal }),
      );
      if (existing) return this.#configure(existing, rest);
      try {
        return await this.enrol(goal, rest);
      } catch (error) {
        // Another run has created the node since the look.
        if (!(error instanceof NameTakenError) || !(await this.find(name, options.signal))) throw error;
      }
    }
  }

  /**
   * The part of an enrolment that no disk feels: the node's record, and Ironic's own try of its BMC. `ensure` does the
   * rest. A node that has got further is left as it is.
   */
  async introduce(name: string, { settings, overwrite }: NodeGoal, options: RunOptions = {}): Promise<void> {
    const node = await this.find(name, options.signal);
    if (node && !(isBeingCreated(node) && isIn(node, "enroll", "verifying"))) return;
    const goal: NodeGoal = {
      kind: "node",
      settings,
      overwrite,
      state: "manageable",
      staysUnfinished: true,
      effects: [],
    };
    this.runs.gaveUp(await this.ensure(name, goal, options));
  }

  /** `ident` is a node's UUID or name, here and below. */
  async configure(ident: string, goal: NodeGoal, options: RunOptions = {}): Promise<Node> {
    await this.#requireFeatures(goal, options.signal);
    return this.#configure({ observation: { node: await this.get(ident, options.signal) }, goal }, options);
  }

  async deploy(ident: string, deployment: Deployment, how: DeployGoalOptions, options: RunOptions = {}): Promise<Node> {
    if (deployment.deploy_steps?.length) this.requireAbilities(["deploy steps"]);
    if (deployment.vifs) this.requireAbilities(["VIFs"]);
    return this.#deployments.deploy(await this.get(ident, options.signal), deployment, how, options);
  }

  /** Returns the node as it is left, or null if there is none. */
  async undeploy(ident: string, goal: UndeployGoal, options: RunOptions = {}, installed?: Deployment) {
    const node = await this.find(ident, options.signal);
    return node && this.#deployments.undeploy(node, goal, options, installed);
  }

  async detach(ident: string, owner: Owner, from: DetachGoal["from"], options: RunOptions = {}): Promise<void> {
    const node = await this.find(ident, options.signal);
    if (node) await converge(this, { node }, { kind: "detach", owner, from, effects: [] }, options);
  }

  /** For a goal that needs no turn, and nothing but the node: a release, or the end of a rescue by hand. */
  async mend(ident: string, goal: UndeployGoal | UnrescueGoal, options: RunOptions = {}): Promise<Node | null> {
    return converge(this, { node: await this.get(ident, options.signal) }, goal, options);
  }

  /** Returns whether there was such a node. */
  async remove(ident: string, goal: RemoveGoal, options: RunOptions = {}): Promise<boolean> {
    const node = await this.find(ident, options.signal);
    if (!node) return false;
    await converge(this, { node }, goal, options);
    if (goal.mode === "delete") this.machines.release(node);
    return true;
  }

  /** How each member of a node's rollout group stands now. */
  async groupOf(ident: string, signal?: AbortSignal): Promise<Standing[]> {
    return this.turns.queueOf(await this.get(ident, signal)).watch.recent(signal);
  }

  /** Throws if a back end lacks any of these. Ironic has them all. */
  requireAbilities(abilities: readonly Ability[]): void {
    if (this.backend) requireAbilities(this.backend, abilities);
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
    const maySkip = !leavesPool(node) || (await this.permissions.maySet(node, { automated_clean: false }, signal));
    return this.onRelease({ ...goal, cannotSkipCleaning: !maySkip }, signal);
  }

  #configure({ observation, goal }: Start, options: ConvergeOptions): Promise<Node> {
    const { node } = observation;
    // Only the goals that remove something end without a node.
    const change = async (turn: Turn) => {
      const allowed = await this.#withinPolicy(node, goal, options.signal);
      return converge(this, observation, allowed, { ...options, turn }) as Promise<Node>;
    };
    return this.turns.during(node, options.signal, change).finally(() => this.bmcs.done(node.uuid));
  }
}
