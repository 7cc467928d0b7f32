import type { Optional } from "../json";

export const BOND_MODES = [
  "802.3ad",
  "active-backup",
  "balance-alb",
  "balance-rr",
  "balance-tlb",
  "balance-xor",
  "broadcast",
] as const;
export type BondMode = (typeof BOND_MODES)[number];

export const HASH_POLICIES = ["layer2", "layer2+3", "layer3+4", "encap2+3", "encap3+4"] as const;

/** A card outside any bond. It needs an entry only for its MTU. */
export interface Nic extends Optional<{ mtu: number }> {
  mac_address: string;
}

export interface Bond extends Optional<{
  /** Its own address. By default the lowest of its cards. */
  mac_address: string;
  mtu: number;
  xmit_hash_policy: (typeof HASH_POLICIES)[number];
  lacp_rate: "slow" | "fast";
}> {
  name: string;
  mac_addresses: readonly string[];
  mode: BondMode;
}

export interface Vlan extends Optional<{ mtu: number }> {
  name: string;
  /** A MAC address, or the name of a bond. */
  link: string;
  id: number;
}

/** It has one of `cidr`, `dhcp`, `dhcp6` and `slaac`. */
export interface NetworkAddress extends Optional<{
  cidr: string;
  gateway: string;
  dhcp: boolean;
  dhcp6: boolean;
  slaac: boolean;
}> {
  /** A MAC address, or the name of a bond or VLAN. */
  link: string;
}

/** It needs a `link` only where several links reach its gateway. */
export interface Route extends Optional<{ link: string; metric: number }> {
  destination: string;
  gateway: string;
}

/** A machine's network, under the names of the `network` block of `ironic_deployment`. */
export type Network = Optional<{
  nic: readonly Nic[];
  bond: readonly Bond[];
  vlan: readonly Vlan[];
  address: readonly NetworkAddress[];
  route: readonly Route[];
  dns: readonly string[];
  dns_search: readonly string[];
}>;
