import {
  awaitsFencing,
  DRAIN,
  failed,
  FAILOVER,
  type FailoverCause,
  groupOf,
  hasFailedFirstDeployment,
  hasPowerFailure,
  holdOn,
  holdsSystem,
  isAbandoned,
  isBeingLeft,
  isDeployed,
  isGivenUp,
  MEMBER,
  type Node,
  nodeCommand,
  type PatchOp,
  type ProbeProblem,
  readClaim,
  refused,
  visibleError,
} from "../../model";
import { type Action, DONE, patchOf, setField } from "../action";
import { attempted } from "../attempts";
import { FOREIGN, isDeployedUnder } from "../deployment/ownership";
import { nextVifAction } from "../deployment/vifs";
import type { DepartGoal, DeployGoal, Situation, UndeployGoal } from "../goal";
import { leavingOps } from "../rollout/membership";
import { PEER_FIELDS } from "../rollout/peers";
import { undeployClosingOps } from "./hold";

// When a host leaves its machine, and all that is then done to that machine.

/** Why a host should leave its node. One with an `obstacle` stays all the same, and so does a `doubtful` one. */
export interface FailoverVerdict {
  cause: FailoverCause | "doubtful";
  obstacle?: string | undefined;
}

/** What the probes have answered, as far as they have been asked. Null is a pass. */
export interface Answers {
  own?: ProbeProblem | null;
  witnesses?: (ProbeProblem | null)[];
}

/** The one rule for "dead". Returns whom to ask while that is open, and nothing for a host that should stay. */
export function judgeFailover(node: Node, { own, witnesses }: Answers): FailoverVerdict | keyof Answers | undefined {
  if (isGivenUp(node)) return { cause: "dead" };
  const hasFailed = hasFailedFirstDeployment(node);
  if (!hasPowerFailure(node)) return hasFailed ? { cause: "failed" } : undefined;
  // No system runs there that could be alive.
  if (hasFailed || !holdsSystem(node)) return { cause: "dead" };
  if (!MEMBER.read(node)?.probe) {
    return {
      cause: "doubtful",
      obstacle: "Without a ready block on its deployment, nothing tells whether it still runs.",
    };
  }
  if (own === undefined) return "own";
  if (!own?.isSilence) return undefined;

  if (!witnesses) return "witnesses";
  const silent = witnesses.filter((answer) => answer?.isSilence).length;
  if (silent === 0 || silent < witnesses.length / 2) return { cause: "dead" };
  const obstacle = `Its probe gets no answer, but nor do ${silent} of the ${witnesses.length} other hosts, so the fault may be in the network.`;
  return { cause: "doubtful", obstacle };
}

export const WITNESS_FIELDS = { ...PEER_FIELDS, resource_class: true, provision_updated_at: true } as const;
type Witness = Pick<Node, keyof typeof WITNESS_FIELDS>;

/** The other hosts of the node's group that have a probe, or else those of its class. */
export function witnessesOf(node: Node, all: readonly Witness[]): Witness[] {
  const others = all.filter((other) => other.uuid !== node.uuid && MEMBER.read(other)?.probe && !isAbandoned(other));
  const members = groupOf(node) === undefined ? [] : others.filter((other) => groupOf(other) === groupOf(node));
  return members.length > 0 ? members : others.filter((other) => other.resource_class === node.resource_class);
}

const REASONS: Readonly<Record<FailoverCause, string>> = {
  dead: "Failover: this node was dead, and its host now runs on another. Keep it off until it has been undeployed.",
  failed: "Failover: a first deployment failed on this node, and its host has moved to another.",
};

export const RECOVERED = refused("is no longer dead", "Its host has not been moved. Make a new plan.");
const IN_USE = refused("is no longer in a failed deployment", "Its host has not been moved. Make a new plan.");

export function depart({ node, goal: { allocation, system, cause } }: Situation<DepartGoal>): Action {
  const holder = node.instance_uuid ?? holdOn(node)?.allocation?.uuid;
  const hasLeft = cause === "dead" && isAbandoned(node);
  if (holder !== allocation && !hasLeft && !isDeployedUnder(allocation, system, node)) return FOREIGN;
  if (!cause || isGivenUp(node)) return DONE;
  if (cause === "failed") {
    if (isDeployed(node) && !hasFailedFirstDeployment(node)) return IN_USE;
    // The node is available again by now, and another host would take it as soon as it is let go.
    return node.maintenance_reason === REASONS.failed ? DONE : { kind: "set-maintenance", reason: REASONS.failed };
  }
  if (!hasPowerFailure(node)) return RECOVERED;
  // Once the allocation has let go, the record makes the node count as abandoned.
  const isOnRecord = isBeingLeft(node) || isAbandoned(node);
  const record = FAILOVER.op({ phase: "abandoned", allocation, since: node.provision_updated_at });
  return patchOf(isOnRecord ? [] : [record, ...undeployClosingOps(node)]) ?? DONE;
}

/** The patch for a node that has come back before its host had left. */
export function stayingOps(node: Node): PatchOp[] {
  return isBeingLeft(node) && !hasPowerFailure(node) ? [FAILOVER.op(undefined)] : [];
}

/** The patch by which a spare takes a dead node's place in its group, so that the host counts as down all the while. */
export function inheritingOps(spare: Node, dead: Node): PatchOp[] {
  const member = MEMBER.read(dead);
  if (!member || !awaitsFencing(dead) || isDeployed(spare)) return [];
  return [...MEMBER.ops(spare, member), ...DRAIN.ops(spare, DRAIN.read(spare) ?? DRAIN.read(dead))];
}

/** A power check that was under way may set the fault again, in the moment that the node is out of maintenance. */
const MOST_CLEARINGS = 4;

export function fence(situation: Situation): Action {
  const { node, attempts } = situation;
  if (!awaitsFencing(node)) return DONE;
  // No deployment follows a node without a system, to take the VIFs that its spare needs.
  const leaving =
    patchOf(leavingOps(node)) ?? nextVifAction(situation, isGivenUp(node) ? readClaim(node)?.hasVifs && [] : undefined);
  if (leaving) return leaving;

  // Ironic ends the maintenance for a power failure once the BMC answers. Only leaving maintenance clears that fault.
  const clearings = attempts.filter(({ kind }) => kind === "clear-maintenance").length;
  if (node.fault && clearings < MOST_CLEARINGS) return { kind: "clear-maintenance" };
  if (node.maintenance_reason !== REASONS.dead) return { kind: "set-maintenance", reason: REASONS.dead };

  // What Ironic holds of the power is from before it lost the BMC, so it is always asked for.
  if (holdsSystem(node) && !attempted(attempts, "power")) return { kind: "power", target: "power off" };
  const isOff = !holdsSystem(node) || (node.power_state === "power off" && !visibleError(node));
  if (!isOff) return failed("could not be powered off", "Check its BMC, then try again.");
  return { kind: "patch", ops: [setField(`${FAILOVER.path}/fenced`, true)] };
}

export const ABANDONED = refused(
  "was left by a failover",
  `It was not touched. Once it is repaired, ${nodeCommand("release")} erases it and returns it to the pool.`,
);

/** What comes before a system is erased, so that a dead machine never is. Its BMC may be back before Ironic notices. */
export function unlessDead({ node, goal, attempts }: Situation<DeployGoal | UndeployGoal>): Action | undefined {
  if (isAbandoned(node) && goal.owner.also !== "any system") return ABANDONED;
  return hasPowerFailure(node) && !attempted(attempts, "ask-bmc") ? { kind: "ask-bmc" } : undefined;
}
