// Decides what to do to a node next, and previews all that a goal will do. Pure.
export { type Observation, type Parts, type Retry, transitions, type Write } from "./action";
export { deployGoal, type DeployGoalOptions } from "./deploy-goal";
export type { DeployGoal, Goal, NodeGoal, RemoveGoal } from "./goal";
export { nextRun } from "./hardware";
export { next } from "./next";
export { inspectsInBand, mayErase } from "./node";
export { nextRecordAction } from "./record";
