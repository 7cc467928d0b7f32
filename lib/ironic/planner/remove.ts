import { isDeployed, isIn, isSettled, type Node, refuse } from "../model";
import { type Action, type Attempts, sent, verb } from "./action";
import type { RemoveGoal } from "./goal";
import { enterMaintenance } from "./maintenance";

/** Removes the node's record. No disk and no power switch is touched. */
export function nextForRemove(node: Node, goal: RemoveGoal, attempts: Attempts): Action {
  if (node.protected) return refuse("is protected", 'Clear "protected" first, if it really should go.');
  if (goal.mode === "delete") {
    const detach = "or detach the node to forget it and leave the machine as it is";
    if (isDeployed(node) && !isIn(node, "adopt failed")) return refuse("is deployed", `Undeploy it first, ${detach}.`);
    // Ironic drops the allocation a moment after it has begun to undeploy.
    if (node.instance_uuid && !isIn(node, "deleting")) {
      return refuse(`is reserved for ${node.instance_uuid}`, `Delete that allocation first, ${detach}.`);
    }
  }
  // A step that cannot be aborted, such as a firmware write, finishes first.
  if (isIn(node, "clean wait", "inspect wait") && !node.reservation && !sent(attempts, "abort")) return verb("abort");
  if (!isSettled(node)) return { kind: "wait" };
  if (node.maintenance) return { kind: "delete" };
  // Ironic deletes a node that is in use only once it is in maintenance.
  if (node.instance_uuid || (isDeployed(node) && !isIn(node, "adopt failed"))) return enterMaintenance;
  return isIn(node, "enroll", "manageable", "adopt failed") ? { kind: "delete" } : verb("manage");
}
