// Carries the planner's decisions out.
export { Pool } from "./allocation/pool";
export { featuresOf } from "./deployment/deployments";
export { Engine } from "./engine";
export { askBmc } from "./node/bmc-trial";
export { checkEnrolment } from "./node/enrol";
export { redfishAdvice } from "./node/missing-driver";
export { type DrainHook, inTime, type Progress, type RunOptions } from "./options";
export { refusalOfImage } from "./preflight";
export type { Provisioner } from "./provisioner";
export {
  findNodes,
  machineParts,
  type NodeFilter,
  type NodeInventory,
  readBios,
  readInventory,
  readStoredHardware,
  withoutBmcLink,
} from "./reads/lookups";
export { Snapshot } from "./reads/snapshot";
export { UNCHECKED } from "./report/narrator";
export { describeProgress, safeToLog } from "./report/progress";
export type { UnsavedIds, Origin } from "./runs";
export { NOT_READY } from "./rollout/readiness";
export type { EngineOptions } from "./site";
