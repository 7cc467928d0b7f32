export { builtLayout, rootIndex } from "./arrays";
export { describeLogicalDisk, type VolumeChoice, volumeChoice, volumeFaults } from "./built-volumes";
export { checkDeletion, type ChoiceOptions, chooseDrives } from "./choose";
export { checkDisks, checkRootDevice } from "./disks";
export { type DeviceHints, unstableName, validateHints } from "./hints";
export {
  canonicalLayout,
  type HardwareVolume,
  type RaidLayout,
  sameLayout,
  type SoftwareVolume,
  withRootOf,
} from "./layout";
export { parseLevel, type RaidLevel } from "./levels";
export type { InventoryDisk } from "./matching";
export { type MemberRisk, memberRisk } from "./members";
export { fromMetal3, rootDeviceFromMetal3 } from "./metal3";
export { type LogicalDisk, planRaid, type RaidOptions, type RaidPlan } from "./plan";
export { needsMeasuring, type RootChoice, rootChoice } from "./root-choice";
export { speaksRedfish } from "./rules";
export {
  bareDrives,
  type Controller,
  describeDrive,
  describeVolume,
  type Drive,
  type Health,
  listStorage,
  type Volume,
  volumesOf,
} from "./storage";
export { defaultRoots, lastingHint } from "./default-root";
export { seenByAgent } from "./matching";
