import type { AllocationRequest } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import type { AllocationConfig, AllocationState } from "./schema";

export const REQUEST_ARGUMENTS = [
  "name",
  "resource_class",
  "traits",
  "candidate_nodes",
  "node",
  "owner",
  "extra",
  "selector",
  "spread",
  "exclude_nodes",
] as const satisfies (keyof AllocationRequest)[];

export function requestOf(values: AllocationConfig | AllocationState): AllocationRequest {
  return pick(values, REQUEST_ARGUMENTS);
}
