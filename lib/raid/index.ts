export { InvalidInputError, type Problem } from "../problem";
export type { Step } from "../step";
export { checkDisks, checkRootDevice, type InventoryDisk, matchRootDevice } from "./disks";
export { type DeviceHints, validateHints } from "./hints";
export { canonicalLayout, type HardwareVolume, type RaidLayout, sameLayout, type SoftwareVolume } from "./layout";
export type { RaidLevel, SpeltLevel } from "./levels";
export { fromMetal3, rootDeviceFromMetal3 } from "./metal3";
export { type LogicalDisk, planRaid, type RaidOptions, type RaidPlan } from "./plan";
