// Fields, rules and messages that resources, data sources and actions share.
export { drain, type Drain, drainHooks, NO_COMMANDS } from "./drain";
export { validateRootHints, warnOfUnstableName } from "./hints";
export { filterFields } from "./node-filter";
export { report, warnOfUnchecked } from "./progress";
export { httpUrl, jsonObject, macAddress, nodeName, objectName, oneOf, passes, sharedObject, traitName } from "./rules";
export {
  atWorst,
  FINISH_DEPLOYING,
  type ShownPreview,
  previewFields,
  showPreview,
  NO_PREVIEW,
  ONLY_UPDATE,
  plannedEffects,
  replaceUnknowns,
  surelyChanged,
  UNKNOWN_PREVIEW,
  UPDATE,
  withoutPreview,
} from "./shown-preview";
export { observedStep, refuseRepeats, stepFields, type StepFields, wireStep, type WireStep } from "./step-fields";
export { asText, asTextMap } from "./text";
export { duration, secondsOf, timeouts } from "./timeouts";
export { warnOfEffects, warnOfRefusal } from "./warnings";
