import { isKnown, sameJson } from "../plugin";

export const erases = (operation: string) => `${operation} (erases disks)`;
export const reboots = (operation: string) => `${operation} (reboots)`;

/** The entry for a change that touches only Ironic's record, or only the state. */
export const UPDATE = "update";

/**
 * Whether something known differs. If only unknown values do, the plan made during apply may find no change at all,
 * and `operations` cannot be promised.
 */
export function surelyChanged<T extends object>(prior: T, planned: { [Key in keyof T]: unknown }): boolean {
  return (Object.keys(prior) as (keyof T)[]).some(
    (key) => isKnown(planned[key]) && !sameJson(prior[key], planned[key]),
  );
}
