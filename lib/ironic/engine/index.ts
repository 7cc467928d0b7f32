// Carries the planner's decisions out.
export { AllocationError, type AllocationRequest } from "./allocations";
export { Engine, type EngineOptions } from "./engine";
export type { Progress, RunOptions } from "./options";
export type { Provisioner } from "./provisioner";
export { Snapshot } from "./snapshot";
