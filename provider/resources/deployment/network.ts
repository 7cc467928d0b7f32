import * as z from "zod";
import { driveConflicts, parseHostname, parseSshKeys, passing } from "../../../lib/ironic/model";
import {
  BOND_MODES,
  HASH_POLICIES,
  networkDataProblems,
  networkDoubts,
  networkProblems,
  staticAddresses,
} from "../../../lib/network";
import { formatPath, under } from "../../../lib/problem";
import { passes } from "../../common";
import {
  block,
  blocks,
  bool,
  choice,
  computed,
  list,
  number,
  optional,
  required,
  string,
  unknown,
  type Diagnostics,
  type DraftOf,
} from "../../plugin";
import type { DeploymentDraftState, DeploymentSchema } from "./schema";

// The library checks the values of `network` together, so that one run shows every fault.

const count = number(z.number());
const LINK = "A MAC address, or the name of a bond or VLAN.";
const NAME = "What `link` calls it, in at most 15 characters.";

const nic = {
  mac_address: required(string(), "MAC address of the card."),
  mtu: optional(count, "MTU of the card."),
};

const bond = {
  name: required(string(), NAME),
  mac_addresses: required(list(string()), "MAC addresses of its cards."),
  mac_address: optional(string(), "MAC address of the bond itself. By default the lowest of its cards."),
  mode: required(
    choice(BOND_MODES),
    "`802.3ad`, `active-backup`, `balance-alb`, `balance-rr`, `balance-tlb`, `balance-xor` or `broadcast`.",
  ),
  mtu: optional(count, "MTU of the bond and its cards."),
  xmit_hash_policy: optional(choice(HASH_POLICIES), "`layer2`, `layer2+3`, `layer3+4`, `encap2+3` or `encap3+4`."),
  lacp_rate: optional(choice(["slow", "fast"]), "`slow` or `fast`, for the mode `802.3ad`."),
};

const vlan = {
  name: required(string(), NAME),
  link: required(string(), "A MAC address, or the name of a bond."),
  id: required(count, "VLAN ID, from 1 to 4094."),
  mtu: optional(count, "MTU of the VLAN, at most that of its link."),
};

const address = {
  link: required(string(), LINK),
  cidr: optional(string(), "A static IPv4 or IPv6 address with its prefix length, such as `192.0.2.11/24`."),
  gateway: optional(
    string(),
    "The default gateway, with `cidr`. One outside that subnet is taken to be on the same link.",
  ),
  dhcp: optional(bool(), "Gets an IPv4 address by DHCP."),
  dhcp6: optional(bool(), "Gets an IPv6 address by DHCPv6."),
  slaac: optional(bool(), "Forms an IPv6 address from router advertisements."),
};

const route = {
  destination: required(string(), "A network with its prefix length, such as `198.51.100.0/24`."),
  gateway: required(string(), "A router in the subnet of a static address, or a link-local IPv6 one."),
  link: optional(string(), `${LINK} Needed only where several links reach the gateway.`),
  metric: optional(count, "Of two routes to one destination, the one with the lower metric is used."),
};

const network = {
  nic: blocks(nic, "A card outside any bond. It needs a block only for its MTU."),
  bond: blocks(bond, "A bond of cards."),
  vlan: blocks(vlan, "A tagged VLAN."),
  address: blocks(address, "An address of a link. Set one of `cidr`, `dhcp`, `dhcp6` and `slaac`."),
  route: blocks(route, "A static route."),
  dns: optional(list(string()), "Addresses of name servers, in order."),
  dns_search: optional(list(string()), "Domains in which short names are looked up, in order."),
};

export const networkFields = {
  hostname: optional(string(passes(parseHostname)), "Host name, of at most 64 characters."),
  ssh_authorized_keys: optional(
    list(string()),
    "OpenSSH public keys, for the system's default user. An item may hold several, one on each line.",
  ),
  network: block(
    network,
    "The system's network. It becomes the config drive's network data, and a part of an Ignition config.",
  ),
  addresses: computed(
    list(string()),
    "The static addresses of `network`, in order and without prefix lengths. Null without that block.",
  ),
};

/** Checks the network, the keys and raw network data, as far as they are known. */
export function validateNetwork(config: DraftOf<DeploymentSchema>, diagnostics: Diagnostics): void {
  for (const { path, message } of driveConflicts(config)) diagnostics.error("Conflicting arguments", message, path);
  for (const { path, message } of under(["network"], networkProblems(config.network))) {
    diagnostics.error(`Invalid value for ${formatPath(path)}`, message, path);
  }
  for (const { path, message } of under(["network"], networkDoubts(config.network))) {
    diagnostics.warn(`${formatPath(path)} may not be meant`, message, path);
  }
  for (const { path, message } of under(["network_data"], networkDataProblems(config.network_data))) {
    const detail = `${message}\nIt is sent as written, and the system may start without a network.`;
    diagnostics.warn(`${formatPath(path)} looks malformed`, detail, ["network_data"]);
  }
  if (config.ssh_authorized_keys === unknown) return;
  config.ssh_authorized_keys?.forEach((text, index) => {
    const path = ["ssh_authorized_keys", index];
    // A rule in the schema would quote the value, which may be a private key.
    const [issue] = (text !== unknown && passing(parseSshKeys).safeParse(text).error?.issues) || [];
    if (issue) diagnostics.error(`Invalid value for ${formatPath(path)}`, issue.message, path);
  });
}

/** `addresses` follows from `network` alone, so it never changes by itself. */
export function withAddresses(planned: DeploymentDraftState): DeploymentDraftState {
  return { ...planned, addresses: addressesOf(planned) };
}

/** They are known as soon as each `cidr` is, which is often before the links are. */
function addressesOf({ network }: DeploymentDraftState): DeploymentDraftState["addresses"] {
  if (network === null || network === unknown) return network;
  if (network.address === unknown) return unknown;
  const address: { cidr: string | null }[] = [];
  for (const block of network.address) {
    if (block === unknown || block.cidr === unknown) return unknown;
    address.push({ cidr: block.cidr });
  }
  return staticAddresses({ address });
}
