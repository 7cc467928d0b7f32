import { blocked, hasInstance, refused, type Failure } from "../../model";
import { verb, WAIT, type Action } from "../action";
import { sent } from "../attempts";
import type { RemoveGoal, Situation } from "../goal";
import { eraseBeforeRemoval } from "./erase";
import { enterMaintenance } from "./maintenance";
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
