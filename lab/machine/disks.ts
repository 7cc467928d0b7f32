export const GiB = 2 ** 30;

export interface Drive {
  id: string;
  sizeGb: number;
  media: "HDD" | "SSD";
  protocol: "SAS" | "SATA";
}

/** A hardware volume, or a software array. `level` is in Ironic's spelling. */
export interface Volume {
  id: string;
  level: string;
  sizeGb: number;
  drives: string[];
}

/** A disk as the agent's inventory lists it. */
export interface BlockDevice {
  name: string;
  size: number;
  rotational: boolean;
  model: string | null;
  vendor: string | null;
  serial: string | null;
  wwn: string | null;
  hctl: string | null;
  by_path: string | null;
}

export const defaultDrives: Drive[] = [0, 1, 2, 3, 4, 5].map((bay) =>
  bay < 2
    ? { id: `Disk.${bay}`, sizeGb: 480, media: "SSD", protocol: "SATA" }
    : { id: `Disk.${bay}`, sizeGb: 2000, media: "HDD", protocol: "SAS" },
);

/** A software array. Its `id` and `drives` are lasting names, as in `Attached`. */
export interface SoftwareArray extends Volume {
  /** The boot in which it was made. Only that boot's agent knows it by its `id`, and remembers the root mark. */
  boot: number;
  root?: boolean | undefined;
  /** A member has been wiped, so it no longer assembles. */
  broken?: boolean;
}

/** A block device in one boot. `id` is the name that it has when nothing has moved, by which tests know it. */
export interface Attached {
  id: string;
  device: BlockDevice;
}

const diskName = (index: number) => `/dev/sd${String.fromCharCode(97 + index)}`;
const byName = (a: Attached, b: Attached) => (a.device.name < b.device.name ? -1 : 1);

/** Volumes come first, then the drives that no volume uses. The first two of those swap names at every other boot. */
export function attachedDisks(drives: Drive[], volumes: Volume[], boot: number): Attached[] {
  const spins = (ids: string[]) => drives.some(({ id, media }) => ids.includes(id) && media === "HDD");
  const bare = drives.filter(({ id }) => !volumes.some((volume) => volume.drives.includes(id)));
  const first = volumes.length;
  const swaps: Record<number, number> =
    boot % 2 === 1 && bare.length > 1 ? { [first]: first + 1, [first + 1]: first } : {};
  const disks = [...volumes, ...bare.map((drive) => ({ ...drive, drives: [drive.id] }))].map((disk, index) => {
    const isVolume = index < volumes.length;
    const hctl = `0:${isVolume ? 2 : 0}:${index}:0`;
    const device = {
      name: diskName(swaps[index] ?? index),
      size: disk.sizeGb * GiB,
      rotational: spins(disk.drives),
      model: isVolume ? "Virtual Volume" : "Virtual Drive",
      vendor: "Lab",
      serial: disk.id,
      wwn: `0x5000c5000000000${index.toString(16)}`,
      hctl,
      by_path: `/dev/disk/by-path/pci-0000:18:00.0-scsi-${hctl}`,
    };
    return { id: diskName(index), device };
  });
  return disks.sort(byName);
}

/** After a reboot, arrays are numbered down from md127 in the order of their partitions. */
export function attachedArrays(arrays: SoftwareArray[], disks: Attached[], boot: number): Attached[] {
  const blank = { model: null, vendor: null, serial: null, wwn: null, hctl: null, by_path: null };
  const assembled = arrays
    .filter(({ broken }) => !broken)
    .map((array, index) => {
      const name = array.boot === boot ? array.id : `/dev/md${127 - index}`;
      const rotational = disks.some(({ id, device }) => array.drives.includes(id) && device.rotational);
      return { id: array.id, device: { ...blank, name, rotational, size: Math.floor(array.sizeGb * GiB) } };
    });
  return assembled.sort(byName);
}
