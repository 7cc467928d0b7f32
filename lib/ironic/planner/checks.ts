import { isObject } from "../../json";
import { InvalidInputError } from "../../problem";
import type { InventoryDisk } from "../../raid";
import { type Failure, type Inventory, type Node, raidStamp, refuse } from "../model";

/** Whether the node was inspected, and no RAID step has changed its disks since. */
export function inventoryIsCurrent(node: Node): boolean {
  // Both are UTC. The RAID stamp is Python's own spelling, with a space and no zone.
  const toSecond = (stamp: string | null) => stamp?.replace(" ", "T").slice(0, 19) ?? "";
  return node.inspection_finished_at !== null && toSecond(node.inspection_finished_at) >= toSecond(raidStamp(node));
}

export function disksOf(inventory: Inventory | null): InventoryDisk[] {
  const disks = inventory?.inventory.disks;
  return Array.isArray(disks) ? disks.filter(isObject) : [];
}

/** The result of a pure check of one part of the goal, or the refusal that its complaints amount to. */
export function checked<T>(field: string, check: () => T): { value: T; refusal?: never } | { refusal: Failure } {
  try {
    return { value: check() };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const complaints = error.problems.map(({ message }) => message).join("\n");
    return {
      refusal: refuse(`cannot take these ${field} values`, `${complaints}\nNo disk was touched for them.`, field),
    };
  }
}
