import { isObject } from "../../json";
import { parseMac } from "../../mac";
import type { Bond, Network, NetworkAddress, Nic, Route, Vlan } from "../../network";
import type { HostNetwork } from "../hosts";
import type { Field } from "./field";

/** Stops the reading of a network that the `network` block cannot describe. */
class NoEquivalent extends Error {}

/** What the `network` block calls the interface of this name: a card's MAC address, or a bond's or VLAN's name. */
type LinkOf = (name: string | undefined) => string;

const nameOf = (link: Field) => link.get("name").text();
const typeOf = (link: Field) => link.get("type").text() ?? "ethernet";
const numberOf = (field: Field) => (field.present ? Number(field.text()) : undefined);

/** The network in NMState's words. `onlyCard` is the MAC address for a network that has one card, and gives it none. */
export function readNmstate(config: Field, onlyCard: string | undefined): HostNetwork | undefined {
  if (!config.present) return undefined;
  if (!isObject(config.value)) return { problem: "networkConfig is not a mapping. Write it as YAML, and not as text." };
  try {
    return networkOf(config, onlyCard);
  } catch (error) {
    if (!(error instanceof NoEquivalent)) throw error;
    return { problem: error.message };
  }
}

function networkOf(config: Field, onlyCard: string | undefined): HostNetwork | undefined {
  const isUp = (link: Field) => !/^(down|absent|ignore)$/.test(link.get("state").text() ?? "");
  const links = config.get("interfaces").items().filter(isUp);
  const other = links.map(typeOf).find((type) => !["ethernet", "bond", "vlan"].includes(type));
  if (other)
    throw new NoEquivalent(`networkConfig has an interface of type ${other}, which has no equivalent. Remove it.`);
  const ofType = (type: string) => links.filter((link) => typeOf(link) === type);

  const { linkOf, remark } = naming(links, onlyCard);
  const bond = ofType("bond").map((link) => bondOf(link, linkOf));
  const bonded = new Set(bond.flatMap(({ mac_addresses }) => mac_addresses));
  const nic = ofType("ethernet")
    .filter((link) => link.get("mtu").present)
    .map((link): Nic => ({ mac_address: linkOf(nameOf(link)), mtu: numberOf(link.get("mtu")) }))
    .filter(({ mac_address }) => !bonded.has(mac_address));
  const dns = config.get("dns-resolver").get("config");
  const settings = {
    nic,
    bond,
    vlan: ofType("vlan").map((link) => vlanOf(link, linkOf)),
    address: links.flatMap((link) => addressesOf(link, linkOf)),
    route: config
      .get("routes")
      .get("config")
      .items()
      .map((route) => routeOf(route, linkOf)),
    dns: dns.get("server").texts(),
    dns_search: dns.get("search").texts(),
  } satisfies Network;
  for (const link of links) link.get("identifier");
  for (const field of [config, dns, ...links]) field.listUnread();

  const filled = Object.entries(settings).filter(([, items]) => items.length > 0);
  return filled.length > 0 ? { settings: Object.fromEntries(filled), remark } : undefined;
}

/** NMState knows a card by the name that the system gives it, and network data by its MAC address. */
function naming(links: Field[], onlyCard: string | undefined): { linkOf: LinkOf; remark: string | undefined } {
  const isVirtual = (name: string | undefined) =>
    links.some((link) => nameOf(link) === name && typeOf(link) !== "ethernet");
  const macOf = (name: string | undefined) =>
    links
      .find((link) => nameOf(link) === name)
      ?.get("mac-address")
      .text();
  const mentioned = links.flatMap((link) => [
    nameOf(link),
    link.get("vlan").get("base-iface").text(),
    ...membersOf(link),
  ]);
  const cards = [...new Set(mentioned)].filter((name) => name && !isVirtual(name));
  const assumed = cards.length === 1 && !macOf(cards[0]) ? onlyCard : undefined;
  const linkOf: LinkOf = (name) => {
    if (name && isVirtual(name)) return name;
    const mac = macOf(name) ?? (name === cards[0] ? assumed : undefined);
    if (mac) return parseMac(mac) ?? mac;
    throw new NoEquivalent(`networkConfig knows the card ${name} only by name. Add an interface with its mac-address.`);
  };
  return { linkOf, remark: assumed && "The one card of a networkConfig is taken to be that of bootMACAddress." };
}

function membersOf(link: Field): string[] {
  return ["port", "ports", "slaves"].flatMap((key) => link.get("link-aggregation").get(key).texts());
}

function bondOf(link: Field, linkOf: LinkOf): Bond {
  const aggregation = link.get("link-aggregation");
  const options = aggregation.get("options");
  // The check of the network holds the mode and the options to their words.
  const bond = {
    name: nameOf(link),
    mac_addresses: membersOf(link).map(linkOf),
    mac_address: link.get("mac-address").text(),
    mode: aggregation.get("mode").text(),
    mtu: numberOf(link.get("mtu")),
    xmit_hash_policy: options.get("xmit_hash_policy").text(),
    lacp_rate: options.get("lacp_rate").text(),
  } as Bond;
  for (const field of [aggregation, options]) field.listUnread();
  return bond;
}

function vlanOf(link: Field, linkOf: LinkOf): Vlan {
  const vlan = link.get("vlan");
  const [base, id] = [vlan.get("base-iface").text(), Number(vlan.get("id").text())];
  vlan.listUnread();
  return { name: nameOf(link) ?? "", link: linkOf(base), id, mtu: numberOf(link.get("mtu")) };
}

function addressesOf(owner: Field, linkOf: LinkOf): NetworkAddress[] {
  const [ipv4, ipv6] = [owner.get("ipv4"), owner.get("ipv6")];
  const enabled = [ipv4, ipv6].filter((family) => family.get("enabled").flag() !== false);
  const isOn = (family: Field, key: string) => enabled.includes(family) && family.get(key).flag();
  const cidrOf = (address: Field) => `${address.get("ip").text()}/${address.get("prefix-length").text()}`;
  const [dhcp, dhcp6, slaac] = [isOn(ipv4, "dhcp"), isOn(ipv6, "dhcp"), isOn(ipv6, "autoconf")];
  const addresses = [
    ...enabled.flatMap((family) => family.get("address").items()).map((address) => ({ cidr: cidrOf(address) })),
    ...(dhcp ? [{ dhcp }] : []),
    ...(dhcp6 ? [{ dhcp6 }] : []),
    ...(slaac ? [{ slaac }] : []),
  ];
  for (const family of enabled) family.listUnread();
  return addresses.map((address) => ({ link: linkOf(nameOf(owner)), ...address }));
}

const MAIN_TABLE = 254;

function routeOf(route: Field, linkOf: LinkOf): Route {
  const [link, gateway] = [route.get("next-hop-interface").text(), route.get("next-hop-address").text()];
  if (!gateway || (numberOf(route.get("table-id")) || MAIN_TABLE) !== MAIN_TABLE) {
    throw new NoEquivalent("networkConfig has a route without a next hop, or in a table of its own. Remove it.");
  }
  const [destination = "", metric] = [route.get("destination").text(), numberOf(route.get("metric"))];
  route.listUnread();
  return { destination, gateway, link: link && linkOf(link), metric: metric || undefined };
}
