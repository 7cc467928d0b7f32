export { createAllocation, deleteAllocation, updateAllocation } from "./apply";
export { type AllocationMemory, rememberAllocation } from "./memory";
export { planAllocation } from "./plan";
export { readAllocation } from "./read";
export { allocation } from "./resource";
export { allocationSchema, type AllocationSchema, type AllocationState } from "./schema";
