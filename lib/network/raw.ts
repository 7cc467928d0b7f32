import { isBlank, isObject } from "../json";
import type { Path, Problem } from "../problem";
import { parseCidr, parseIp } from "./ip";
import type { Report } from "./parse";

// Messages quote nothing, because raw network data often comes from a secret.

type Entry = Record<string, unknown>;

const STATIC_TYPES: unknown[] = ["ipv4", "ipv6", "static", "static6"];

/**
 * What is plainly wrong with `network_data` that was written by hand. It judges only what cloud-init needs, and passes
 * over any symbol, which stands for a value that is not known yet.
 */
export function networkDataProblems(data: unknown): Problem[] {
  if (!isObject(data) || Object.values(data).every(isBlank)) return [];
  if (isBlank(data.links)) {
    const message = "It has no links. Use OpenStack's format, with links, networks and services, and not netplan's.";
    return [{ path: [], message }];
  }
  const problems: Problem[] = [];
  const report: Report = (path, message) => problems.push({ path, message });
  const links = entriesOf(data, "links", report);
  const ids = links.map(([link]) => link.id);
  const knowsAll = Array.isArray(data.links) && data.links.length === ids.length && !ids.some(isPending);
  const checkReference = (id: unknown, path: Path) => {
    if (!knowsAll || isBlank(id) || isPending(id) || ids.includes(id)) return;
    report(path, "No link has this id. Use the id of one of the links.");
  };

  for (const [link, path] of links) {
    requireKeys(link, keysOfLink(link), path, report);
    checkReference(link.vlan_link, [...path, "vlan_link"]);
    const members: unknown[] = Array.isArray(link.bond_links) ? link.bond_links : [];
    members.forEach((id, index) => checkReference(id, [...path, "bond_links", index]));
  }
  for (const [network, path] of entriesOf(data, "networks", report)) {
    const isStatic = STATIC_TYPES.includes(network.type);
    requireKeys(network, ["type", "link", ...(isStatic ? ["ip_address"] : [])], path, report);
    checkReference(network.link, [...path, "link"]);
    const address = network.ip_address;
    if (isStatic && typeof address === "string" && address && !parseIp(address) && !parseCidr(address)) {
      report([...path, "ip_address"], 'This is not an IP address. Write it like "192.0.2.11".');
    }
  }
  for (const [service, path] of entriesOf(data, "services", report)) requireKeys(service, ["address"], path, report);
  return problems;
}

const isPending = (value: unknown) => typeof value === "symbol";

function keysOfLink({ type, name }: Entry): string[] {
  if (type === "bond") return ["id", "bond_links"];
  if (type === "vlan") return ["id", "vlan_link", "vlan_id", "vlan_mac_address"];
  const needsMac = !isPending(type) && isBlank(name);
  return ["id", "type", ...(needsMac ? ["ethernet_mac_address"] : [])];
}

function requireKeys(entry: Entry, keys: string[], path: Path, report: Report): void {
  const missing = keys.filter((key) => entry[key] === undefined);
  if (missing.length > 0) report(path, `It lacks ${missing.join(" and ")}. Add what is missing.`);
}

/** The objects in one of the three lists, each with its path. */
function entriesOf(data: Entry, key: string, report: Report): [Entry, Path][] {
  const list = data[key] ?? [];
  if (isPending(list)) return [];
  if (!Array.isArray(list)) {
    report([key], "This is not a list. Use a list of objects.");
    return [];
  }
  return list.flatMap((entry: unknown, index): [Entry, Path][] => {
    if (isObject(entry)) return [[entry, [key, index]]];
    if (!isPending(entry)) report([key, index], "This is not an object. Use a list of objects.");
    return [];
  });
}
