import { type Feature, type IronicClient, transitionFeatures } from "../api";
import {
  type Deployment,
  hasStarted,
  IronicError,
  isDeployed,
  isHalfDeployed,
  isSettled,
  type Node,
  readClaim,
  readMember,
} from "../model";
import { deployGoal, type DeployGoal, type DeployGoalOptions, type UndeployGoal } from "../planner";
import type { Allocations } from "./allocation/allocations";
import { converge, type ConvergeOptions, type Site } from "./converge";
import { inTime, NEVER_ABORTED, type RunOptions } from "./options";
import type { Turn } from "./rollout/turns";

/** Taking back what a refused change wrote is one patch, and must not keep the caller waiting for the error. */
const TAKE_BACK_SECONDS = 5;

/** Installs and removes systems. The planner decides each write; this adds what lies between and after its runs. */
export class Deployments {
  /** The nodes being deployed now. A claim cannot tell two equal requests apart; this can. */
  readonly #busy = new Set<string>();

  constructor(
    private readonly client: IronicClient,
    private readonly site: Site,
    private readonly allocations: Allocations,
  ) {}

  async deploy(node: Node, deployment: Deployment, how: DeployGoalOptions, options: RunOptions): Promise<Node> {
    const caller = this.site.resumption.leftovers.caller?.();
    const goal = this.#resuming(node, { ...deployGoal(node.uuid, deployment, how), caller });
    if (goal.install !== "never") await this.client.session.require(featuresOf(goal), options.signal);
    if (this.#busy.has(node.uuid)) throw new IronicError(`Node ${node.name ?? node.uuid} is being deployed twice.`);
    this.#busy.add(node.uuid);
    try {
      return await this.site.turns.during(node, options.signal, (turn) =>
        this.#install(node, goal, { ...options, turn }),
      );
    } catch (error) {
      const staysMember = goal.install !== "once" || readMember(node) !== undefined;
      await this.#takeBack(node.uuid, { owner: goal.owner, staysMember }, how.previous, options.signal);
      throw error;
    } finally {
      this.#busy.delete(node.uuid);
    }
  }

  /** The node's allocation stays. `installed` is the system that the node keeps if its successor is refused. */
  async undeploy(node: Node, goal: UndeployGoal, options: RunOptions, installed?: Deployment): Promise<Node | null> {
    const undeploy = (turn?: Turn) =>
      this.allocations.keeping(node, () => converge(this.site, { node }, goal, { ...options, turn }), options.signal);
    try {
      // A node that has been deleted meanwhile has no ticket left either.
      const inTurn = async (turn: Turn) => (await undeploy(turn)) ?? { ...node, extra: {} };
      const idle = await (goal.takesTurn ? this.site.turns.during(node, options.signal, inTurn) : undeploy());
      this.site.turns.slowStart.forget(node);
      return idle;
    } catch (error) {
      if (goal.successor) await this.#takeBack(node.uuid, goal, installed, options.signal);
      throw error;
    }
  }

  /** A first deployment carries on under the claim that a dead run of the same caller has left. */
  #resuming(node: Node, goal: DeployGoal): DeployGoal {
    if (goal.install !== "once") return goal;
    const { leftovers } = this.site.resumption;
    const claim = readClaim(node);
    const finishedUnsaved = claim?.phase === "ready" && claim.fingerprint === goal.fingerprint;
    const resumes = claim && leftovers.has(claim.id) && (isHalfDeployed(node) || finishedUnsaved);
    const owner = resumes ? { id: claim.id } : goal.owner;
    leftovers.begin(owner.id);
    return { ...goal, owner };
  }

  #install(node: Node, goal: DeployGoal, options: ConvergeOptions): Promise<Node> {
    if (goal.install === "reinstall") return this.#reinstall(node, goal, options);
    // Only the goals that remove something end without a node.
    return converge(this.site, { node }, goal, options) as Promise<Node>;
  }

  async #reinstall(node: Node, goal: DeployGoal, options: ConvergeOptions): Promise<Node> {
    const began = this.site.clock.now();
    const undeploy = () => converge(this.site, { node }, { ...goal, untilUndeployed: true }, options);
    const idle = (await this.allocations.keeping(node, undeploy, options.signal)) as Node;
    // Putting the allocation back has changed the node. From here on a second attempt needs no second undeploy.
    const current = (await this.site.provisioner.observe(node.uuid, "node", options.signal ?? NEVER_ABORTED)) ?? idle;
    return (await converge(
      this.site,
      { node: current },
      { ...goal, install: "rebuild" },
      { ...options, began: options.turn?.takenAt ?? began },
    )) as Node;
  }

  /** Takes back what was announced for an installation that never started. A later run does it if this one cannot. */
  async #takeBack(
    uuid: string,
    { owner: { id }, staysMember }: Pick<UndeployGoal, "owner" | "staysMember">,
    previous: Deployment | undefined,
    outer?: AbortSignal,
  ): Promise<void> {
    const takeBack = async (signal: AbortSignal) => {
      const node = await this.site.provisioner.observe(uuid, "node", signal);
      const claim = node && readClaim(node);
      if (!node || claim?.id !== id || !isSettled(node)) return;
      if (!isDeployed(node)) {
        await converge(this.site, { node }, { kind: "undeploy", owner: { id }, staysMember, effects: [] }, { signal });
      } else if (previous && !hasStarted(claim, node)) {
        const goal = deployGoal(uuid, previous, { owner: { id }, install: "never", effects: [] });
        await converge(this.site, { node }, goal, { signal });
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
