import type { AllocationRequest } from "../../../lib/ironic/engine";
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
  const request = pick(values, REQUEST_ARGUMENTS);
  // A conditional entry such as `broken ? "node-7" : null` leaves a null in the list.
  return { ...request, exclude_nodes: request.exclude_nodes?.filter(Boolean) };
}
