import { show, throwInvalid } from "../problem";
import { dataDrives } from "./levels";
import { GiB, type InventoryDisk, listing, seenByAgent } from "./matching";
import type { LogicalDisk } from "./plan";
import { bareDrives, type Controller, describeVolume, type PlacedVolume, volumesOf } from "./storage";

// What a controller has made of the hardware volumes that were sent, and how the agent finds the root among them.

/** Controllers round sizes, and keep a little of each drive. */
const TOLERANCE = 0.02;

export function describeLogicalDisk({ raid_level, size_gb, controller, physical_disks }: LogicalDisk): string {
  const size = size_gb === "MAX" ? "all the space" : `${size_gb} GiB`;
  const drives = physical_disks ? `, on drives ${physical_disks.map(show).join(", ")}` : "";
  return `RAID ${raid_level}, ${size}${drives}${controller ? ` of controller ${show(controller)}` : ""}`;
}

/** For each volume that was sent, the one that stands for it, if there is one. What the BMC does not tell rules nothing out. */
function builtVolumes(sent: readonly LogicalDisk[], controllers: readonly Controller[]): (PlacedVolume | undefined)[] {
  const left = new Set(volumesOf(controllers).filter(({ level }) => level !== "JBOD"));
  const built = new Map<LogicalDisk, PlacedVolume>();
  // A volume that takes all the space fits more sizes, so it has the last pick.
  for (const disk of sent.toSorted((a, b) => Number(a.size_gb === "MAX") - Number(b.size_gb === "MAX"))) {
    const wantedGb = expectedGb(disk, sent, controllers);
    const distance = ({ size }: PlacedVolume) => (size && wantedGb ? Math.abs(size / GiB - wantedGb) : 0);
    const [best] = [...left]
      .filter((volume) => isPlacedAsSent(volume, disk) && distance(volume) <= 1 + (wantedGb ?? 0) * TOLERANCE)
      .sort((a, b) => distance(a) - distance(b));
    if (best && left.delete(best)) built.set(disk, best);
  }
  return sent.map((disk) => built.get(disk));
}

function isPlacedAsSent({ level, controller, drives }: PlacedVolume, disk: LogicalDisk): boolean {
  const named = disk.physical_disks as string[] | undefined;
  const sameDrives = !named || drives.length === 0 || named.toSorted().join() === drives.toSorted().join();
  return (level ?? disk.raid_level) === disk.raid_level && controller === (disk.controller ?? controller) && sameDrives;
}

/** Undefined for all the space of drives that are shared, or whose sizes are not known. */
function expectedGb(disk: LogicalDisk, sent: readonly LogicalDisk[], controllers: readonly Controller[]) {
  if (disk.size_gb !== "MAX") return disk.size_gb;
  const has = ({ physical_disks }: LogicalDisk, id: string) => physical_disks?.some((named) => named === id);
  const members = controllers.find(({ id }) => id === disk.controller)?.drives.filter(({ id }) => has(disk, id)) ?? [];
  const shares = (other: LogicalDisk) =>
    other.controller === disk.controller && members.some(({ id }) => has(other, id));
  if (members.length === 0 || sent.filter(shares).length > 1) return undefined;
  return (Math.min(...members.map(({ size }) => size ?? 0)) * dataDrives(disk.raid_level, members.length)) / GiB;
}

/** How the volumes differ from those that were sent: one line for each that is missing or left over. */
export function volumeFaults(sent: readonly LogicalDisk[], controllers: readonly Controller[]): string[] {
  const built = builtVolumes(sent, controllers);
  const isWanted = ({ controller, id }: PlacedVolume) =>
    built.some((one) => one?.controller === controller && one.id === id);
  const others = volumesOf(controllers).filter(
    (volume) => volume.level && volume.level !== "JBOD" && !isWanted(volume),
  );
  return [
    ...sent.filter((_, index) => !built[index]).map((disk) => `Missing: ${describeLogicalDisk(disk)}.`),
    ...others.map((volume) => `Not asked for: ${describeVolume(volume)} of controller ${show(volume.controller)}.`),
  ];
}

export interface VolumeChoice {
  hints: Record<string, string>;
  /** A hint can bound the size on one side only. Devices below this many GiB must go in `skip_block_devices`. */
  skipBelowGb?: number;
}

/**
 * What makes the agent install on the volume `sent[index]`, and on none of the machine's other volumes and drives.
 * Throws when it is gone, or when nothing that is known tells it from them. `disks` must be newer than the volumes.
 */
export function volumeChoice(
  sent: readonly LogicalDisk[],
  index: number,
  controllers: readonly Controller[],
  disks: readonly InventoryDisk[] = [],
): VolumeChoice {
  const root = builtVolumes(sent, controllers)[index];
  if (!root)
    throwInvalid(
      [],
      "The controller no longer has the root volume. Replace the node to build it again, or give root_device hints.",
    );
  const sizeGb = (root.size ?? 0) / GiB;
  // Where a volume's members are not known, neither are the drives that it leaves.
  const bare = controllers
    .filter(({ volumes }) => !volumes?.some(({ drives }) => drives.length === 0))
    .flatMap(bareDrives);
  // The agent's list has the disks that the BMC cannot see, and lacks the drives that a controller hides.
  const devices = seenByAgent(disks) ? disks : [...volumesOf(controllers), ...bare];
  const within = (low: number, high: number) =>
    devices.filter(({ size }) => Number(size) / GiB >= low && Number(size) / GiB < high);

  const sameSize = within(Math.floor(sizeGb), Math.floor(sizeGb) + 1);
  if (sameSize.length === 1 && Number.isInteger(Number(sameSize[0]?.size) / GiB))
    return { hints: { size: String(Math.floor(sizeGb)) } };
  if (root.wwn) return { hints: { wwn_with_extension: root.wwn } };
  for (const tolerance of [TOLERANCE, 0]) {
    const [low, high] = [Math.floor(sizeGb * (1 - tolerance)), Math.floor(sizeGb * (1 + tolerance)) + 1];
    if (low > 0 && within(low, high).length === 1) return { hints: { size: `< ${high}` }, skipBelowGb: low };
  }

  const driveSerials = controllers.flatMap(({ drives }) => drives.map(({ serial }) => serial));
  const volumes = (sameSize as InventoryDisk[]).filter(({ serial }) => !driveSerials.includes(serial as string));
  const serial = seenByAgent(disks) && volumes.length === 1 ? volumes[0]?.serial : undefined;
  if (typeof serial === "string" && serial) return { hints: { serial } };

  const cause = `The ${describeVolume(root)} cannot be told from the other disks by its size, and the BMC gives no WWN for it.`;
  const fix = "Give root_device hints, or give it a size that differs by 2 GiB or more, which erases it.";
  return throwInvalid([], seenByAgent(disks) ? `${cause} ${fix} ${listing(disks)}` : `${cause} ${fix}`);
}
