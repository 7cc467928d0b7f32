// The `/raid` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export { InvalidInputError, type Problem } from "../problem";
export {
  builtLayout,
  canonicalLayout,
  type ChoiceOptions,
  chooseDrives,
  type Controller,
  type DeviceHints,
  type Drive,
  fromMetal3,
  type HardwareVolume,
  type InventoryDisk,
  type LogicalDisk,
  type MemberRisk,
  memberRisk,
  planRaid,
  type RaidLayout,
  type RaidLevel,
  type RaidOptions,
  type RaidPlan,
  type RootChoice,
  rootChoice,
  type SoftwareVolume,
  type Volume,
} from "../raid";
export type { Step } from "../step";
