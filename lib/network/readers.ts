import { isObject, type JsonObject, withoutBlanks } from "../json";
import { parseMac } from "../mac";
import { ETHERNET_MTU } from "./check-links";
import { everywhere, netmaskOf, only } from "./ip";
import { type Link, linksOf, vlansOn } from "./links";
import type { Settled } from "./parse";
import { render } from "./render";

// What the readers of `network_data` need beyond its plainest form.

const entriesIn = (data: JsonObject, list: string) => (Array.isArray(data[list]) ? data[list].filter(isObject) : []);

export function forAllReaders(network: Settled): JsonObject {
  const { dns_search, ...data } = render(network);
  const links = linksOf(network);
  const trunks = links.filter((link) => link.kind === "card" && vlansOn(link, links).length > 0).map(({ id }) => id);
  const networks = entriesIn(data, "networks");
  const mended = (entry: JsonObject) => {
    const link = links.find(({ id }) => id === entry.link) as Link;
    const own = networks.filter((other) => other.link === link.id);
    // Under netplan, cloud-init takes name servers only from a static address.
    const namesServers = entry === (own.find(({ ip_address }) => ip_address) ?? own[0]);
    return { ...withGatewayOnLink(entry, link), ...(namesServers && resolverOf(link)) };
  };
  return {
    ...data,
    links: entriesIn(data, "links").map((link) => mendedLink(link, trunks)),
    networks: networks.map(mended),
  };
}

function mendedLink(link: JsonObject, trunks: string[]): JsonObject {
  // Talos reads this only as text, and otherwise leaves the bond unmonitored.
  if (typeof link.bond_miimon === "number") return { ...link, bond_miimon: String(link.bond_miimon) };
  // cloud-init calls a VLAN after its card, and Linux allows 15 characters, which enp130s0f0np0.100 is over.
  const trunk = trunks.findIndex((id) => id === link.id);
  return trunk < 0 ? link : { ...link, name: `trunk${trunk}` };
}

/** Older cloud-init leaves the `services` of the whole network out of NetworkManager's files. */
function resolverOf({ dns, dnsSearch }: Link): JsonObject {
  return withoutBlanks({
    dns_nameservers: dns.length > 0 ? dns.map((ip) => ip.toString()) : null,
    dns_search: dnsSearch.length > 0 ? dnsSearch : null,
  });
}

/** Newer cloud-init marks such a `gateway` as on-link. Older needs a route to it. */
function withGatewayOnLink(entry: JsonObject, { routes }: Link): JsonObject {
  const written = entriesIn(entry, "routes");
  const gateway = routes.find(
    (route) => route.onLink && written.some((own) => own.gateway === route.gateway.toString()),
  )?.gateway;
  if (!gateway) return entry;
  const unspecified = everywhere(gateway).ip.toString();
  const toGateway = { network: gateway.toString(), netmask: netmaskOf(only(gateway)), gateway: unspecified };
  const isDefault = (route: JsonObject) => route.netmask === unspecified && route.metric === undefined;
  return {
    ...entry,
    gateway: gateway.toString(),
    routes: [toGateway, ...written.filter((route) => !isDefault(route))],
  };
}

/** The data with the MTU that each link would have anyway. */
export function withMtus(data: JsonObject): JsonObject {
  const links = entriesIn(data, "links");
  const mtuOf = (link: JsonObject) => {
    const isBond = ({ bond_links }: JsonObject) => Array.isArray(bond_links) && bond_links.includes(link.id ?? null);
    const model = links.find((other) => other.id === link.vlan_link) ?? links.find(isBond);
    return link.mtu ?? model?.mtu ?? ETHERNET_MTU;
  };
  return links.length > 0 ? { ...data, links: links.map((link) => ({ ...link, mtu: mtuOf(link) })) } : data;
}

/** The MAC addresses of the cards that the data needs. */
export function cardsIn(data: JsonObject | undefined): string[] {
  const cards = entriesIn(data ?? {}, "links").filter(({ type }) => type !== "bond" && type !== "vlan");
  return cards.flatMap(({ ethernet_mac_address: mac }) => (typeof mac === "string" && parseMac(mac)) || []);
}

/** A script for the name servers of a network without a static address, which cloud-init leaves out under netplan. */
export function resolverScript({ address, dns, dns_search }: Settled): string | undefined {
  if (address.some(({ cidr }) => cidr) || dns.length + dns_search.length === 0) return undefined;
  const settings = ["[Resolve]", `DNS=${dns.join(" ")}`, `Domains=${dns_search.join(" ")}`];
  return `#cloud-boothook
#!/bin/sh
[ -e /etc/netplan/50-cloud-init.yaml ] || exit 0
mkdir -p /etc/systemd/resolved.conf.d
printf '%s\\n' ${settings.map((line) => `'${line}'`).join(" ")} >/etc/systemd/resolved.conf.d/50-ironic.conf
systemctl try-restart --no-block systemd-resolved
`;
}
