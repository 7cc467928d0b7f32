export { bmc } from "./bmc";
export { cleanSteps } from "./clean-steps";
export { rootDevice } from "./root-device";
