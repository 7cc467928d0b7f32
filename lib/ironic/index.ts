// The `/ironic` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export type { Json, JsonObject } from "../json";
export { InvalidInputError, type Problem } from "../problem";
export type { Step } from "../step";
export {
  ApiError,
  AuthError,
  type AuthOptions,
  ConnectionError,
  SettingsError,
  type TlsOptions,
  VersionError,
} from "./api";
export type { Backend, MachineHardware, Installation, Job, Machine, Registration } from "./backend";
export { cloudOptions, type CloudSource } from "./cloud";
export {
  describeProgress,
  type DrainHook,
  type HookClient,
  type NodeFilter,
  type NodeInventory,
  type Progress,
  type Provisioner,
  type RunOptions,
} from "./engine";
export { validateDeployment } from "./input";
export { Ironic } from "./ironic";
export {
  type Allocation,
  AllocationError,
  type Bmc,
  type Deployment,
  type DeployStep,
  type Failure,
  type Image,
  IronicError,
  type KnownNode,
  type ListedBiosSetting,
  NameTakenError,
  type Node,
  NodeError,
  NodeNotFoundError,
  type NodeSettings,
  NodeTimeoutError,
  PluginError,
  type Port,
  type PortSettings,
  type ProvisionState,
  type Ready,
  type Rollout,
  TimeoutError,
} from "./model";
export type {
  AllocationFilter,
  ChangeOptions,
  DeployOptions,
  IronicOptions,
  ReadOptions,
  RemoveOptions,
  UndeployOptions,
} from "./options";
export {
  type AddedStep,
  type AllocationRequest,
  describeEffect,
  type Effect,
  type NodeRequest,
  type Observation,
  type PlannedEffect,
  type Preview,
  type Selector,
  type Spread,
  type Write,
} from "./planner";
export type { BackendPlugin, HookPlugin, Plugin, PluginContext } from "./plugin";
export type { Previews } from "./previews";
