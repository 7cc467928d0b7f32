// Carries the planner's decisions out.
export { AllocationError, type AllocationRequest } from "./allocations";
export type { Progress, RunOptions } from "./converge";
export { type EngineOptions, Facade, type NodeWish } from "./engine";
export { changePart } from "./part-change";
export type { Provisioner } from "./provisioner";
export { Snapshot } from "./snapshot";
