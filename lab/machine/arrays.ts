import { GiB, matches, usable, type Attached, type Hints, type SoftwareArray } from "./disks";

export interface LogicalDisk {
  raid_level: string;
  size_gb: number | "MAX";
  is_root_volume?: boolean;
  physical_disks?: Hints[];
}

const FEWEST_MEMBERS: Record<string, number> = { "0": 1, "1": 2, "5": 3, "6": 4, "1+0": 4 };

const EFI_GB = 550 / 1024;
const METADATA_GB = 64 / 1024;

function membersOf({ physical_disks }: LogicalDisk, disks: Attached[]): Attached[] {
  if (!physical_disks) return disks;
  const members: Attached[] = [];
  for (const hints of physical_disks) {
    const member = disks.find((disk) => !members.includes(disk) && matches(disk.device, hints));
    if (!member) throw new Error(`No candidates found for physical disk ${JSON.stringify(hints)}`);
    members.push(member);
  }
  return members;
}

/**
 * Lays out Linux md arrays by the agent's rules. `size_gb` is each member's partition, and the first one on a disk
 * loses the room that is kept for booting. A volume that takes all the space comes last.
 */
export function softwareArrays(
  wanted: LogicalDisk[],
  disks: Attached[],
  { boot, uefi }: { boot: number; uefi: boolean },
): SoftwareArray[] {
  if (wanted.length > 2 || wanted[0]?.raid_level !== "1") {
    throw new Error("Software RAID needs one or two logical disks, of which the first is RAID 1");
  }
  const reserveGb = (uefi ? EFI_GB : 0) + 1 / 1024;
  const usedGb = new Map<Attached, number>();
  const partition = (disk: Attached, sizeGb: LogicalDisk["size_gb"]) => {
    const [used, whole] = [usedGb.get(disk) ?? 0, disk.device.size / GiB];
    const [start, end] = [used || reserveGb, sizeGb === "MAX" ? whole : used + sizeGb];
    if (end > whole || end <= start) throw new Error(`Failed to create partitions on ${disk.device.name}`);
    usedGb.set(disk, end);
    return end - start;
  };

  const inOrder = wanted.toSorted((a, b) => Number(a.size_gb === "MAX") - Number(b.size_gb === "MAX"));
  return inOrder.map((volume, index) => {
    const { raid_level: level, size_gb, is_root_volume: root } = volume;
    const members = membersOf(volume, disks);
    const { length } = members;
    if (length < (FEWEST_MEMBERS[level] ?? Infinity)) throw new Error(`RAID ${level} cannot use ${length} disks`);
    const sizeGb = usable(level, length) * (Math.min(...members.map((disk) => partition(disk, size_gb))) - METADATA_GB);
    return { id: `/dev/md${index}`, level, sizeGb, drives: members.map(({ id }) => id).sort(), boot, root };
  });
}

/** The mirror of EFI partitions that the agent adds when it makes an array bootable. */
export function efiArrayFor({ drives }: SoftwareArray, index: number, boot: number): SoftwareArray {
  return { id: `/dev/md${index}`, level: "1", sizeGb: EFI_GB - 64 / 2 ** 20, drives, boot };
}
