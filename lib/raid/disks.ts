import { type Problem, show, throwIfInvalid, throwInvalid } from "../problem";
import { conditionsOf, type DeviceHints } from "./hints";
import { canonicalLayout, type CanonicalSoftware, type RaidLayout } from "./layout";
import { minimumMembers } from "./levels";
import { GiB, type InventoryDisk, isArray, listing, mayBeRoot, mayMatch, meets, seenByAgent } from "./matching";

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
  if (!seenByAgent(disks) || disks.some((disk) => mayBeRoot(disk, conditions))) return;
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
  const usable = disks.filter((disk) => !isArray(disk));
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
