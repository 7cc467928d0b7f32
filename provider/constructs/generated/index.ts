// Generated from the provider's schema by `npm run bindings`. Do not edit.

export {
  IronicAllocation,
  type IronicAllocationConfig,
  type IronicAllocationTimeouts,
} from "./ironic-allocation";
export {
  IronicDeployment,
  type IronicDeploymentConfig,
  type IronicDeploymentImage,
  type IronicDeploymentTimeouts,
} from "./ironic-deployment";
export {
  IronicNode,
  type IronicNodeConfig,
  type IronicNodeBmc,
  type IronicNodePort,
  type IronicNodeRaidHardwareVolume,
  type IronicNodeRaidSoftwareVolume,
  type IronicNodeRaid,
  type IronicNodeBios,
  type IronicNodeFirmware,
  type IronicNodeTimeouts,
} from "./ironic-node";
