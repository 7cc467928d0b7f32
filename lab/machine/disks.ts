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
  model: string;
  vendor: string;
  serial: string;
  wwn: string;
  hctl: string | null;
  by_path: string | null;
}

export type Hints = Record<string, string | number | boolean>;

export const defaultDrives: Drive[] = [0, 1, 2, 3, 4, 5].map((bay) =>
  bay < 2
    ? { id: `Disk.${bay}`, sizeGb: 480, media: "SSD", protocol: "SATA" }
    : { id: `Disk.${bay}`, sizeGb: 2000, media: "HDD", protocol: "SAS" },
);

/** Volumes come first, then the drives that no volume uses, then software arrays. */
export function blockDevices(drives: Drive[], volumes: Volume[], arrays: Volume[]): BlockDevice[] {
  const spins = (ids: string[]) => drives.some(({ id, media }) => ids.includes(id) && media === "HDD");
  const bare = drives.filter(({ id }) => !volumes.some((volume) => volume.drives.includes(id)));
  const disks = [...volumes, ...bare.map((drive) => ({ ...drive, drives: [drive.id] }))].map((disk, index) => {
    const isVolume = index < volumes.length;
    const hctl = `0:${isVolume ? 2 : 0}:${index}:0`;
    return {
      name: `/dev/sd${String.fromCharCode(97 + index)}`,
      size: disk.sizeGb * GiB,
      rotational: spins(disk.drives),
      model: isVolume ? "Virtual Volume" : "Virtual Drive",
      vendor: "Lab",
      serial: disk.id,
      wwn: `0x5000c5000000000${index.toString(16)}`,
      hctl,
      by_path: `/dev/disk/by-path/pci-0000:18:00.0-scsi-${hctl}`,
    };
  });
  const blank = { rotational: false, model: "", vendor: "", serial: "", wwn: "", hctl: null, by_path: null };
  return [...disks, ...arrays.map(({ id, sizeGb }) => ({ ...blank, name: id, size: sizeGb * GiB }))];
}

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

export function matches(device: BlockDevice, hints: Hints): boolean {
  const facts: Record<string, string | number | boolean | null> = { ...device, size: device.size / GiB };
  return Object.entries(hints).every(([key, hint]) => {
    const fact = facts[key];
    return fact !== undefined && fact !== null && meets(String(fact), String(hint));
  });
}

export interface LogicalDisk {
  raid_level: string;
  size_gb: number | "MAX";
  physical_disks?: Hints[];
}

const usableDisks: Record<string, (members: number) => number> = {
  "0": (n) => n,
  "1": (n) => (n >= 2 ? 1 : 0),
  "5": (n) => (n >= 3 ? n - 1 : 0),
  "6": (n) => (n >= 4 ? n - 2 : 0),
  "1+0": (n) => (n >= 4 ? Math.floor(n / 2) : 0),
};

/** Lays out Linux md arrays by the agent's rules, where `size_gb` is the size of each member's partition. */
export function softwareArrays(wanted: LogicalDisk[], devices: BlockDevice[]): Volume[] {
  if (wanted.length > 2 || wanted[0]?.raid_level !== "1") {
    throw new Error("Software RAID needs one or two logical disks, of which the first is RAID 1");
  }
  const fixedGb = wanted.reduce((sum, { size_gb }) => sum + (size_gb === "MAX" ? 0 : size_gb), 0);
  return wanted.map(({ raid_level, size_gb, physical_disks }, index) => {
    const members: BlockDevice[] = physical_disks ? [] : devices;
    for (const hints of physical_disks ?? []) {
      const member = devices.find((device) => !members.includes(device) && matches(device, hints));
      if (!member) throw new Error(`No candidates found for physical disk ${JSON.stringify(hints)}`);
      members.push(member);
    }
    const usable = usableDisks[raid_level]?.(members.length);
    if (!usable) throw new Error(`Software RAID ${raid_level} cannot be built from ${members.length} disks`);
    const spareGb = Math.min(...members.map(({ size }) => size / GiB)) - fixedGb;
    if (spareGb < 0) throw new Error(`The disks are too small for ${fixedGb} GiB of software RAID`);
    const sizeGb = usable * (size_gb === "MAX" ? spareGb : size_gb);
    return { id: `/dev/md${index}`, level: raid_level, sizeGb, drives: members.map(({ name }) => name) };
  });
}
