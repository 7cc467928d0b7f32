export { actions, worstGoalOf } from "./actions";
export { effectsOfOneOff } from "./one-off";
