// Carries the planner's decisions out.
export { featuresOf } from "./deployments";
export { Engine, type EngineOptions } from "./engine";
export { checkEnrolment } from "./enrol";
export {
  findNodes,
  machineParts,
  type NodeFilter,
  type NodeInventory,
  readBios,
  readInventory,
  readStoredHardware,
  withoutBmcLink,
} from "./lookups";
export { redfishAdvice } from "./missing-driver";
export { UNCHECKED } from "./narrator";
export { askBmc } from "./node/bmc-trial";
export { type DrainHook, inTime, type Progress, type RunOptions } from "./options";
export { refusalOfImage } from "./preflight";
export { describeProgress, safeToLog } from "./progress";
export type { Provisioner } from "./provisioner";
export type { Leftovers, Origin } from "./resumption";
export { Snapshot } from "./snapshot";
export { NOT_READY } from "./rollout/readiness";
