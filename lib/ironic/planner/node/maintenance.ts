import { matches } from "../../../json";
import {
  blocked,
  BRIEF_MAINTENANCE,
  type Failure,
  inBriefMaintenance,
  inManualMaintenance,
  isIn,
  isSettled,
  type Node,
  showsMaintenance,
} from "../../model";
import { type Action, DONE, WAIT, type Write } from "../action";
import { attempted } from "../attempts";
import type { NodeGoal, PartGoal, Situation } from "../goal";

export const enterMaintenance: Write = { kind: "set-maintenance", reason: BRIEF_MAINTENANCE };
const clearMaintenance: Write = { kind: "clear-maintenance" };

/** What must come before a change to one of the node's interfaces, if anything. */
export function maintenanceForInterface(node: Node): Write | undefined {
  return isIn(node, "available") ? undefined : maintenanceForPart(node);
}

/** What must come before a restricted change to a port, a port group or an allocation, if anything. */
export function maintenanceForPart(node: Node): Write | undefined {
  return node.maintenance || isIn(node, "enroll", "manageable") ? undefined : enterMaintenance;
}

export function leaveBriefMaintenance(node: Node): Write | undefined {
  return inBriefMaintenance(node) ? clearMaintenance : undefined;
}

/** Takes the node out of maintenance, if its settings say so. */
export function liftMaintenance(node: Node, { settings, previous }: NodeGoal): Write | undefined {
  const wanted = settings?.maintenance ?? (previous?.maintenance ? false : undefined);
  return wanted === false && showsMaintenance(node) ? clearMaintenance : undefined;
}

/** Ironic does no work on a node in maintenance. A failed step's is lifted, and a person's is respected. */
export function leaveMaintenance(node: Node, goal?: NodeGoal): Write | Failure | undefined {
  if (!node.maintenance) return undefined;
  if (!inManualMaintenance(node) || (goal && liftMaintenance(node, goal))) return clearMaintenance;
  const reason = node.maintenance_reason ? ` (${node.maintenance_reason})` : "";
  return blocked(
    "maintenance",
    `was put in maintenance${reason}`,
    "Take it out of maintenance, as maintenance = false on its node does. Then try again.",
  );
}

/** Puts the node in maintenance, if its settings say so. */
export function keepInMaintenance(node: Node, { settings, previous }: NodeGoal): Write | undefined {
  if (!settings?.maintenance) return undefined;
  const reason = settings.maintenance_reason || null;
  const ownsReason = reason !== null || Boolean(previous?.maintenance_reason);
  const same = node.maintenance && (!ownsReason || matches(reason, node.maintenance_reason));
  return same ? undefined : { kind: "set-maintenance", reason };
}

/** Waits until Ironic has stopped working on the node, and then changes the part, in brief maintenance if need be. */
export function nextForPart({ node, goal, attempts }: Situation<PartGoal>): Action {
  if (goal.abandoned || attempted(attempts, "change-part")) return leaveBriefMaintenance(node) ?? DONE;
  if (!isSettled(node)) return WAIT;
  return (goal.restricted ? maintenanceForPart(node) : undefined) ?? { kind: "change-part" };
}
