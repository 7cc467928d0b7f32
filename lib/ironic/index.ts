// The `/ironic` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export { InvalidInputError } from "../problem";
export { ApiError, AuthError, ConnectionError, SettingsError, VersionError } from "./api";
export { cloudOptions, type CloudSource } from "./cloud";
export { AllocationError, type AllocationRequest, type Progress, type Provisioner, type RunOptions } from "./engine";
export { type DeployOptions, Ironic, type IronicOptions, type RemoveOptions } from "./ironic";
export { type Allocation, type Deployment, IronicError, NameTakenError, type Node, NodeError } from "./model";
export type { NodeRequest, Observation, Write } from "./planner";
