import * as z from "zod";
import type { AllocationRequest } from "../engine";
import { traitName } from "../model";
import { checked, jsonMap, listOf, object, type Shape, text, wanting } from "./values";

const shape = {
  name: text.optional(),
  resource_class: text.optional(),
  traits: listOf(text.pipe(traitName)).optional(),
  candidate_nodes: listOf(text).optional(),
  owner: text.optional(),
  extra: jsonMap.optional(),
  node: text.optional(),
} satisfies Shape<AllocationRequest>;

const namesPool = z.refine<Pick<AllocationRequest, "resource_class" | "node">>(
  ({ resource_class, node }) => Boolean(resource_class ?? node),
  { path: ["resource_class"], error: "A class is required, unless a deployed node is named." },
);

const allocation = object(shape).check(namesPool);
const named = object({ ...shape, name: z.string(wanting("a name, to find the allocation again")) }).check(namesPool);

export function checkedAllocation(request: AllocationRequest): AllocationRequest {
  return checked(allocation, request);
}

export function checkedNamedAllocation<Request extends AllocationRequest>(request: Request): Request {
  return checked(named, request);
}
