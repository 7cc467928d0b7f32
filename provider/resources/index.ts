export { allocationSchema, type AllocationState } from "./allocation";
export type { NodeFacts } from "./memory";
export { resources } from "./resources";
