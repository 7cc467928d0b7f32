import * as z from "zod";
import { canonicalLayout, type CanonicalSoftware, levelSchema, type RaidLayout } from "./layout";
import { dataDrives, minimumMembers } from "./levels";

// What the agent makes of a software layout.

const reportSchema = z.array(
  z.object({
    controller: z.literal("software"),
    raid_level: levelSchema,
    size_gb: z.union([z.coerce.number().int().positive(), z.literal("MAX")]),
    is_root_volume: z.boolean().optional(),
    physical_disks: z.array(z.record(z.string(), z.unknown())).optional(),
  }),
);

/** The software layout that a node's `raid_config` reports, whoever built it. `undefined`: it reports none. */
export function builtLayout(raidConfig: { logical_disks?: unknown }): RaidLayout | undefined {
  const volumes = reportSchema.safeParse(raidConfig.logical_disks).data?.map((disk) => ({
    level: disk.raid_level,
    sizeGb: disk.size_gb,
    root: disk.is_root_volume,
    physicalDisks: disk.physical_disks,
  }));
  return volumes?.length ? { kind: "software", volumes } : undefined;
}

export function softwareVolumes(layout: RaidLayout | undefined): CanonicalSoftware[] {
  const canonical = layout && canonicalLayout(layout);
  return canonical?.kind === "software" ? canonical.volumes : [];
}

/** Which volume is root: the marked one, or else the first that does not decline it. A software root is a mirror. */
export function rootIndex(layout: RaidLayout): number {
  const canonical = canonicalLayout(layout);
  const volumes = canonical.kind === "clear" ? [] : canonical.volumes;
  const marked = volumes.findIndex(({ root }) => root);
  const willing = volumes.findIndex(
    ({ root, level }) => root !== false && (level === "1" || layout.kind === "hardware"),
  );
  return marked >= 0 ? marked : Math.max(willing, 0);
}

/** GiB, from `least` up to but not including `below`. */
export interface SizeRange {
  least: number;
  below: number;
}

/** The agent leaves 551 MiB before a disk's first partition, for the EFI partition, and takes them out of its size. */
const BOOT_RESERVE_GB = 551 / 1024;
/** An allowance for what md keeps of each member for itself. */
const METADATA_GB = 0.25;
/** How many disks a machine is taken to have at most, where nothing tells. */
const MOST_DISKS = 64;

/** The sizes that the array of a volume may have. There are none to tell for one that takes all the space. */
export function possibleSizes(
  volumes: CanonicalSoftware[],
  volume: CanonicalSoftware,
  mostDisks = MOST_DISKS,
): SizeRange[] {
  const { level, sizeGb, physicalDisks } = volume;
  if (!sizeGb) return [];
  const fewest = minimumMembers(level);
  const counts = physicalDisks
    ? [physicalDisks.length]
    : Array.from({ length: mostDisks - fewest + 1 }, (_, i) => fewest + i);
  // Volumes with a size are laid out first, in order.
  const comesSecond = volumes
    .slice(0, volumes.indexOf(volume))
    .some((other) => other.sizeGb && sharesMembers(other, volume));
  const perMember = sizeGb - METADATA_GB - (comesSecond ? 0 : BOOT_RESERVE_GB);
  return counts
    .map((count) => dataDrives(level, count))
    .map((members) => ({ least: members * perMember, below: members * sizeGb }));
}

/** The same for a volume that takes the rest of drives with these sizes, in GiB. Any of them may be its smallest. */
export function possibleRests(volumes: CanonicalSoftware[], volume: CanonicalSoftware, drives: number[]): SizeRange[] {
  const rests = [...new Set(drives)].map((size) => size - partitionedGb(volumes, volume)).filter((rest) => rest > 0);
  return rests.flatMap((sizeGb) => possibleSizes([], { ...volume, sizeGb }, drives.length));
}

/** Whether `other` is on every member of `volume`. The agent takes the first disks that match, so equal hints lead to the same. */
export function sharesMembers({ physicalDisks }: CanonicalSoftware, volume: CanonicalSoftware): boolean {
  return !physicalDisks || JSON.stringify(physicalDisks) === JSON.stringify(volume.physicalDisks);
}

/** The GiB that each member of a volume gives to partitions with a size, as far as the layout proves it. */
export function partitionedGb(volumes: CanonicalSoftware[], volume: CanonicalSoftware): number {
  return volumes.filter((other) => sharesMembers(other, volume)).reduce((sum, { sizeGb = 0 }) => sum + sizeGb, 0);
}
