export { BareMetalHost, type BareMetalHostProps } from "./bare-metal-host";
export * from "./generated";
export type { AddressRange, HostGroupNetwork } from "./group-network";
export type { Host, HostDeployment, HostFacts, HostReady, NodeFacts, PerHost } from "./host";
export { HostGroup, type HostGroupProps } from "./host-group";
export { IronicProvider, type IronicProviderConfig } from "./provider";
