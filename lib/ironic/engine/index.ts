// Carries the planner's decisions out.
export { AllocationError, type AllocationRequest } from "./allocations";
export { featuresOf } from "./deployments";
export { Engine, type EngineOptions } from "./engine";
export type { Progress, RunOptions } from "./options";
export { checkImage } from "./preflight";
export type { Provisioner } from "./provisioner";
export type { Leftovers } from "./resumption";
export { Snapshot } from "./snapshot";
