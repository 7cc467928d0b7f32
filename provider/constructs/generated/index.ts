// Generated from the provider's schema by `npm run bindings`. Do not edit.

export {
  DataIronicBios,
  type DataIronicBiosConfig,
} from "./data-ironic-bios";
export {
  DataIronicIntrospection,
  type DataIronicIntrospectionConfig,
} from "./data-ironic-introspection";
export {
  DataIronicInventory,
  type DataIronicInventoryConfig,
} from "./data-ironic-inventory";
export {
  DataIronicNode,
  type DataIronicNodeConfig,
} from "./data-ironic-node";
export {
  DataIronicNodes,
  type DataIronicNodesConfig,
} from "./data-ironic-nodes";
export {
  IronicAllocation,
  type IronicAllocationConfig,
  type IronicAllocationSelector,
  type IronicAllocationSpread,
  type IronicAllocationTimeouts,
} from "./ironic-allocation";
export {
  IronicAllocationV1,
  type IronicAllocationV1Config,
} from "./ironic-allocation-v1";
export {
  IronicDeployTemplate,
  type IronicDeployTemplateConfig,
  type IronicDeployTemplateStep,
} from "./ironic-deploy-template";
export {
  IronicDeployment,
  type IronicDeploymentConfig,
  type IronicDeploymentImage,
  type IronicDeploymentNetworkNic,
  type IronicDeploymentNetworkBond,
  type IronicDeploymentNetworkVlan,
  type IronicDeploymentNetworkAddress,
  type IronicDeploymentNetworkRoute,
  type IronicDeploymentNetwork,
  type IronicDeploymentRescue,
  type IronicDeploymentReady,
  type IronicDeploymentRollout,
  type IronicDeploymentDrain,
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
  type IronicNodeDrain,
  type IronicNodeTimeouts,
} from "./ironic-node";
export {
  IronicNodeV1,
  type IronicNodeV1Config,
} from "./ironic-node-v1";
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
  IronicPortV1,
  type IronicPortV1Config,
} from "./ironic-port-v1";
export {
  IronicRunbook,
  type IronicRunbookConfig,
  type IronicRunbookStep,
} from "./ironic-runbook";
