import { isObject } from "../../../json";
import { InvalidInputError } from "../../../problem";
import type { InventoryDisk } from "../../../raid";
import { type Failure, type Node, raidStamp, refused } from "../../model";
import type { Action, Observation } from "../action";

/** Whether the node was inspected, and no RAID step has changed its disks since. */
function inventoryIsCurrent(node: Node): boolean {
  // Both are UTC. The RAID stamp is Python's own spelling, with a space and no zone.
  const toSecond = (stamp: string | null) => stamp?.replace(" ", "T").slice(0, 19) ?? "";
  return node.inspection_finished_at !== null && toSecond(node.inspection_finished_at) >= toSecond(raidStamp(node));
}

export type Read = Extract<Action, { kind: "read" }>;

/** The disks of the node's inventory, which is read first. One that is out of date proves nothing, and has none. */
export function currentDisks({ node, inventory }: Observation): InventoryDisk[] | Read {
  if (!inventoryIsCurrent(node)) return [];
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
  try {
    return { value: check() };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const complaints = error.problems.map(({ message }) => message).join("\n");
    return {
      refusal: refused(`cannot take these ${field} values`, `${complaints}\nNo disk was touched for them.`, field),
    };
  }
}
