import { createHash } from "node:crypto";
import { nodeName } from "../../ironic/model";
import { show } from "../../problem";
import type { ListedHost } from "./host";
import type { Report } from "./report";

const unaccented = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "");

/** Hands out each name once. One that is taken gets a number. */
export function distinct(separator: string, reserved: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set(reserved);
  const numbers = new Map<string, number>();
  return (wanted) => {
    let [name, number] = [wanted, numbers.get(wanted) ?? 1];
    while (taken.has(name)) name = `${wanted}${separator}${++number}`;
    taken.add(name);
    numbers.set(wanted, number);
    return name;
  };
}

/** An HCL identifier that resembles the name. */
export function labelOf(name: string, kind = "node"): string {
  const label = unaccented(name)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
  return /^[a-z]/.test(label) ? label : [kind, label].filter(Boolean).join("_");
}

export const isNodeName = (name: string) => nodeName.safeParse(name).success;

/** A name that Ironic accepts and that resembles this one. */
export function nodeNameLike(name: string): string {
  const plain = unaccented(name)
    .replace(/[^a-z\d_]+/gi, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 200);
  // Names in other scripts would all come to the same, and then depend on the order of the rows.
  const lost = /[^\P{L}a-z]/iu.test(unaccented(name));
  const mark = lost && createHash("sha256").update(name.normalize()).digest("hex").slice(0, 6);
  return [!isNodeName(plain) && "node", plain, mark].filter(Boolean).join("-");
}

/** Names that Ironic accepts are kept, and the others make way for them. */
export function naming(hosts: readonly ListedHost[], report: Report): (host: ListedHost) => string {
  const uses = new Map<string, number>();
  for (const { name } of hosts) uses.set(name, (uses.get(name) ?? 0) + 1);
  // Metal3's own spelling of a name within a namespace.
  const full = ({ name, namespace }: ListedHost) => (namespace && uses.get(name) !== 1 ? `${namespace}~${name}` : name);
  const free = distinct("-", hosts.map(full).filter(isNodeName));
  return (host) => {
    if (isNodeName(full(host))) return full(host);
    const name = free(nodeNameLike(full(host)));
    report.note(host.place, `Ironic does not accept the name ${show(host.name)}, so the node is ${show(name)}.`);
    return name;
  };
}

/** A heading or a key without case, spaces or punctuation. */
export const folded = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
