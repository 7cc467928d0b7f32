import { throwInvalid } from "../../problem";
import type { NodeFilter } from "../engine";
import { STATES } from "../model";
import { checked, flag, listOf, object, oneOf, type Shape, text } from "../model";
import type { AllocationFilter } from "../options";

const nodeFilter = object({
  resource_class: text.optional(),
  traits: listOf(text).optional(),
  provision_state: oneOf(...Object.keys(STATES)).optional(),
  owner: text.optional(),
  lessee: text.optional(),
  conductor_group: text.optional(),
  shard: text.optional(),
  driver: text.optional(),
  maintenance: flag.optional(),
} satisfies Shape<NodeFilter>);

const allocationFilter = object({
  node: text.optional(),
  resource_class: text.optional(),
  owner: text.optional(),
} satisfies Shape<AllocationFilter>);

export const checkedNodeFilter = (filter: NodeFilter) => checked(nodeFilter, filter);
export const checkedAllocationFilter = (filter: AllocationFilter) => checked(allocationFilter, filter);

export function checkedIdent(value: unknown): string {
  if (typeof value !== "string") return throwInvalid([], `Expected a UUID or name, and got ${typeof value}.`);
  // In a URL these would stand for the list, or for something above it.
  return /^\s*\.{0,2}$/.test(value) ? throwInvalid([], `Expected a UUID or name, and got "${value}".`) : value;
}
