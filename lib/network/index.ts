export type { Bond, BondMode, Network, NetworkAddress, Nic, Route, Vlan } from "./description";
export { hostCidr } from "./ip";
export { networkData, networkProblems, staticAddresses } from "./network";
export { networkDataProblems } from "./raw";
