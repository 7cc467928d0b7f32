// Machines as inventory files describe them, whatever the format. It loads no parser.
export { sparingSystem } from "./adoption";
export { refuseClashes } from "./clashes";
export { bmcAt, type HostEntry, type HostSecrets, type SecretReference, withoutQuotations } from "./host";
export { distinct, isNodeName, labelOf } from "./names";
export { naming } from "./naming";
export { type Place, Report } from "./report";
