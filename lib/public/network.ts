// The `/network` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export {
  type Bond,
  type BondMode,
  hostCidr,
  type Network,
  type NetworkAddress,
  networkData,
  networkDataProblems,
  networkProblems,
  type Nic,
  type Route,
  staticAddresses,
  type Vlan,
} from "../network";
export { InvalidInputError, type Problem } from "../problem";
