import * as z from "zod";
import { checked, object, wanting } from "../model";
import { ALLOCATION_FIELDS, type AllocationRequest } from "../planner";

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
