// Generated from the provider's schema by `npm run bindings`. Do not edit.

export {
  DataIronicNode,
  type DataIronicNodeConfig,
} from "./data-ironic-node";
export {
  IronicAllocation,
  type IronicAllocationConfig,
  type IronicAllocationTimeouts,
} from "./ironic-allocation";
export {
  IronicDeployTemplate,
  type IronicDeployTemplateConfig,
  type IronicDeployTemplateStep,
} from "./ironic-deploy-template";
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
export {
  IronicPort,
  type IronicPortConfig,
  type IronicPortTimeouts,
} from "./ironic-port";
export {
  IronicPortGroup,
  type IronicPortGroupConfig,
  type IronicPortGroupTimeouts,
} from "./ironic-port-group";
export {
  IronicRunbook,
  type IronicRunbookConfig,
  type IronicRunbookStep,
} from "./ironic-runbook";
