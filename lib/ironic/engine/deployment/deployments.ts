import { type Feature, transitionFeatures } from "../../api";
import {
  bootsLive,
  type Deployment,
  hasStarted,
  heldAllocation,
  IronicError,
  isBeingLeft,
  isDeployed,
  isHalfDeployed,
  isOverwritten,
  isSettled,
  MEMBER,
  type Node,
  readClaim,
} from "../../model";
import {
  type DeployGoal,
  deployGoal,
  type DeployGoalOptions,
  type UndeployGoal,
  type Undeploying,
} from "../../planner";
import { converge } from "../converge";
import { inTime, NEVER_ABORTED, type RunOptions } from "../options";
import type { Turn } from "../rollout/turns";
import type { Site } from "../site";

/** Taking back what a refused change wrote is one patch, and must not keep the caller waiting for the error. */
const TAKE_BACK_SECONDS = 5;

/** Installs and removes systems. The planner decides each write; this adds what lies between and after its runs. */
export class Deployments {
  /** The nodes being deployed now. A claim cannot tell two equal requests apart; this can. */
  readonly #busy = new Set<string>();

  constructor(private readonly site: Site) {}

  async deploy(node: Node, deployment: Deployment, how: DeployGoalOptions, options: RunOptions): Promise<Node> {
    const caller = this.site.runs.unsavedIds.caller?.();
    const asked = this.#resuming(node, { ...deployGoal(node.uuid, deployment, how), caller });
    const goal = { ...asked, ...(asked.install === "reinstall" && (await this.#beforeUndeploy(node, true, options))) };
    if (goal.install !== "never") await this.site.client.session.require(featuresOf(goal), options.signal);
    if (this.#busy.has(node.uuid)) throw new IronicError(`Node ${node.name ?? node.uuid} is being deployed twice.`);
    this.#busy.add(node.uuid);
    try {
      // Only the goals that remove something end without a node.
      const install = (turn: Turn) => converge(this.site, { node }, goal, { ...options, turn }) as Promise<Node>;
      return await this.site.turns.during(node, options.signal, install);
    } catch (error) {
      const staysMember = goal.install !== "once" || MEMBER.read(node) !== undefined;
      await this.#takeBack(node.uuid, { owner: goal.owner, staysMember }, how.previous, options.signal);
      throw error;
    } finally {
      this.#busy.delete(node.uuid);
    }
  }

  /** The node's allocation stays. `installed` is the system that the node keeps if its successor is refused. */
  async undeploy(node: Node, asked: UndeployGoal, options: RunOptions, installed?: Deployment): Promise<Node | null> {
    const goal = { ...asked, ...(await this.#beforeUndeploy(node, asked.staysMember === true, options)) };
    const undeploy = (turn?: Turn) => converge(this.site, { node }, goal, { ...options, turn });
    try {
      // A node that has been deleted meanwhile has no ticket left either.
      const inTurn = async (turn: Turn) => (await undeploy(turn)) ?? { ...node, extra: {} };
      const idle = await (goal.turn ? this.site.turns.during(node, options.signal, inTurn) : undeploy());
      this.site.turns.slowStart.forget(node);
      return idle;
    } catch (error) {
      if (goal.successor) await this.#takeBack(node.uuid, goal, installed, options.signal);
      throw error;
    }
  }

  /** A first deployment carries on under the claim that a dead run of the same caller has left. A finished system stays as it is. */
  #resuming(node: Node, goal: DeployGoal): DeployGoal {
    if (goal.install !== "once") return goal;
    const { unsavedIds } = this.site.runs;
    const claim = readClaim(node);
    const isFinished = isDeployed(node) && !isOverwritten(node) && !isHalfDeployed(node);
    // A replacement forgets a dead system before its host has moved, and the machine may come back.
    const isOwn =
      claim && (unsavedIds.has(claim.id) || (isBeingLeft(node) && (claim.caller ?? goal.caller) === goal.caller));
    const resumes = isOwn && (isHalfDeployed(node) || isFinished);
    const owner = resumes ? { id: claim.id } : goal.owner;
    unsavedIds.begin(owner.id);
    return { ...goal, owner, install: resumes && isFinished ? "never" : "once" };
  }

  async #beforeUndeploy(node: Node, comesBack: boolean, { signal = NEVER_ABORTED }: RunOptions): Promise<Undeploying> {
    const { allocations, session } = this.site.client;
    // Only a backfill can have made an allocation without a class, and only another backfill could bring it back.
    const uuid = node.resource_class && node.allocation_uuid;
    const allocation = uuid ? await allocations.find(uuid, { signal }) : undefined;
    return {
      allocation: allocation && heldAllocation(allocation),
      mayRetire: comesBack && Boolean(node.resource_class) && (await this.#mayRetire(node, signal)),
      cannotSkipCleaning: bootsLive(node.instance_info) && (await session.isRestricted(signal)),
    };
  }

  async #mayRetire(node: Node, signal: AbortSignal): Promise<boolean> {
    if (this.site.backend || !(await this.site.client.session.supports("retired", signal))) return false;
    return this.site.permissions.maySet(node, { retired: true, automated_clean: false }, signal);
  }

  /** Takes back what was announced for an installation that never started. A later run does it if this one cannot. */
  async #takeBack(
    uuid: string,
    { owner: { id }, staysMember }: Pick<UndeployGoal, "owner" | "staysMember">,
    previous: Deployment | undefined,
    outer?: AbortSignal,
  ): Promise<void> {
    const takeBack = async (signal: AbortSignal) => {
      const node = await this.site.find(uuid, signal);
      const claim = node && readClaim(node);
      if (!node || claim?.id !== id || !isSettled(node)) return;
      if (!isDeployed(node)) {
        await converge(this.site, { node }, { kind: "undeploy", owner: { id }, staysMember, effects: [] }, { signal });
      } else if (previous && !hasStarted(claim, node)) {
        const goal = deployGoal(uuid, previous, { owner: { id }, install: "never", effects: [] });
        await converge(this.site, { node }, { ...goal, member: undefined }, { signal });
      }
    };
    const limits = { signal: outer, timeoutSeconds: TAKE_BACK_SECONDS };
    await inTime(this.site.clock, "The node", limits, takeBack).catch(() => undefined);
  }
}

/** What a server must have to take this deployment. */
export function featuresOf({ configDrive, deploySteps }: DeployGoal): Feature[] {
  return transitionFeatures({ target: "active", configdrive: configDrive, deploy_steps: deploySteps });
}
