// The `/redfish` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export { type Access, type Hardware, readHardware, RedfishError } from "../redfish";
