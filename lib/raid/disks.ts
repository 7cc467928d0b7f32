import { type Problem, show, throwIfInvalid, throwInvalid } from "../problem";
import { sharesMembers } from "./arrays";
import { conditionsOf, type DeviceHints } from "./hints";
import { canonicalLayout, type CanonicalSoftware, type RaidLayout } from "./layout";
import { minimumMembers } from "./levels";
import { GiB, type InventoryDisk, isArray, listing, mayBeRoot, mayMatch, seenByAgent } from "./matching";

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
  const { volumes } = wanted;
  const alone = volumes.map((volume) => volumeProblem(volume, usable));
  const problems = alone.some(Boolean) ? alone : volumes.map((volume) => sharingProblem(volumes, volume, usable));
  throwIfInvalid(
    problems.flatMap((problem, i): Problem[] => {
      if (!problem) return [];
      const named = (volumes[i]?.physicalDisks ?? []).flatMap((member) => Object.keys(member));
      return [{ path: ["volumes", i, ...problem.path], message: `${problem.message} ${listing(disks, named)}` }];
    }),
  );
}

/** For each member of the volume, the disks that it may be. */
function candidatesOf({ physicalDisks }: CanonicalSoftware, disks: InventoryDisk[]): InventoryDisk[][] {
  if (!physicalDisks) return disks.map((disk) => [disk]);
  return physicalDisks.map(conditionsOf).map((member) => disks.filter((disk) => mayMatch(disk, member)));
}

const capacityGb = (disk: InventoryDisk) => (disk.size ?? Infinity) / GiB;

const LOWER_SIZE =
  "A software volume's size is what it takes of each member. Lower it, or choose larger physical disks.";

function volumeProblem(volume: CanonicalSoftware, disks: InventoryDisk[]): Problem | undefined {
  const { level, sizeGb, physicalDisks } = volume;
  if (disks.length < minimumMembers(level)) {
    const needs = `Software RAID ${level} needs at least ${minimumMembers(level)} disks`;
    return { path: ["level"], message: `${needs}, and the node has ${disks.length}. Add disks or change the layout.` };
  }

  const candidates = candidatesOf(volume, disks);
  const left = firstUnplaced(candidates);
  if (left >= 0) {
    const none = candidates[left]?.length ? "The other members take every disk that matches" : "No disk matches";
    return { path: ["physicalDisks", left], message: `${none} ${show(physicalDisks?.[left])}. Correct the hints.` };
  }

  const serves = (size: number) =>
    firstUnplaced(candidates.map((member) => member.filter((disk) => capacityGb(disk) >= size))) < 0;
  if (!sizeGb || serves(sizeGb)) return undefined;
  const room = Math.floor(Math.max(...disks.map(capacityGb).filter(serves)));
  return {
    path: ["sizeGb"],
    message: `${sizeGb} GiB does not fit: each member holds ${room} GiB at most. ${LOWER_SIZE}`,
  };
}

/** Two volumes on one disk add up. The fault is put on the one that the agent lays out last. */
function sharingProblem(
  volumes: CanonicalSoftware[],
  volume: CanonicalSoftware,
  disks: InventoryDisk[],
): Problem | undefined {
  const last = volumes.find(({ sizeGb }) => !sizeGb) ?? volumes.at(-1);
  if (volume !== last || volumes.length < 2) return undefined;
  const total = volumes.reduce((sum, { sizeGb = 0 }) => sum + sizeGb, 0);
  // A volume that takes all the space needs some to be left.
  const holdsBoth = (disk: InventoryDisk) => (volume.sizeGb ? capacityGb(disk) >= total : capacityGb(disk) > total);
  const mustShare = volumes.every((one) => sharesMembers(one, volume) && sharesMembers(volume, one));
  // A disk that holds both is a place for each volume, and any other is one place for either.
  const places = volumes.flatMap((one) => {
    const own = new Map(disks.filter(holdsBoth).map((disk) => [disk, { ...disk }]));
    const suits = (disk: InventoryDisk) => (mustShare ? holdsBoth(disk) : capacityGb(disk) >= (one.sizeGb ?? 0));
    return candidatesOf(one, disks).map((member) => member.filter(suits).map((disk) => own.get(disk) ?? disk));
  });
  if (firstUnplaced(places) < 0) return undefined;
  const needs = volume.sizeGb
    ? `The two volumes take ${total} GiB of a disk that they share, which is more than it holds`
    : `The other volume takes ${total} GiB of a disk that they share, which leaves nothing for this one`;
  return { path: ["sizeGb"], message: `${needs}. ${LOWER_SIZE}` };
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
