import { hasPowerFailure, isAbandoned } from "../records/failover";
import type { Node } from "../wire/replies";

/** Marks maintenance that we set for the length of one change. A later run that finds it lifts it. */
export const BRIEF_MAINTENANCE = "terraform-provider-ironic is changing this node";

export function inBriefMaintenance(node: Pick<Node, "maintenance" | "maintenance_reason">): boolean {
  return node.maintenance && node.maintenance_reason === BRIEF_MAINTENANCE;
}

/** Maintenance that a person asked for. A failed step fills `fault`; a person does not. */
export function inManualMaintenance(node: Pick<Node, "maintenance" | "maintenance_reason" | "fault">): boolean {
  return node.maintenance && !node.fault && !inBriefMaintenance(node);
}

/** Whether it is a maintenance that a node's settings may end. That of a dead machine keeps it out of use. */
export function showsMaintenance(node: Node): boolean {
  return node.maintenance && !inBriefMaintenance(node) && !hasPowerFailure(node) && !isAbandoned(node);
}
