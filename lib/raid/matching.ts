import { parseBoolean } from "../input";
import { show } from "../problem";
import type { Condition, Operator } from "./hints";

// How the agent compares hints with disks, and how much of that an inventory shows.

/** An entry of `disks` in Ironic's inventory. Its fields have the names of the hints. */
export interface InventoryDisk {
  name?: string | null | undefined;
  /** Bytes. */
  size?: number | null | undefined;
  [field: string]: unknown;
}

export const GiB = 2 ** 30;

const comparisons: Record<Operator, (actual: string, ...operands: string[]) => boolean> = {
  "==": (a, b) => +a === +b,
  "!=": (a, b) => +a !== +b,
  "<": (a, b) => +a < +b,
  "<=": (a, b) => +a <= +b,
  ">": (a, b) => +a > +b,
  ">=": (a, b) => +a >= +b,
  "=": (a, b) => +a >= +b,
  "s==": (a, b) => a === b,
  "s!=": (a, b) => a !== b,
  "s<": (a, b) => a < b,
  "s<=": (a, b) => a <= b,
  "s>": (a, b) => a > b,
  "s>=": (a, b) => a >= b,
  "<in>": (a, b) => a.includes(b),
  "<or>": (a, ...any) => any.includes(a),
  "<all-in>": (a, ...all) => all.every((part) => a.includes(part)),
  "<range-in>": (a, open, low, high, close) =>
    (open === "[" ? +a >= +low : +a > +low) && (close === "]" ? +a <= +high : +a < +high),
};

export const holds = ({ operator, operands }: Condition, text: string) => comparisons[operator](text, ...operands);

export function meets(disk: InventoryDisk, condition: Condition): boolean {
  const { hint } = condition;
  // Newer agents report several serial numbers for one disk.
  return [disk[hint] ?? "none"].flat().some((value: unknown) => {
    // Ironic does not round sizes, and reads a missing text as "none".
    const actual = hint === "size" ? Number(value) / GiB : hint === "rotational" ? parseBoolean(value) : value;
    const text = String(actual).trim().toLowerCase();
    return text !== "" && holds(condition, text);
  });
}

/** A field that the inventory does not carry rules nothing out. */
export const mayMatch = (disk: InventoryDisk, conditions: Condition[]) =>
  conditions.every((condition) => disk[condition.hint] === undefined || meets(disk, condition));

/** For the root disk the agent also tries udev's spellings of the serial number and the WWN, which no inventory lists. */
export const mayBeRoot = (disk: InventoryDisk, conditions: Condition[]) =>
  conditions.every((condition) => mayMatch(disk, [condition]) || mayMeetUnlisted(disk, condition));

export const hasSeveralSpellings = (hint: string) => hint === "serial" || hint === "wwn";

/** Whether two identifiers may be the long and the short form of one. */
export const areAkin = (a: string, b: string) => a.includes(b) || b.includes(a);

function mayMeetUnlisted(disk: InventoryDisk, { hint, operator, operands }: Condition): boolean {
  if (!hasSeveralSpellings(hint) || isArray(disk)) return false;
  if (!disk[hint] || (operator !== "s==" && operator !== "<or>")) return true;
  const listed = [disk.serial, disk.wwn].flat().filter((value) => typeof value === "string");
  const parts = listed.map((value) =>
    value
      .trim()
      .toLowerCase()
      .replace(/^(0x|eui\.)/, "")
      .replace(/\s+/g, "_"),
  );
  return parts.some((part) => part !== "" && operands.some((operand) => areAkin(operand.replace(/^0x/, ""), part)));
}

export const isArray = (disk: InventoryDisk) => disk.name?.startsWith("/dev/md") ?? false;

/** Only the agent lists block devices. A BMC lists drives, which say little about the devices made of them. */
export const seenByAgent = (disks: readonly InventoryDisk[]) => disks.some((disk) => disk.name?.startsWith("/dev/"));

export function listing(disks: readonly InventoryDisk[], hints: string[] = []): string {
  const shown = [...new Set([...hints, "hctl", "model", "serial"])].filter((key) => key !== "name" && key !== "size");
  const lines = disks.map((disk) => {
    const size = disk.size ? [`${+(disk.size / GiB).toFixed(2)} GiB`] : [];
    const facts = shown.filter((key) => (disk[key] ?? "") !== "").map((key) => `${key} ${show(disk[key])}`);
    return `\n  ${[disk.name ?? "unnamed", ...size, ...facts].join(", ")}`;
  });
  return `The disks seen are:${lines.join("")}`;
}

// The disk that the agent takes when it has no hints.

const LEAST_ROOT = 4 * GiB;

/**
 * The smallest disks that are large enough, in the order of their names. The agent takes the first, and the names of
 * equal disks may change places at any boot.
 */
export function defaultRoots<Disk extends Pick<InventoryDisk, "name" | "size">>(disks: readonly Disk[]): Disk[] {
  const large = disks.filter(({ size }) => Number(size) >= LEAST_ROOT);
  const least = Math.min(...large.map(({ size }) => Number(size)));
  return large.filter(({ size }) => size === least).sort((a, b) => ((a.name ?? "") < (b.name ?? "") ? -1 : 1));
}

/** A hint that only this one of the agent's disks meets, whatever it is called. */
export function lastingHint(disk: InventoryDisk, disks: readonly InventoryDisk[]): Record<string, string> | undefined {
  for (const hint of ["wwn_with_extension", "serial"]) {
    const value = disk[hint];
    const isPlain = typeof value === "string" && /^[\w.:-]+$/.test(value);
    if (isPlain && disks.filter((other) => other[hint] === value).length === 1) return { [hint]: value };
  }
  return undefined;
}
