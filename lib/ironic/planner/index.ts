// Decides what to do to a node next, and previews all that a goal will do. Pure.
export { type Action, type Attempt, isWrite, type Observation, type Parts, type Write } from "./action";
export { sent, transitions } from "./attempts";
export { deployGoal, type DeployGoalOptions } from "./deploy-goal";
export {
  describeEffect,
  type Effect,
  type Erasure,
  ERASURES,
  harmless,
  isDisruptive,
  mayErase,
  type PlannedEffect,
  stepName,
  stopsSystem,
  uncertain,
} from "./effects";
export type { DeployGoal, Goal, NodeGoal, NodeRequest, RemoveGoal, UndeployGoal } from "./goal";
export { next } from "./next";
export { plainPartOf, preview, type Preview, previewEnrolment, unplannedAhead } from "./preview";
export { nextRecordAction } from "./record";
