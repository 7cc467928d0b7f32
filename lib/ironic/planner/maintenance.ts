import { BRIEF_MAINTENANCE, type Failure, inBriefMaintenance, inManualMaintenance, type Node, refuse } from "../model";
import type { Write } from "./action";
import type { NodeGoal } from "./goal";

export const enterMaintenance: Write = { kind: "set-maintenance", reason: BRIEF_MAINTENANCE };

/** Whether the settings themselves take the node out of maintenance. */
export function liftsMaintenance(node: Node, { settings, previous }: NodeGoal): boolean {
  const wanted = settings?.maintenance ?? (previous?.maintenance ? false : undefined);
  return wanted === false && node.maintenance && !inBriefMaintenance(node);
}

/** What must happen before Ironic will work on the node: nothing, lifting a failed step's maintenance, or a person. */
export function leaveMaintenance(node: Node, goal?: NodeGoal): Write | Failure | undefined {
  if (!node.maintenance) return undefined;
  if ((goal && liftsMaintenance(node, goal)) || !inManualMaintenance(node)) return { kind: "clear-maintenance" };
  const reason = node.maintenance_reason ? ` (${node.maintenance_reason})` : "";
  return refuse(`was put in maintenance${reason}`, "Take it out of maintenance, then try again.");
}
