import { type Cidr, type Ip, isIpv6, reaches } from "./ip";
import type { Settled } from "./parse";
import { type Address, cardsOf, idOf, macOf, nameServers, type Route, routedAddresses } from "./render";

// A network link by link, as a system's own tools configure it.

interface Addressing {
  cidrs: Cidr[];
  dhcp: boolean;
  dhcp6: boolean;
  slaac: boolean;
  /** `onLink`: the gateway is outside the link's subnets. */
  routes: (Route & { onLink: boolean })[];
  /** Those of the families that the link has. */
  dns: Ip[];
  dnsSearch: string[];
}

export type Link = Addressing & {
  /** A bond's or VLAN's own name, and a card's MAC address in bare digits. */
  id: string;
  mac: string;
  mtu: number | undefined;
} & (
    | { kind: "card"; memberOf: string | undefined }
    | { kind: "bond"; bond: Settled["bond"][number] }
    | { kind: "vlan"; vlan: Settled["vlan"][number] }
  );

export function linksOf(network: Settled): Link[] {
  const base = (link: string, mtu: number | undefined) => ({ id: idOf(link), mtu, ...addressingOf(network, link) });
  const cards = cardsOf(network).map(([mac, mtu]): Link => {
    const memberOf = network.bond.find(({ mac_addresses }) => mac_addresses.includes(mac))?.name;
    return { ...base(mac, mtu), kind: "card", mac, memberOf };
  });
  const bonds = network.bond.map((bond): Link => ({
    ...base(bond.name, bond.mtu),
    kind: "bond",
    mac: macOf(network, bond.name),
    bond,
  }));
  const vlans = network.vlan.map((vlan): Link => ({
    ...base(vlan.name, vlan.mtu),
    kind: "vlan",
    mac: macOf(network, vlan.link),
    vlan,
  }));
  return [...cards, ...bonds, ...vlans];
}

function addressingOf(network: Settled, link: string): Addressing {
  const own = routedAddresses(network).filter(({ address }) => address.link === link);
  const cidrs = own.flatMap(({ address }) => address.cidr ?? []);
  const has = (kind: keyof Address) => own.some(({ address }) => address[kind] === true);
  const hasFamilyOf = (ip: Ip) =>
    cidrs.some((cidr) => isIpv6(cidr.ip) === isIpv6(ip)) || (isIpv6(ip) ? has("dhcp6") || has("slaac") : has("dhcp"));
  const routes = own.flatMap(({ routes }) => routes);
  return {
    cidrs,
    dhcp: has("dhcp"),
    dhcp6: has("dhcp6"),
    slaac: has("slaac"),
    routes: routes.map((route) => ({ ...route, onLink: !cidrs.some((cidr) => reaches(cidr, route.gateway)) })),
    dns: nameServers(network).filter(hasFamilyOf),
    dnsSearch: own.length > 0 ? network.dns_search : [],
  };
}

/** The VLANs that a card or a bond carries. */
export function vlansOn({ id }: Link, links: Link[]): Link[] {
  return links.filter((link) => link.kind === "vlan" && idOf(link.vlan.link) === id);
}
