export { allocationSchema, type AllocationState } from "./allocation";
export { resources } from "./resources";
export type { Observed } from "./shared/memory";
