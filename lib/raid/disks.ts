import { parseBoolean } from "../input";
import { type Problem, show, throwIfInvalid, throwInvalid } from "../problem";
import { type Condition, type DeviceHints, type Operator, parseHints } from "./hints";
import { canonicalLayout, type CanonicalSoftware, type RaidLayout } from "./layout";
import { minimumMembers } from "./levels";

/** An entry of `disks` in Ironic's inventory. Its fields have the names of the hints. */
export interface InventoryDisk {
  name?: string | null | undefined;
  /** Bytes. */
  size?: number | null | undefined;
  [field: string]: unknown;
}

const GiB = 2 ** 30;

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

function meets(disk: InventoryDisk, { hint, operator, operands }: Condition): boolean {
  // Newer agents report several serial numbers for one disk.
  return [disk[hint] ?? "none"].flat().some((value: unknown) => {
    // Ironic does not round sizes, and reads a missing text as "none".
    const actual = hint === "size" ? Number(value) / GiB : hint === "rotational" ? parseBoolean(value) : value;
    const text = String(actual).trim().toLowerCase();
    return text !== "" && comparisons[operator](text, ...operands);
  });
}

/** A field that the inventory does not carry rules nothing out. */
const mayMatch = (disk: InventoryDisk, conditions: Condition[]) =>
  conditions.every((condition) => disk[condition.hint] === undefined || meets(disk, condition));

/** Only the agent lists block devices. A BMC lists drives, which say little about the devices made of them. */
const seenByAgent = (disks: readonly InventoryDisk[]) => disks.some((disk) => disk.name?.startsWith("/dev/"));

function conditionsOf(hints: DeviceHints | undefined): Condition[] {
  const { conditions, problems } = parseHints(hints);
  throwIfInvalid(problems);
  return conditions;
}

function listing(disks: readonly InventoryDisk[], hints: string[] = []): string {
  const shown = [...new Set([...hints, "hctl", "model", "serial"])].filter((key) => key !== "name" && key !== "size");
  const lines = disks.map((disk) => {
    const size = disk.size ? [`${+(disk.size / GiB).toFixed(2)} GiB`] : [];
    const facts = shown.filter((key) => (disk[key] ?? "") !== "").map((key) => `${key} ${show(disk[key])}`);
    return `\n  ${[disk.name ?? "unnamed", ...size, ...facts].join(", ")}`;
  });
  return `The disks seen are:${lines.join("")}`;
}

/** The first disk that is known to meet every hint, as the agent would choose it. `undefined` without hints. */
export function matchRootDevice<Disk extends InventoryDisk>(
  hints: DeviceHints | undefined,
  disks: readonly Disk[],
): Disk | undefined {
  const conditions = conditionsOf(hints);
  if (!conditions.length) return undefined;
  return disks.find((disk) => conditions.every((c) => disk[c.hint] !== undefined && meets(disk, c)));
}

/** Throws when the inventory proves that no disk meets the hints. It must be newer than the last RAID change. */
export function checkRootDevice(hints: DeviceHints | undefined, disks: readonly InventoryDisk[]): void {
  const conditions = conditionsOf(hints);
  if (!seenByAgent(disks) || disks.some((disk) => mayMatch(disk, conditions))) return;
  const fix = "Correct the hints, or inspect the node again if its disks have changed.";
  const named = conditions.map(({ hint }) => hint);
  throwInvalid([], `No disk matches the root device hints ${show(hints)}. ${fix} ${listing(disks, named)}`);
}

/**
 * Throws when the inventory proves that software volumes cannot be built. Hardware volumes always pass,
 * because the agent sees a controller's volumes and not the drives behind them.
 */
export function checkDisks(layout: RaidLayout | undefined, disks: readonly InventoryDisk[]): void {
  const wanted = layout && canonicalLayout(layout);
  if (wanted?.kind !== "software" || !seenByAgent(disks)) return;
  // Existing arrays are deleted first, so they cannot be members.
  const usable = disks.filter((disk) => !disk.name?.startsWith("/dev/md"));
  throwIfInvalid(
    wanted.volumes.flatMap((volume, i): Problem[] => {
      const problem = volumeProblem(volume, usable);
      if (!problem) return [];
      const named = (volume.physicalDisks ?? []).flatMap((member) => Object.keys(member));
      return [{ path: ["volumes", i, ...problem.path], message: `${problem.message} ${listing(disks, named)}` }];
    }),
  );
}

function volumeProblem(volume: CanonicalSoftware, disks: InventoryDisk[]): Problem | undefined {
  const { level, sizeGb, physicalDisks } = volume;
  if (disks.length < minimumMembers(level)) {
    const needs = `Software RAID ${level} needs at least ${minimumMembers(level)} disks`;
    return { path: ["level"], message: `${needs}, and the node has ${disks.length}. Add disks or change the layout.` };
  }

  const candidates = physicalDisks?.map(conditionsOf).map((member) => disks.filter((disk) => mayMatch(disk, member)));
  const left = candidates ? firstUnplaced(candidates) : -1;
  if (left >= 0) {
    const none = candidates?.[left]?.length ? "The other members take every disk that matches" : "No disk matches";
    return { path: ["physicalDisks", left], message: `${none} ${show(physicalDisks?.[left])}. Correct the hints.` };
  }

  // An upper bound: each member gets its largest candidate, and only a mirror loses space.
  const sizes = (candidates ?? disks.map((disk) => [disk])).map((member) =>
    Math.max(...member.map((disk) => disk.size ?? Infinity)),
  );
  const room = Math.floor((Math.min(...sizes) * (level === "1" ? 1 : sizes.length)) / GiB);
  if (!sizeGb || sizeGb <= room) return undefined;
  const fix = "Lower the size, or choose larger physical disks.";
  return { path: ["sizeGb"], message: `${sizeGb} GiB does not fit: the members hold ${room} GiB at most. ${fix}` };
}

/** The first member that no assignment of distinct disks can serve, or -1. Disk order may change between boots. */
function firstUnplaced(candidates: InventoryDisk[][]): number {
  const holders = new Map<InventoryDisk, InventoryDisk[]>();
  const place = (member: InventoryDisk[], tried: Set<InventoryDisk>): boolean =>
    member.some((disk) => {
      if (tried.has(disk)) return false;
      tried.add(disk);
      const holder = holders.get(disk);
      if (holder && !place(holder, tried)) return false;
      holders.set(disk, member);
      return true;
    });
  return candidates.findIndex((member) => !place(member, new Set()));
}
