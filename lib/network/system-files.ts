import { cidrText, type Ip, isIpv6 } from "./ip";
import { type Link, linksOf, vlansOn } from "./links";
import type { Settled } from "./parse";
import { LINK_CHECK_INTERVAL } from "./render";

// A network as the files of NetworkManager and of systemd-networkd. A system reads those of the one that it runs.

export interface SystemFile {
  path: string;
  mode: number;
  text: string;
}

export function systemFiles(network: Settled): SystemFile[] {
  const links = linksOf(network);
  return links.flatMap((link) => {
    const networkd = `/etc/systemd/network/10-${link.id}`;
    const keyfile = `/etc/NetworkManager/system-connections/${link.id}.nmconnection`;
    return [
      // NetworkManager ignores a file that others can read.
      { path: keyfile, mode: 0o600, text: ini(connectionOf(link)) },
      { path: `${networkd}.network`, mode: 0o644, text: ini(networkOf(link, links)) },
      ...(link.kind === "card" ? [] : [{ path: `${networkd}.netdev`, mode: 0o644, text: ini(netdevOf(link)) }]),
    ];
  });
}

/** A list repeats its key. A key without a value is left out. */
type Keys = Record<string, string | number | false | undefined | string[]>;
type Section = [name: string, keys: Keys];

function ini(sections: Section[]): string {
  const linesOf = (keys: Keys) =>
    Object.entries(keys).flatMap(([key, value]) => [value || []].flat().map((item) => `${key}=${item}\n`));
  return sections.map(([name, keys]) => `[${name}]\n${linesOf(keys).join("")}`).join("\n");
}

function connectionOf(link: Link): Section[] {
  const { id, mac, mtu } = link;
  const addressing = [ipSection(link, "ipv4"), ipSection(link, "ipv6")];
  switch (link.kind) {
    case "card":
      return [
        ["connection", { id, type: "ethernet", master: link.memberOf, "slave-type": link.memberOf && "bond" }],
        ["ethernet", { "mac-address": mac, mtu }],
        ...(link.memberOf ? [] : addressing),
      ];
    case "bond": {
      const { mode, xmit_hash_policy, lacp_rate } = link.bond;
      return [
        ["connection", { id, type: "bond", "interface-name": id }],
        ["ethernet", { "cloned-mac-address": mac, mtu }],
        ["bond", { mode, miimon: LINK_CHECK_INTERVAL, xmit_hash_policy, lacp_rate }],
        ...addressing,
      ];
    }
    case "vlan": {
      // A card's name is not known, so its VLAN finds it by its address.
      const isOnCard = link.vlan.link === mac;
      return [
        ["connection", { id, type: "vlan", "interface-name": id }],
        ["ethernet", { "mac-address": isOnCard && mac, mtu }],
        ["vlan", { id: link.vlan.id, parent: !isOnCard && link.vlan.link }],
        ...addressing,
      ];
    }
  }
}

function ipSection(link: Link, family: "ipv4" | "ipv6"): Section {
  const isOwn = (ip: Ip) => isIpv6(ip) === (family === "ipv6");
  const cidrs = link.cidrs.filter(({ ip }) => isOwn(ip));
  const isDynamic = family === "ipv4" ? link.dhcp : link.dhcp6 || link.slaac;
  if (!isDynamic && cidrs.length === 0) return [family, { method: "disabled" }];
  const keys: Keys = { method: isDynamic ? "auto" : "manual" };
  cidrs.forEach((cidr, index) => (keys[`address${index + 1}`] = cidrText(cidr)));
  const routes = link.routes.filter(({ gateway }) => isOwn(gateway));
  routes.forEach(({ destination, gateway, metric, onLink }, index) => {
    keys[`route${index + 1}`] = [cidrText(destination), gateway.toString(), metric].filter(Boolean).join();
    keys[`route${index + 1}_options`] = onLink && "onlink=true";
  });
  return [family, { ...keys, dns: link.dns.filter(isOwn).join(";"), "dns-search": link.dnsSearch.join(";") }];
}

function netdevOf(link: Link & { kind: "bond" | "vlan" }): Section[] {
  const device: Section = ["NetDev", { Name: link.id, Kind: link.kind, MACAddress: link.mac, MTUBytes: link.mtu }];
  if (link.kind === "vlan") return [device, ["VLAN", { Id: link.vlan.id }]];
  const { mode: Mode, xmit_hash_policy: TransmitHashPolicy, lacp_rate: LACPTransmitRate } = link.bond;
  return [device, ["Bond", { Mode, MIIMonitorSec: `${LINK_CHECK_INTERVAL}ms`, TransmitHashPolicy, LACPTransmitRate }]];
}

function networkOf(link: Link, links: Link[]): Section[] {
  const { id, mac, mtu, cidrs, dhcp, dhcp6, slaac } = link;
  const memberOf = link.kind === "card" && link.memberOf;
  const hasAddress = cidrs.length > 0 || dhcp || dhcp6 || slaac;
  const network = {
    Bond: memberOf,
    VLAN: vlansOn(link, links).map((vlan) => vlan.id),
    DHCP: dhcp && dhcp6 ? "yes" : (dhcp && "ipv4") || (dhcp6 && "ipv6"),
    IPv6AcceptRA: !memberOf && (dhcp6 || slaac ? "yes" : "no"),
    LinkLocalAddressing: !hasAddress && "no",
    Address: cidrs.map(cidrText),
    DNS: link.dns.map((ip) => ip.toString()),
    Domains: link.dnsSearch.join(" "),
  };
  const routes = link.routes.map(({ destination, gateway, metric, onLink }): Section => {
    const way = { Gateway: gateway.toString(), GatewayOnLink: onLink && "yes" };
    return ["Route", { Destination: cidrText(destination), ...way, Metric: metric }];
  });
  return [
    // A bond and a VLAN take a card's address as their current one.
    ["Match", link.kind === "card" ? { PermanentMACAddress: mac } : { Name: id }],
    ["Link", { MTUBytes: mtu, RequiredForOnline: !hasAddress && "no" }],
    ["Network", network],
    ...routes,
  ];
}
