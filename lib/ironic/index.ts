// The `/ironic` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export { InvalidInputError } from "../problem";
export { ApiError, AuthError, ConnectionError, IronicError, SettingsError, VersionError } from "./api/errors";
export type { Allocation, Node } from "./api/models";
export { cloudOptions, type CloudSource } from "./cloud/options";
export { type DeployOptions, Ironic, type IronicOptions, type NodeRequest, type RemoveOptions } from "./library";
export type { Observation, Write } from "./lifecycle/action";
export { AllocationError, type AllocationRequest } from "./lifecycle/allocations";
export type { Progress, RunOptions } from "./lifecycle/converge";
export type { Deployment } from "./lifecycle/deployment";
export { NameTakenError, NodeError } from "./lifecycle/errors";
export type { Provisioner } from "./lifecycle/provisioner";
