import { isObject } from "../../../json";
import { ifInvalid, InvalidInputError } from "../../../problem";
import { needsMeasuring, type InventoryDisk } from "../../../raid";
import { predatesRaid, refused, type Failure, type Journal } from "../../model";
import type { Action, Observation } from "../action";
import { sent, transitions } from "../attempts";
import { inspectsInBand } from "../contract/effects";
import { recordsOf, type NodeGoal, type Situation } from "../goal";
import type { Batch } from "./hardware";

export type Read = Extract<Action, { kind: "read" }>;

/** The disks of the node's inventory, which is read first. One that is out of date proves nothing, and has none. */
export function currentDisks({ node, inventory }: Observation): InventoryDisk[] | Read {
  if (!node.inspection_finished_at || predatesRaid(node)) return [];
  if (inventory === undefined) return { kind: "read", part: "inventory" };
  const disks = inventory?.inventory.disks;
  return Array.isArray(disks) ? disks.filter(isObject) : [];
}

/** Runs a check on those disks. */
export function checkInventory(
  observation: Observation,
  field: string,
  check: (disks: InventoryDisk[]) => void,
): Failure | Read | undefined {
  const disks = currentDisks(observation);
  return Array.isArray(disks) ? checked(field, () => check(disks)).refusal : disks;
}

/** The result of a pure check of one part of the goal, or the refusal that its complaints amount to. */
export function checked<T>(field: string, check: () => T): { value: T; refusal?: never } | { refusal: Failure } {
  const refuse = ({ problems }: InvalidInputError) => {
    const advice = [...problems.map(({ message }) => message), "No disk was touched for them."].join("\n");
    return { refusal: refused(`cannot take these ${field} values`, advice, field) };
  };
  return ifInvalid(() => ({ value: check() }), refuse);
}

// When a node is inspected. That is after its cleanings, so that the inventory shows what they left, with two exceptions.

export function owesInspection({ node, goal, attempts }: Situation<NodeGoal>, { work }: Journal): boolean {
  if (!goal.inspect) return false;
  const latest = transitions(attempts).findLast(
    ({ transition, purposes }) => transition.target === "inspect" || purposes,
  );
  if (latest?.transition.target === "inspect" || latest?.keepsInventory) return false;
  if (latest?.purposes?.includes("raid") || !node.inspection_finished_at) return true;
  if (work?.inspectAfter === undefined) return goal.inspect === "again";
  return node.inspection_finished_at === work.inspectAfter;
}

/**
 * Whether an inventory from before the batch serves afterwards too, because software RAID changes no hardware.
 * Ironic restarts the agent for every inspection, so under fast track only one that comes first shares its boot.
 */
export function keepsInventory(situation: Situation<NodeGoal>, batch: Batch): boolean {
  const { goal } = situation;
  const hasOtherSteps = Boolean(goal.steps?.length) || goal.addedSteps?.some(({ before }) => before === "raid");
  const onlyBuildsArrays = goal.raid?.kind === "software" && batch.purposes.join() === "raid" && !hasOtherSteps;
  if (!goal.inspect || !onlyBuildsArrays) return false;
  const hints = recordsOf(goal).wanted.properties.root_device;
  if (goal.raid && needsMeasuring(goal.raid, isObject(hints) ? hints : undefined)) return false;
  return goal.settings?.fast_track ?? sharesFirstBootByDefault(situation);
}

function sharesFirstBootByDefault({ node, goal, attempts }: Situation<NodeGoal>): boolean {
  if (!goal.serverHasFastTrack) return false;
  const isFirst = !node.inspection_finished_at || sent(attempts, "inspect");
  // Hints may name an array, and a server can be set to fail an inspection in which they match no disk.
  const hasHints = recordsOf(goal).wanted.properties.root_device !== undefined;
  return isFirst && !hasHints && inspectsInBand(node.inspect_interface);
}

/** Ironic finds the node of an agent that cleans by its ports. A first inspection makes them, if nothing else does. */
export function mayLackPorts({ node, goal }: Situation<NodeGoal>): boolean {
  return !node.inspection_finished_at && !goal.settings?.ports?.length;
}
