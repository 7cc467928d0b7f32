export { BareMetalHost, type BareMetalHostProps } from "./bare-metal-host";
export * from "./generated";
export type {
  AddressRange,
  AllocationFacts,
  Host,
  HostDeployment,
  HostFacts,
  HostGroupNetwork,
  HostReady,
  PerHost,
  UserData,
} from "./host";
export { HostGroup, type HostGroupProps } from "./host-group";
export { IronicProvider, type IronicProviderConfig } from "./provider";
export { sensitiveVariable } from "./sensitive-variable";
