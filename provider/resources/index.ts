export { allocationSchema, type AllocationState } from "./allocation";
export { resources } from "./resources";
export type { NodeFacts } from "./shared/memory";
