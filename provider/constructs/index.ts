export { BareMetalHost, type BareMetalHostProps } from "./bare-metal-host";
export * from "./generated";
export type { Host, HostDeployment, HostFacts, PerHost } from "./host";
export { HostGroup, type HostGroupProps } from "./host-group";
export { IronicProvider, type IronicProviderConfig } from "./provider";
