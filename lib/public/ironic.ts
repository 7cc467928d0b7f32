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
} from "../ironic/api";
export type { Backend, MachineHardware, Installation, Job, Machine, Registration, TryAgain } from "../ironic/backend";
export { cloudOptions, type CloudSource } from "../ironic/cloud";
export {
  describeProgress,
  type DrainHook,
  type NodeFilter,
  type NodeInventory,
  type Progress,
  type Provisioner,
  type RunOptions,
} from "../ironic/engine";
export { validateDeployment } from "../ironic/model";
export { Ironic, type Previews } from "../ironic/ironic";
export {
  type Allocation,
  AllocationError,
  type Bmc,
  type Deployment,
  type DeployStep,
  type Failure,
  type Image,
  InstallError,
  IronicError,
  type ListedBiosSetting,
  NameTakenError,
  type Node,
  NodeError,
  NodeNotFoundError,
  type NodeSettings,
  PluginError,
  type Port,
  type PortSettings,
  type ProvisionState,
  type Ready,
  type Rollout,
  TimeoutError,
} from "../ironic/model";
export type {
  AllocationFilter,
  ChangeOptions,
  DeployOptions,
  HostPreview,
  HostRequest,
  InstallOptions,
  IronicOptions,
  ReadOptions,
  RemoveOptions,
  UndeployOptions,
} from "../ironic/options";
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
} from "../ironic/planner";
export type { BackendPlugin, HookClient, HookPlugin, Plugin, PluginContext } from "../ironic/plugin";
