import * as z from "zod";
import { throwInvalid } from "../../problem";
import type { NodeFilter } from "../engine";
import { checked, flag, listOf, object, oneOf, type Shape, STATES, text, wanting } from "../model";
import type { AllocationFilter } from "../options";
import { ALLOCATION_FIELDS, type AllocationRequest } from "../planner";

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

const rows = Object.entries(ALLOCATION_FIELDS).map(([name, { input }]) => [name, input.optional()]);
const shape = Object.fromEntries(rows) as { [Name in keyof AllocationRequest]-?: z.ZodType<AllocationRequest[Name]> };

const namesPool = z.refine<Pick<AllocationRequest, "resource_class" | "node">>(
  ({ resource_class, node }) => Boolean(resource_class ?? node),
  { path: ["resource_class"], error: "A class is required, unless a deployed node is named." },
);

const hasChoice = z.refine<Pick<AllocationRequest, "node" | "selector" | "exclude_nodes">>(
  ({ node, selector, exclude_nodes }) => !node || (!selector && !exclude_nodes?.length),
  { path: ["node"], error: "A named node leaves nothing to choose. Leave out selector and exclude_nodes." },
);

const allocation = object(shape).check(namesPool, hasChoice);
const named = object({ ...shape, name: z.string(wanting("a name, to find the allocation again")) }).check(
  namesPool,
  hasChoice,
);

export function checkedAllocation(request: AllocationRequest): AllocationRequest {
  return checked(allocation, request);
}

export function checkedNamedAllocation<Request extends AllocationRequest>(request: Request): Request {
  return checked(named, request);
}

const rescue = object({ password: z.string(wanting("a password")).regex(/\S/, "Ironic takes no blank password.") });

export const checkedRescue = (request: { password: string }) => checked(rescue, request);
