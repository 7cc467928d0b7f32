import { createHash } from "node:crypto";

export const GiB = 2 ** 30;

export interface Controller {
  id: string;
  /** In Ironic's spelling. Left out, it has no place for volumes, as HPE shows each plain NVMe drive. */
  levels?: string[] | undefined;
  /** It is described in a collection of its own, which older Ironic does not read. */
  asCollection?: boolean;
}

export const defaultController = { id: "RAID.1", levels: ["0", "1", "5", "6", "1+0", "5+0", "6+0"] };

export const controllerOf = ({ controller }: Drive | Volume) => controller ?? defaultController.id;

export interface Drive {
  /** Unique on its controller only. */
  id: string;
  controller?: string;
  sizeGb: number;
  media: "HDD" | "SSD";
  protocol: string;
  /** By default its ID. */
  serial?: string | undefined;
  /** Redfish's words, by default Enabled and OK. */
  state?: string | undefined;
  health?: string | undefined;
}

/** A hardware volume, or a software array. `level` is in Ironic's spelling. */
export interface Volume {
  id: string;
  controller?: string;
  level: string;
  sizeGb: number;
  drives: string[];
}

const BLANK = {
  model: null,
  vendor: null,
  serial: null,
  wwn: null,
  wwn_with_extension: null,
  hctl: null,
  by_path: null,
};

/** A disk as the agent's inventory lists it. */
export interface BlockDevice extends Record<keyof typeof BLANK, string | null> {
  name: string;
  size: number;
  rotational: boolean;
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

/** The 128 bits by which a controller names a volume. */
export function wwnOf(volume: Volume): string {
  const digest = createHash("sha256")
    .update(`${controllerOf(volume)}/${volume.id}`)
    .digest("hex");
  return `600062b200000000${digest.slice(0, 16)}`;
}

const diskName = (index: number) => `/dev/sd${(index + 10).toString(36)}`;
const byName = (a: Attached, b: Attached) => (a.device.name < b.device.name ? -1 : 1);

/** Volumes come first, then the drives that no volume uses. The first two of those swap names at every other boot. */
export function attachedDisks(drives: Drive[], volumes: Volume[], boot: number): Attached[] {
  const holds = (volume: Volume, drive: Drive) =>
    controllerOf(volume) === controllerOf(drive) && volume.drives.includes(drive.id);
  const bare = drives.filter((drive) => drive.state !== "Absent" && !volumes.some((volume) => holds(volume, drive)));
  const first = volumes.length;
  const swaps: Record<number, number> =
    boot % 2 === 1 && bare.length > 1 ? { [first]: first + 1, [first + 1]: first } : {};
  const disks = [...volumes, ...bare].map((disk, index) => {
    const isVolume = "level" in disk;
    const members = isVolume ? drives.filter((drive) => holds(disk, drive)) : [disk];
    const wwn = `0x${isVolume ? wwnOf(disk) : `5000c5000000000${index.toString(16)}`}`;
    const hctl = `0:${isVolume ? 2 : 0}:${index}:0`;
    const device = {
      name: diskName(swaps[index] ?? index),
      size: Math.round(disk.sizeGb * GiB),
      rotational: members.some(({ media }) => media === "HDD"),
      model: isVolume ? "Virtual Volume" : "Virtual Drive",
      vendor: "Lab",
      serial: (isVolume ? undefined : disk.serial) ?? disk.id,
      wwn: wwn.slice(0, 18),
      wwn_with_extension: wwn,
      hctl,
      by_path: `/dev/disk/by-path/pci-0000:18:00.0-scsi-${hctl}`,
    };
    return { id: diskName(index), device };
  });
  return disks.sort(byName);
}

/** After a reboot, arrays are numbered down from md127 in the order of their partitions. */
export function attachedArrays(arrays: SoftwareArray[], disks: Attached[], boot: number): Attached[] {
  const assembled = arrays
    .filter(({ broken }) => !broken)
    .map((array, index) => {
      const name = array.boot === boot ? array.id : `/dev/md${127 - index}`;
      const rotational = disks.some(({ id, device }) => array.drives.includes(id) && device.rotational);
      return { id: array.id, device: { ...BLANK, name, rotational, size: Math.floor(array.sizeGb * GiB) } };
    });
  return assembled.sort(byName);
}

export type Hints = Record<string, string | number | boolean>;

function meets(actual: string | number, hint: string): boolean {
  const [, operator = "", wanted = ""] = /^(s==|s!=|<in>|<or>|==|!=|>=|<=|=|<|>)?\s*(.*)$/.exec(hint.trim()) ?? [];
  const [text, number] = [String(actual).toLowerCase(), Number(actual)];
  switch (operator) {
    case "<or>":
      return wanted.split("<or>").some((choice) => meets(actual, choice));
    case "<in>":
      return text.includes(wanted.toLowerCase());
    case "s!=":
    case "!=":
      return text !== wanted.toLowerCase();
    case "=":
    case ">=":
      return number >= Number(wanted);
    case "<=":
      return number <= Number(wanted);
    case ">":
      return number > Number(wanted);
    case "<":
      return number < Number(wanted);
    default:
      return text === wanted.toLowerCase();
  }
}

/** `allSerials` adds udev's long serial number, which the agent tries only when it looks for the root disk. */
export function matches(device: BlockDevice, hints: Hints, { allSerials = false } = {}): boolean {
  const { model, serial, size } = device;
  const serials = allSerials && serial ? [serial, `${model}_${serial}`.replaceAll(" ", "_")] : serial;
  const facts: Record<string, unknown> = { ...device, size: size / GiB, serial: serials };
  // The agent reads a missing value as the text "None".
  return Object.entries(hints).every(([key, hint]) =>
    [facts[key] ?? "None"].flat().some((fact: unknown) => meets(String(fact), String(hint))),
  );
}

/** How many drives' worth of data a volume holds. */
export const usable = (level: string, n: number) =>
  ({ "1": 1, "5": n - 1, "6": n - 2, "1+0": n / 2, "5+0": n - 2, "6+0": n - 4 })[level] ?? n;
