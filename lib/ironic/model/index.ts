// What Ironic's objects and our records on them look like. Pure.
export { type Bmc, bmcAddress, bmcSettings } from "./bmc";
export { formatCapabilities, isCapabilityText, parseCapabilities } from "./capabilities";
export { type Claim, DERIVED_KEYS, hasStarted, isHalfDeployed, readClaim } from "./claim";
export { checksumInfo, configDriveOf, type Deployment, instanceInfoOf } from "./deployment";
export { IronicError } from "./error";
export { failed, type Failure, refuse } from "./failure";
export { type Intent, type Journal, raidIsApplied, raidStamp, readJournal, settle, withWork } from "./journal";
export { BRIEF_MAINTENANCE, inBriefMaintenance, inManualMaintenance } from "./maintenance";
export { NameTakenError, NodeError, nodeLabel } from "./node-error";
export { mapOps, observedKeys, unredacted } from "./owned-keys";
export { comparable, macOf, parseMac, portBody, portOps, type PortSettings } from "./ports";
export { fingerprint, readRecord, RECORD_KEY, RECORD_VERSION } from "./records";
export {
  type Allocation,
  allocationReply,
  type BiosSetting,
  biosSettingReply,
  type HistoryEvent,
  historyEventReply,
  INTERFACE_FIELDS,
  type InterfaceField,
  INTERFACES,
  type Inventory,
  inventoryReply,
  jsonMap,
  type Node,
  nodeReply,
  perInterface,
  type Port,
  portReply,
  text,
} from "./replies";
export type { ConfigDrive, DeployStep, PatchOp, PowerTarget, Transition } from "./requests";
export {
  creationBody,
  type NodeRecord,
  type NodeSettings,
  SCALAR_FIELDS,
  type ScalarField,
  toRecord,
} from "./settings";
export {
  currentStep,
  factsOf,
  FAILURES,
  isDeployed,
  isIn,
  isSettled,
  movedSince,
  stampBefore,
  STATES,
  type Verb,
} from "./states";
