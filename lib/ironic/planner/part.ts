import { isSettled } from "../model";
import { type Action, DONE, WAIT } from "./action";
import { attempted } from "./attempts";
import type { PartGoal, Situation } from "./goal";
import { leaveBriefMaintenance, maintenanceForPart } from "./maintenance";

/** Waits until Ironic has stopped working on the node, and then changes the part, in brief maintenance if need be. */
export function nextForPart({ node, goal, attempts }: Situation<PartGoal>): Action {
  if (goal.abandoned || attempted(attempts, "change-part")) return leaveBriefMaintenance(node) ?? DONE;
  if (!isSettled(node)) return WAIT;
  return (goal.restricted ? maintenanceForPart(node) : undefined) ?? { kind: "change-part" };
}
