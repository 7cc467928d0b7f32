import { createHash } from "node:crypto";
import { nodeName } from "../../ironic/model";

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
