import { Token } from "cdktf";
import { hostCidr } from "../../lib/network";
import { show } from "../../lib/problem";
import type { Path } from "../plugin";
import { allKeys, isBlock, type Checks } from "./checks";
import type { IronicDeploymentNetwork } from "./generated";
import type { AddressRange, AllocationFacts, HostGroupNetwork } from "./host";

const KEYS = allKeys<HostGroupNetwork>()(
  "cards",
  "bond",
  "vlan",
  "mtu",
  "ranges",
  "dhcp",
  "dhcp6",
  "slaac",
  "routes",
  "dns",
  "dnsSearch",
);

const RANGE_KEYS = allKeys<AddressRange>()("subnet", "first", "last", "gateway");
const DYNAMIC = ["dhcp", "dhcp6", "slaac"] as const;
const NO_TOKEN = "Each host's network is written out at synthesis, so this cannot be a token.";

/** Checks what `networkOf` computes with. The provider's own checks then see each host's network. */
export function checkGroupNetwork(checks: Checks, network: HostGroupNetwork, indexes: number[]): void {
  if (Token.isUnresolved(network)) return checks.refuse(["network"], NO_TOKEN);
  if (!isBlock(network)) return checks.refuse(["network"], "Use an object.");
  checks.keys(network, KEYS, ["network"]);
  for (const key of ["bond", ...DYNAMIC] as const) {
    if (Token.isUnresolved(network[key])) checks.refuse(["network", key], NO_TOKEN);
  }
  const { cards, bond, ranges } = network;
  if (cards && checks.wholeNumbers(["network", "cards"], cards) && !bond && cards.length !== 1) {
    checks.refuse(["network", "cards"], "Without a bond, cards takes one position. Add a bond, or list one card.");
  }
  if (!ranges) return;
  if (!Array.isArray(ranges)) return checks.refuse(["network", "ranges"], "Use an array.");
  ranges.forEach((range, position) => checkRange(checks, range ?? {}, ["network", "ranges", position], indexes));
}

function checkRange(checks: Checks, range: AddressRange, at: Path, indexes: number[]): void {
  checks.keys(range, RANGE_KEYS, at);
  const token = (["subnet", "first", "last"] as const).find((key) => Token.isUnresolved(range[key]));
  if (token) return checks.refuse([...at, token], NO_TOKEN);
  const { subnet, first, last } = range;
  if (!hostCidr(subnet, 0)) {
    return checks.refuse([...at, "subnet"], `${show(subnet)} is not allowed. Use a subnet such as "192.0.2.0/24".`);
  }
  if (!hostCidr(subnet, first) || !hostCidr(subnet, last) || first > last) {
    return checks.refuse(at, `Set first and last to the numbers of two addresses in ${subnet}, such as 11 and 50.`);
  }
  const without = indexes.find((index) => first + index > last);
  if (without === undefined) return;
  checks.refuse(at, `The range is too small: it has no address for host ${without}. Raise last, or lower replicas.`);
}

/** One host's `network` block. The HCL module writes the same. */
export function networkOf(network: HostGroupNetwork, host: AllocationFacts): IronicDeploymentNetwork {
  const { cards, bond, vlan, mtu, ranges, routes, dns, dnsSearch } = network;
  const isTagged = vlan !== undefined && vlan !== null;
  const base = bond ? "bond0" : host.macAddress(cards?.[0]);
  const link = isTagged ? "vlan" : base;
  const macAddresses = cards?.map((card) => host.macAddress(card)) ?? host.macAddresses;
  const fixed = (ranges ?? []).map(({ subnet, first, gateway }) => ({
    link,
    cidr: hostCidr(subnet, first + host.index),
    gateway,
  }));
  const dynamic = DYNAMIC.filter((kind) => network[kind]).map((kind) => ({ link, [kind]: true }));
  return {
    nic: bond ? undefined : [{ macAddress: base, mtu }],
    bond: bond ? [{ ...bond, name: base, macAddresses, mtu }] : undefined,
    vlan: isTagged ? [{ name: link, link: base, id: vlan, mtu }] : undefined,
    address: [...fixed, ...dynamic],
    route: routes,
    dns,
    dnsSearch,
  };
}

/** Where the group's props have what `networkOf` put at this path of a host's props. */
export function pathInGroupNetwork(path: Path, { ranges }: HostGroupNetwork): Path {
  if (path[0] !== "deployment" || path[1] !== "network") return path;
  const [block, position, field] = path.slice(2);
  if (field === "mtu") return ["network", "mtu"];
  switch (block) {
    case "nic":
      return ["network", "cards"];
    case "bond":
      return ["network", "bond", ...path.slice(4)];
    case "vlan":
      return ["network", "vlan"];
    case "route":
      return ["network", "routes", ...path.slice(3)];
    case "address":
      if (Number(position) >= (ranges?.length ?? 0)) return ["network", ...path.slice(4)];
      return ["network", "ranges", ...path.slice(3, field === "cidr" ? 4 : undefined)];
    default:
      return path.slice(1);
  }
}
