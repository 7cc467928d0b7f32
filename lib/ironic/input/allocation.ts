import * as z from "zod";
import { traitName } from "../model";
import type { AllocationRequest, Selector, Spread } from "../planner";
import { checked, jsonMap, listOf, object, type Shape, text, wanting } from "./values";

const word = text.min(1, "A value is required.");
const minimum = z.number(wanting("a number")).positive("Use a number above 0.");

const selector = {
  min_memory_gb: minimum.optional(),
  min_cpus: minimum.int("Use a whole number.").optional(),
  min_disk_gb: minimum.optional(),
  min_gpus: minimum.int("Use a whole number.").optional(),
  cpu_arch: word.optional(),
  labels: jsonMap.pipe(z.record(z.string(), word.nullish())).optional(),
} satisfies Shape<Selector>;

const spread = { group: word, by: word } satisfies Shape<Spread>;

const shape = {
  name: text.optional(),
  resource_class: text.optional(),
  traits: listOf(text.pipe(traitName)).optional(),
  candidate_nodes: listOf(text).optional(),
  owner: text.optional(),
  extra: jsonMap.optional(),
  node: text.optional(),
  selector: object(selector).optional(),
  spread: object(spread).optional(),
  exclude_nodes: listOf(text).optional(),
} satisfies Shape<AllocationRequest>;

const namesPool = z.refine<Pick<AllocationRequest, "resource_class" | "node">>(
  ({ resource_class, node }) => Boolean(resource_class ?? node),
  { path: ["resource_class"], error: "A class is required, unless a deployed node is named." },
);

const hasChoice = z.refine<{ node?: unknown; selector?: unknown; exclude_nodes?: string[] | undefined }>(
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
