export { actions, worstGoalOf } from "./actions";
export { effectsOfErrand } from "./errand";
