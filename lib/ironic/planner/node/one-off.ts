import {
  type Failure,
  hasTouchedRaid,
  isDeployed,
  isIn,
  type Journal,
  type Node,
  readJournal,
  refused,
} from "../../model";
import type { Action } from "../action";
import { attempted } from "../attempts";
import { stepName } from "../contract/effects";
import type { NodeGoal, Situation } from "../goal";

/** Why a one-off job must not start on the node as it is. Once it has started, the node's changes are its own. */
export function refusalOfOneOff({ node, goal, attempts }: Situation<NodeGoal>): Failure | undefined {
  if (!goal.oneOff || attempted(attempts, "transition", "power")) return undefined;
  const wrongKind = isDeployed(node) ? goal.oneOff.ifDeployed : goal.oneOff.ifIdle;
  if (wrongKind) return wrongKind;

  // The node would be taken out of its failure first, which is more than was asked for.
  if (isIn(node, "service failed") && !goal.steps) {
    return refused("failed its servicing", "Service it again, or revert that change.");
  }
  if (wouldFinishOtherWork(readJournal(node), goal)) {
    return refused(
      "has a change that did not finish",
      "Apply its ironic_node, or repeat the action that failed, first.",
    );
  }
  if (wouldBeCleanedUnasked(node, goal)) {
    return refused(
      "would be erased on its way back to the pool, because these credentials may not turn automated cleaning off",
      goal.runbook ? "Set allow_erase = true, or make the node manageable first." : "Make the node manageable first.",
    );
  }
  // Ironic would notice only after the steps before it have deleted the old volumes.
  const createsRaid = goal.steps?.some((step) => stepName(step) === "raid.create_configuration");
  if (createsRaid && !node.target_raid_config.logical_disks) {
    return refused("has no target RAID configuration to create", "Use the raid block of ironic_node.");
  }
  return undefined;
}

/** A cleaning or a servicing that runs the goal's own steps names their runbook, if they have one. */
export function withRunbook(action: Action, { runbook }: NodeGoal): Action {
  if (!runbook || action.kind !== "transition" || !action.purposes?.includes("steps")) return action;
  const { transition } = action;
  const hasSteps = transition.target === "clean" || transition.target === "service";
  return hasSteps ? { ...action, transition: { ...transition, runbook } } : action;
}

function wouldBeCleanedUnasked(node: Node, { cannotSkipCleaning, steps, inspect, effects }: NodeGoal): boolean {
  const leavesPool = isIn(node, "available") && (steps !== undefined || inspect !== undefined);
  const isAllowed =
    typeof effects !== "object" || effects.some(({ step, erases }) => step === "provide" && erases !== "none");
  return leavesPool && cannotSkipCleaning === true && node.automated_clean !== false && !isAllowed;
}

function wouldFinishOtherWork(journal: Journal, goal: NodeGoal): boolean {
  // A cleaning or an inspection returns the node to available by itself. A power change has no business doing that.
  const wouldProvide = goal.power !== undefined && journal.work?.wasAvailable === true;
  return journal.phase === "creating" || hasTouchedRaid(journal) || wouldProvide;
}
