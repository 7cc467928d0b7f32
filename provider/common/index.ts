// Fields, rules and messages that resources, data sources and actions share.
export { filterFields, findNodes } from "./node-filter";
export { erases, reboots, surelyChanged, UPDATE } from "./operations";
export { explainTaint, report } from "./progress";
export { httpUrl, jsonObject, macAddress, nodeName, objectName, oneOf, passes, sharedObject, traitName } from "./rules";
export {
  observedStep,
  refuseRepeats,
  stepFields,
  type StepFields,
  stepName,
  wireStep,
  type WireStep,
} from "./step-fields";
export { asText, asTextMap } from "./text";
export { secondsOf, timeouts } from "./timeouts";
