import { withoutBlanks, type JsonObject } from "../json";
import { parseMac } from "../mac";
import { leadsTo } from "./check-addresses";
import { everywhere, isIpv6, netmaskOf, reaches, type Ip } from "./ip";
import type { Settled } from "./parse";

// Whatever has no order of its own is sorted, so that the same network always gives the same data.

export type Address = Settled["address"][number];
export type Route = Settled["route"][number];

/** How often a bond looks whether its cards have a link, in milliseconds. */
export const LINK_CHECK_INTERVAL = 100;

/** The plainest `network_data` that says all of it. Fingerprints are taken of this, so it must never change. */
export function render(network: Settled): JsonObject {
  return {
    links: [...cardLinks(network), ...bondLinks(network), ...vlanLinks(network)],
    networks: routedAddresses(network).map(({ address, routes }, index) =>
      networkOf(address, `network${index}`, routes),
    ),
    services: nameServers(network).map((ip) => ({ type: "dns", address: ip.toString() })),
    ...(network.dns_search.length > 0 && { dns_search: network.dns_search }),
  };
}

/** The addresses in their order, each with the routes that go out through it. */
export function routedAddresses(network: Settled): { address: Address; routes: Route[] }[] {
  const addresses = sortedBy(network.address, (address) => `${address.link} ${typeOf(address)}`);
  const carrierOf = ({ link, gateway }: Route) => {
    const leading = addresses.filter((address) => (link ?? address.link) === address.link && leadsTo(address, gateway));
    return leading.find(({ cidr }) => cidr && reaches(cidr, gateway)) ?? leading[0];
  };
  const routes = routesOf(network);
  return addresses.map((address) => ({ address, routes: routes.filter((route) => carrierOf(route) === address) }));
}

export const nameServers = ({ dns }: Settled): Ip[] => [...new Map(dns.map((ip) => [ip.toString(), ip])).values()];

/** A stable sort that no locale changes. */
function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

/** A card's ID is its MAC address in bare digits, which no bond or VLAN may be named. */
export const idOf = (link: string) => link.replaceAll(":", "");

/** The MAC address of a card or a bond. */
export function macOf(network: Settled, link: string): string {
  const bond = network.bond.find(({ name }) => name === link);
  return bond?.mac_address ?? bond?.mac_addresses.toSorted()[0] ?? link;
}

/** The MAC address and the MTU of each card that the network uses. */
export function cardsOf({ nic, bond, vlan, address }: Settled): [string, number | undefined][] {
  const mtus = new Map<string, number | undefined>();
  for (const { link } of [...vlan, ...address]) if (parseMac(link)) mtus.set(link, undefined);
  for (const { mac_address, mtu } of nic) mtus.set(mac_address, mtu);
  for (const { mac_addresses, mtu } of bond) for (const mac of mac_addresses) mtus.set(mac, mtu);
  return sortedBy([...mtus], ([mac]) => mac);
}

function cardLinks(network: Settled): JsonObject[] {
  return cardsOf(network).map(([mac, mtu]) =>
    withoutBlanks({ id: idOf(mac), type: "phy", ethernet_mac_address: mac, mtu }),
  );
}

function bondLinks(network: Settled): JsonObject[] {
  return sortedBy(network.bond, ({ name }) => name).map((bond) =>
    withoutBlanks({
      id: bond.name,
      type: "bond",
      ethernet_mac_address: macOf(network, bond.name),
      mtu: bond.mtu,
      bond_links: bond.mac_addresses.toSorted().map(idOf),
      bond_mode: bond.mode,
      bond_miimon: LINK_CHECK_INTERVAL,
      bond_xmit_hash_policy: bond.xmit_hash_policy,
      bond_lacp_rate: bond.lacp_rate,
    }),
  );
}

function vlanLinks(network: Settled): JsonObject[] {
  return sortedBy(network.vlan, ({ name }) => name).map((vlan) =>
    withoutBlanks({
      id: vlan.name,
      type: "vlan",
      vlan_link: idOf(vlan.link),
      vlan_id: vlan.id,
      vlan_mac_address: macOf(network, vlan.link),
      mtu: vlan.mtu,
    }),
  );
}

/** A static type sorts before the dynamic ones of its family, which lets DHCPv6 keep router advertisements on. */
function typeOf({ cidr, dhcp, dhcp6 }: Address): string {
  if (cidr) return isIpv6(cidr.ip) ? "ipv6" : "ipv4";
  if (dhcp) return "ipv4_dhcp";
  return dhcp6 ? "ipv6_dhcp" : "ipv6_slaac";
}

/** The routes, with a default one for each gateway. Several addresses of a link may name the same gateway. */
function routesOf({ address, route }: Settled): Route[] {
  const defaults = new Map<string, Route>();
  for (const { link, gateway } of address) {
    if (gateway) defaults.set(gateway.kind(), { destination: everywhere(gateway), gateway, link, metric: undefined });
  }
  return [...defaults.values(), ...route];
}

function networkOf(address: Address, id: string, routes: Route[]): JsonObject {
  const { link, cidr } = address;
  const network = { id, network_id: id, type: typeOf(address), link: idOf(link) };
  if (!cidr) return network;
  const written = routes.map(({ destination, gateway, metric }) =>
    withoutBlanks({
      network: destination.ip.toString(),
      netmask: netmaskOf(destination),
      gateway: gateway.toString(),
      metric,
    }),
  );
  return {
    ...network,
    ip_address: cidr.ip.toString(),
    netmask: netmaskOf(cidr),
    routes: sortedBy(written, (route) => JSON.stringify(route)),
  };
}
