// Decides what to do to a node next, and previews all that a goal will do. Pure.
export {
  type Action,
  type Attempt,
  type BmcCheck,
  type BmcTrial,
  type Check,
  isWrite,
  type Observation,
  type Parts,
  type Reading,
  type TurnRequest,
  type Write,
} from "./action";
export {
  type Answers,
  type FailoverVerdict,
  inheritingOps,
  judgeFailover,
  RECOVERED,
  WITNESS_FIELDS,
  witnessesOf,
} from "./allocation/failover";
export { isAmong, misfitOf, objectionOf, objectionTo, type PoolNode, poolNodeReply } from "./allocation/fit";
export { releasingOps } from "./allocation/hold";
export { byName, naturalOrder, ranked } from "./allocation/order";
export {
  isBadChoice,
  judgedNow,
  type Judgement,
  nextPlacement,
  type Offer,
  refusedNodes,
  type Search,
} from "./allocation/place";
export {
  ALLOCATION_ARGUMENTS,
  ALLOCATION_FIELDS,
  allocationBody,
  type AllocationRequest,
  isLeftToIronic,
  isPlain,
  leaving,
  type Selector,
  type Spread,
} from "./allocation/request";
export { type Facts, factsOf, factsOfInventory, type Shortfall, shortfallOf } from "./allocation/selector";
export { describeShortage, type RuledOut } from "./allocation/shortage";
export { attempted, sent, transitions } from "./attempts";
export {
  describeEffect,
  type Effect,
  effectsOf,
  type Erasure,
  ERASURES,
  FENCING,
  harmless,
  installs,
  isDisruptive,
  mayErase,
  type PlannedEffect,
  stepName,
  stopsSystem,
  uncertain,
} from "./contract/effects";
export { plainPartOf, preview, type Preview, previewEnrolment, unplannedAhead, writesAhead } from "./contract/preview";
export { patched } from "./contract/simulate";
export { deployGoal, type DeployGoalOptions } from "./deployment/deploy-goal";
export { claimedHints, inheritedInfo } from "./deployment/instance-info";
export { refusalToDeploy, refusalToReuse } from "./deployment/new-system";
export { type AllocatedSystem, FOREIGN, isDeployedUnder, type Owner, owns } from "./deployment/ownership";
export { progressDigest } from "./deployment/race";
export { awaitsItsSystem, stateAfterRestoring } from "./deployment/restore";
export { checkRootDisk } from "./deployment/root-disk";
export type {
  AddedStep,
  DepartGoal,
  DeployGoal,
  DetachGoal,
  Goal,
  NodeGoal,
  NodeRequest,
  RemoveGoal,
  Rescue,
  UndeployGoal,
  Undeploying,
} from "./goal";
export { next } from "./next";
export { consents } from "./node/in-use";
export { looksAtMachine, outdates } from "./node/look";
export { isMoving, wantedBmc } from "./node/machine";
export { nextRecordAction } from "./node/record";
export { survey, type Survey } from "./node/survey";
export { mayResume } from "./rollout/drain";
export { type Condition, conditionOf, isPeer, isUpInIronic, type Peer, PEER_FIELDS, ticketOf } from "./rollout/peers";
export { castsDoubt, mayBeDown, refusalAfter, UPDATE_FIELDS, type Updated } from "./rollout/slow-start";
export {
  canSpare,
  judgeTurn,
  limitOf,
  needsNoWait,
  refusalOfTurn,
  type Standing,
  type TurnVerdict,
} from "./rollout/turn-order";
