export type { Bond, BondMode, Network, NetworkAddress, Nic, Route, Vlan } from "./description";
export { BOND_MODES, HASH_POLICIES } from "./description";
export { hostCidr, parseDomain } from "./ip";
export * from "./network";
export { networkDataProblems } from "./raw";
export { cardsIn, resolverScript, withMtus } from "./readers";
export { type SystemFile, systemFiles } from "./system-files";
