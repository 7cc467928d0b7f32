import type { Step } from "../../../step";
import { blocked, currentStep, failed, type Failure, hasInstance, isIn, refused, visibleError } from "../../model";
import { type Action, type TransitionWrite, verb, WAIT } from "../action";
import { sent, standing } from "../attempts";
import { stepName } from "../contract/effects";
import type { RemoveGoal, Situation } from "../goal";
import { enterMaintenance, leaveMaintenance } from "./maintenance";
import { stopAgentBeforeRemoval } from "./power";

// Removing a node's record. No disk is touched unless the goal says so, and only a machine that runs the agent is
// powered off.

type Removal = (situation: Situation<RemoveGoal>) => Action;

/** Puts the checks that hold in every state before a state's own handler. */
export const removing =
  (handler: Removal): Removal =>
  (situation) =>
    refusalToRemove(situation) ??
    eraseBeforeRemoval(situation) ??
    stopAgentBeforeRemoval(situation) ??
    handler(situation);

function refusalToRemove({ node, goal }: Situation<RemoveGoal>): Failure | undefined {
  if (node.protected) return blocked("protected", "is protected", 'Clear "protected" first, if it really should go.');
  if (goal.mode === "detach") return undefined;

  const orDetach = "or detach the node to forget it and leave the machine as it is";
  if (hasInstance(node)) return blocked("deployed", "is deployed", `Undeploy it first, ${orDetach}.`, "mode");
  if (!node.instance_uuid) return undefined;
  return refused(`is reserved for ${node.instance_uuid}`, `Delete that allocation first, ${orDetach}.`, "mode");
}

/** A step that cannot be aborted, such as a firmware write, finishes first. */
export const abortWork: Removal = ({ attempts }) => (sent(attempts, "abort") ? WAIT : verb("abort"));

/** Ironic deletes a node that is in use only once it is in maintenance. */
export const detach: Removal = ({ node }) => (node.maintenance ? { kind: "delete" } : enterMaintenance);

export const deleteRecord: Removal = (situation) =>
  situation.node.instance_uuid ? detach(situation) : { kind: "delete" };

export const manageBeforeDeleting: Removal = (situation) =>
  situation.node.instance_uuid || situation.node.maintenance ? detach(situation) : verb("manage");

// Erasing a node's disks before its record goes. Once an erase is over, nothing on the node tells it from any other
// cleaning. So one counts only if this run has started it or has seen it running, and has then seen it succeed.

type Extent = NonNullable<RemoveGoal["erase"]>;

const STEPS: Record<Extent, Step> = {
  full: { interface: "deploy", step: "erase_devices" },
  metadata: { interface: "deploy", step: "erase_devices_metadata" },
};

export function eraseDisks(extent: Extent): TransitionWrite {
  return { kind: "transition", transition: { target: "clean", clean_steps: [STEPS[extent]] } };
}

const RECORD_STAYS = "Its disks may still hold data, so its record stays.";

/** The next step of the erase that the goal asks for. Nothing, once it has been seen. */
export function eraseBeforeRemoval({ node, goal, attempts }: Situation<RemoveGoal>): Action | undefined {
  if (!goal.erase || goal.mode === "detach") return undefined;
  const last = standing(attempts).findLast(({ kind }) => kind === "transition" || kind === "see-erase");
  const isOurs = last?.kind === "transition" && last.transition.target === "clean";
  const isSeen = isOurs || last?.kind === "see-erase";

  // A full erase takes hours, so the one that an interrupted run has left running is not aborted.
  if (isIn(node, "clean wait")) {
    return !isSeen && currentStep(node) === stepName(STEPS[goal.erase]) ? { kind: "see-erase" } : WAIT;
  }
  if (isIn(node, "inspect wait")) return undefined;
  if (!isIn(node, "manageable")) return leaveMaintenance(node) ?? verb("manage");

  const succeeded = !visibleError(node) && !node.fault;
  if (isSeen && succeeded) return undefined;
  if (isOurs) return failed("failed cleaning", `${RECORD_STAYS} Fix the cause and try again.`);
  return leaveMaintenance(node) ?? { ...eraseDisks(goal.erase), advice: [RECORD_STAYS] };
}
