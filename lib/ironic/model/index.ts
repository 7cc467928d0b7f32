// What Ironic's objects and our records on them look like. Pure.
export { parseMac } from "../../mac";
export {
  argumentsNeeding,
  configDriveOf,
  type Deployment,
  DEPLOYMENT_ARGUMENTS,
  hostNamesOf,
  instanceInfoOf,
} from "./deployment/deployment";
export { driveConflicts } from "./deployment/drive-conflicts";
export { parseHostname, parseSshKeys } from "./deployment/host-metadata";
export { IronicError, PluginError } from "./errors/error";
export { blocked, failed, type Failure, type Obstacle, occupied, refused, timedOut } from "./errors/failure";
export {
  AllocationError,
  type FailureContext,
  NameTakenError,
  NodeError,
  nodeLabel,
  NodeNotFoundError,
  TimeoutError,
} from "./errors/node-error";
export { agentIsUp, fastTrackOf } from "./node/agent";
export { asAutodetected } from "./node/autodetect";
export { type Bmc, bmcAddress, type BmcSettings, bmcSettings, bracketed, withSlashes } from "./node/bmc";
export { ACCESS_KEY, LOGIN_KEY, redfishSettings, type RedfishSettings } from "./node/bmc-access";
export {
  bmcAfter,
  type BmcHolder,
  bmcIdentities,
  type BmcIdentity,
  identitiesOfSettings,
  isSameMachine,
} from "./node/bmc-identity";
export {
  HARDWARE_PATH,
  hardwareRecord,
  hasRecordedVolumes,
  healthOf,
  recordedHardware,
  storedHardware,
  withReportedVolumes,
} from "./node/hardware";
export { BRIEF_MAINTENANCE, inBriefMaintenance, inManualMaintenance, showsMaintenance } from "./node/maintenance";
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
} from "./node/plain-fields";
export { comparable, isRestrictedPortChange, macOf, portBody, portOps, type PortSettings } from "./node/ports";
export { creationBody, type NodeRecord, type NodeSettings, toRecord } from "./node/settings";
export {
  awaitsAgent,
  awaitsBios,
  gaveUpOnAgent,
  gaveUpOnBios,
  isStalledAtBoot,
  SILENT_BIOS_ADVICE,
  silentAgentAdvice,
  STALLED_DEPLOYMENT_ADVICE,
} from "./node/stalls";
export { type AllocationRecord, readAllocationRecord, spreadGroupOf } from "./records/allocation";
export {
  AGENT_INTERFACES,
  bearsMark,
  type Claim,
  CLAIM_PATH,
  DERIVED_KEYS,
  type Digests,
  hasStarted,
  imageMark,
  isHalfDeployed,
  isOverwritten,
  keepsImage,
  markOf,
  readClaim,
  readClaimAsWritten,
  runningRescue,
  type SystemMark,
} from "./records/claim";
export { DRAIN_PATH, type DrainRecord, type HostNames, readDrain } from "./records/drain";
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
} from "./records/failover";
export {
  hasTouchedRaid,
  type Intent,
  type Journal,
  JOURNAL_PATH,
  raidIsApplied,
  raidStamp,
  readJournal,
  reportedLevels,
  settleJournal,
  withWork,
} from "./records/journal";
export { groupOf, type Member, MEMBER_PATH, memberOf, readMember, type Rollout } from "./records/member";
export {
  checkProbeArguments,
  checkProbeCa,
  checkProbeUrl,
  parseHostPort,
  type Probe,
  probeLabel,
  type ProbeProblem,
  type Ready,
} from "./records/probe";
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
} from "./records/records";
export { readTicket, type Ticket, TURN_PATH, type TurnWork } from "./records/ticket";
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
} from "./records/undeploy";
export { formatCapabilities, isCapabilityText, parseCapabilities } from "./wire/capabilities";
export { lastErrorOf } from "./wire/history";
export { INTERFACE_FIELDS, type InterfaceField, INTERFACES, perInterface } from "./wire/interfaces";
export { type InspectedParts, inspectedParts, localGb, recordedInventory, withoutOldArrays } from "./wire/inventory";
export { checkVif, nodeName, objectName, traitName } from "./wire/names";
export { mapOps, observedKeys, unredacted } from "./wire/owned-keys";
export { isRedacted, visibleError } from "./wire/redaction";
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
} from "./wire/replies";
export {
  type ConfigDrive,
  type DeployStep,
  isReboot,
  type PatchOp,
  powerStateAfter,
  type PowerTarget,
  type Transition,
} from "./wire/requests";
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
} from "./wire/states";
export {
  callback,
  checked,
  flag,
  jsonMap,
  listOf,
  object,
  oneOf,
  passing,
  seconds,
  type Shape,
  step,
  text,
  wanting,
} from "./checks";
export { validateDeployment } from "./deployment/deployment";
export {
  addressIn,
  algorithmOf,
  bootsLive,
  checksumIn,
  checksumInfo,
  type Image,
  imageUrlIn,
  literalDigestIn,
  withoutAddress,
} from "./deployment/image";
export { replyMap, replyText } from "./wire/reply-types";
