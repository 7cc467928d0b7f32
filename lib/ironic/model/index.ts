// What Ironic's objects and our records on them look like. Pure.
export { parseMac } from "../../mac";
export { agentIsUp, fastTrackOf } from "./agent";
export { type AllocationRecord, readAllocationRecord, spreadGroupOf } from "./allocation-record";
export { DRAIN_PATH, type DrainRecord, type HostNames, readDrain } from "./drain";
export { lastErrorOf } from "./history";
export { isRedacted, visibleError } from "./redaction";
export { awaitsAgent, gaveUpOnAgent, silentAgentAdvice } from "./silent-agent";
export { isStalledAtBoot, STALLED_DEPLOYMENT_ADVICE } from "./stalled-deployment";
export { awaitsBios, gaveUpOnBios, SILENT_BIOS_ADVICE } from "./silent-bios";
export { asAutodetected } from "./autodetect";
export {
  bmcAfter,
  type BmcHolder,
  bmcIdentities,
  type BmcIdentity,
  identitiesOfSettings,
  isSameMachine,
} from "./bmc-identity";
export { type Bmc, bmcAddress, type BmcSettings, bmcSettings, bracketed, withSlashes } from "./bmc";
export { formatCapabilities, isCapabilityText, parseCapabilities } from "./capabilities";
export {
  type Claim,
  CLAIM_PATH,
  DERIVED_KEYS,
  type Digests,
  hasStarted,
  imageMark,
  isHalfDeployed,
  isOverwritten,
  keepsImage,
  readClaim,
  readClaimAsWritten,
  runningRescue,
} from "./claim";
export {
  addressIn,
  algorithmOf,
  bootsLive,
  checksumIn,
  checksumInfo,
  configDriveOf,
  type Deployment,
  hostNamesOf,
  type Image,
  imageUrlIn,
  instanceInfoOf,
  literalDigestIn,
  withoutAddress,
} from "./deployment";
export { driveConflicts } from "./drive-conflicts";
export { IronicError, PluginError } from "./error";
export {
  awaitsFencing,
  FAILOVER_PATH,
  type FailoverCause,
  failoverRecord,
  hasFailedFirstDeployment,
  hasPowerFailure,
  isAbandoned,
  isBeingLeft,
  isGivenUp,
} from "./failover";
export { blocked, failed, type Failure, type Obstacle, occupied, refused, timedOut } from "./failure";
export { parseHostname, parseSshKeys } from "./host-metadata";
export { type InspectedParts, inspectedParts, localGb, recordedInventory, withoutOldArrays } from "./inventory";
export { ACCESS_KEY, LOGIN_KEY, redfishSettings, type RedfishSettings } from "./node/bmc-access";
export {
  HARDWARE_PATH,
  hardwareRecord,
  hasRecordedVolumes,
  healthOf,
  recordedHardware,
  storedHardware,
  withReportedVolumes,
} from "./node/hardware";
export { INTERFACE_FIELDS, type InterfaceField, INTERFACES, perInterface } from "./interfaces";
export {
  hasTouchedRaid,
  type Intent,
  type Journal,
  JOURNAL_PATH,
  raidIsApplied,
  raidStamp,
  reportedLevels,
  readJournal,
  settleJournal,
  withWork,
} from "./journal";
export { BRIEF_MAINTENANCE, inBriefMaintenance, inManualMaintenance, showsMaintenance } from "./maintenance";
export { groupOf, type Member, MEMBER_PATH, memberOf, readMember, type Rollout } from "./member";
export { nodeName, objectName, traitName } from "./names";
export {
  AllocationError,
  type FailureContext,
  NameTakenError,
  NodeError,
  nodeLabel,
  NodeNotFoundError,
  TimeoutError,
} from "./node-error";
export { mapOps, observedKeys, unredacted } from "./owned-keys";
export {
  importedPlainValues,
  observedPlainValues,
  perPlainField,
  PLAIN_FIELDS,
  PLAIN_NAMES,
  type PlainName,
  plainValues,
  type RecentName,
  releasedValue,
} from "./plain-fields";
export { comparable, isRestrictedPortChange, macOf, portBody, portOps, type PortSettings } from "./ports";
export {
  checkProbeArguments,
  checkProbeCa,
  checkProbeUrl,
  parseHostPort,
  type Probe,
  probeLabel,
  type ProbeProblem,
  type Ready,
} from "./probe";
export {
  fingerprint,
  HARDWARE_KEY,
  MEMBER_KEY,
  readRecord,
  RECORD_KEY,
  RECORD_KEYS,
  RECORD_VERSION,
  UNDEPLOY_KEY,
  withoutRecords,
} from "./records";
export {
  type Allocation,
  allocationReply,
  biosSettingReply,
  type HistoryEvent,
  historyEventReply,
  type Inventory,
  inventoryReply,
  type ListedBiosSetting,
  type Node,
  nodeReply,
  nodeWith,
  type Port,
  portReply,
  portWith,
} from "./replies";
export { jsonMap, text } from "./reply-types";
export {
  type ConfigDrive,
  type DeployStep,
  isReboot,
  type PatchOp,
  powerStateAfter,
  type PowerTarget,
  type Transition,
} from "./requests";
export { creationBody, type NodeRecord, type NodeSettings, toRecord } from "./settings";
export {
  type BusyState,
  currentStep,
  factsOf,
  FAILURES,
  hasInstance,
  holdsSystem,
  isDeployed,
  isIn,
  isLocked,
  isSettled,
  movedSince,
  type ProvisionState,
  stampBefore,
  stateOf,
  STATES,
  type Verb,
} from "./states";
export { AGENT_INTERFACES, bearsMark, markOf, type SystemMark } from "./system-mark";
export { readTicket, type Ticket, TURN_PATH, type TurnWork } from "./ticket";
export {
  BRIEF_RETIREMENT,
  type HeldAllocation,
  heldAllocation,
  holdOn,
  inBriefRetirement,
  isHalfUndeployed,
  isRetired,
  isTakenByAnother,
  owesErase,
  readUndeployRecord,
  UNDEPLOY_PATH,
  undeployRecord,
  withoutBorrowed,
} from "./undeploy-record";
export { checkVif } from "./vif";
