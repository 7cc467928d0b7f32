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
  inheritingOps,
  judgeFailover,
  RECOVERED,
  type FailoverVerdict,
  WITNESS_FIELDS,
  witnessesOf,
} from "./allocation/failover";
export { releasingOps } from "./allocation/hold";
export {
  isBadChoice,
  judgedNow,
  type Judgement,
  nextPlacement,
  type Offer,
  refusedNodes,
  type Search,
} from "./allocation/place";
export { attempted, sent, transitions } from "./attempts";
export { deployGoal, type DeployGoalOptions } from "./deploy-goal";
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
} from "./effects";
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
export { mayResume } from "./rollout/drain";
export { type Condition, conditionOf, isPeer, isUpInIronic, type Peer, PEER_FIELDS, ticketOf } from "./rollout/peers";
export {
  canSpare,
  judgeTurn,
  limitOf,
  needsNoWait,
  refusalOfTurn,
  type Standing,
  type TurnVerdict,
} from "./rollout/turn-order";
export { claimedHints, inheritedInfo } from "./instance-info";
export { refusalToDeploy, refusalToReuse } from "./new-system";
export { consents } from "./node/in-use";
export { looksAtMachine, outdates } from "./node/look";
export { isMoving, wantedBmc } from "./node/machine";
export { survey, type Survey } from "./node/survey";
export { next } from "./next";
export { type AllocatedSystem, FOREIGN, isDeployedUnder, type Owner, owns } from "./ownership";
export { plainPartOf, preview, type Preview, previewEnrolment, unplannedAhead, writesAhead } from "./preview";
export { castsDoubt, mayBeDown, refusalAfter, UPDATE_FIELDS, type Updated } from "./rollout/slow-start";
export { sightOf } from "./race";
export { nextRecordAction } from "./record";
export { awaitsItsSystem, stateAfterRestoring } from "./restore";
export { checkRootDisk } from "./root-disk";
export { patched } from "./simulate";
export { leavingOps } from "./rollout/membership";
export {
  isAmong,
  isComing,
  misfitOf,
  type Objection,
  objectionOf,
  objectionTo,
  type PoolNode,
  poolNodeReply,
} from "./allocation/fit";
export { byName, naturalOrder, ranked, sicknessOf } from "./allocation/order";
export {
  type AllocationRequest,
  isLeftToIronic,
  isPlain,
  leaving,
  type Selector,
  type Spread,
} from "./allocation/request";
export { type Facts, factsOf, factsOfInventory, type Shortfall, shortfallOf } from "./allocation/selector";
export { describeShortage, type RuledOut } from "./allocation/shortage";
