import type { Node } from "../../api/models";
import { type Failure, refuse, type Write } from "../action";
import type { NodeGoal } from "../goal";

/** Marks maintenance that we set for the length of one change. A later run that finds it lifts it. */
export const BRIEF_MAINTENANCE = "terraform-provider-ironic is changing this node";

export const enterMaintenance: Write = { kind: "set-maintenance", reason: BRIEF_MAINTENANCE };

export function inBriefMaintenance(node: Pick<Node, "maintenance" | "maintenance_reason">): boolean {
  return node.maintenance && node.maintenance_reason === BRIEF_MAINTENANCE;
}

/** Maintenance that a person asked for. A failed step fills `fault`; a person does not. */
export function inManualMaintenance(node: Pick<Node, "maintenance" | "maintenance_reason" | "fault">): boolean {
  return node.maintenance && !node.fault && !inBriefMaintenance(node);
}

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
