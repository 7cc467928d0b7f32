export type { Bond, BondMode, Network, NetworkAddress, Nic, Route, Vlan } from "./description";
export { networkData, networkProblems, staticAddresses } from "./network";
export { networkDataProblems } from "./raw";
export { hostCidr } from "./range";
