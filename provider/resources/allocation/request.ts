import { ALLOCATION_ARGUMENTS, type AllocationRequest } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import type { AllocationConfig, AllocationState } from "./schema";

export function requestOf(values: AllocationConfig | AllocationState): AllocationRequest {
  return pick(values, ALLOCATION_ARGUMENTS);
}
