import { isObject } from "../../../json";
import { ifInvalid, InvalidInputError } from "../../../problem";
import type { InventoryDisk } from "../../../raid";
import { type Failure, predatesRaid, refused } from "../../model";
import type { Action, Observation } from "../action";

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
