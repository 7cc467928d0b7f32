import * as z from "zod";
import { isObject, withoutBlanks } from "../../lib/json";
import { DISK_TYPES, INTERFACE_TYPES, levels, type RaidLayout } from "../../lib/raid";
import {
  blocks,
  bool,
  choice,
  emptyState,
  list,
  map,
  optional,
  required,
  type StateOf,
  number,
  string,
} from "../plugin";
import type { Path } from "../../lib/problem";
import { camelCase } from "../../lib/text";
import { asTextMap } from "./text";

// The `raid` block, and its way to the library's layout and back. The two differ only in how their keys are spelt.

const wholeNumber = number(z.int("Use a whole number"));

const volume = {
  name: optional(string(), "Name of the volume."),
  level: required(
    choice(levels),
    'RAID level: "0", "1", "5", "6", "1+0", "5+0" or "6+0". `10` and `"RAID1"` also work.',
  ),
  size_gb: optional(
    wholeNumber,
    "Size in GiB: of a hardware volume itself, or of a software volume's partition on each member. Absent: all the space.",
  ),
  root: optional(
    bool(),
    "Marks the root volume, by default the first. Without root device hints, the system goes to the root volume.",
  ),
};

export const raidFields = {
  clear: optional(bool(), "Deletes all volumes, and creates none."),
  hardware_volume: blocks(
    {
      ...volume,
      controller: optional(string(), "ID of the RAID controller."),
      physical_disks: optional(
        list(string()),
        "IDs of the member disks. Needs `controller`. Absent: the provider chooses, and the plan says which.",
      ),
      number_of_physical_disks: optional(
        wholeNumber,
        "How many disks to use. Absent: the fewest that hold the volume.",
      ),
      disk_type: optional(choice(DISK_TYPES), "`hdd` or `ssd`."),
      interface_type: optional(choice(INTERFACE_TYPES), "`sata`, `sas` or `scsi`."),
      share_physical_disks: optional(bool(), "Lets other volumes use the same disks."),
    },
    "A volume on the RAID controller.",
  ),
  software_volume: blocks(
    { ...volume, physical_disks: optional(list(map(string())), "Device hints for each member. Absent: every disk.") },
    "A Linux md array. There may be two, and the first is level 1.",
  ),
};

/** `only` has no argument: it comes from an empty list in the `raid_config` of an `ironic_node_v1`. */
export type RaidBlock = StateOf<typeof raidFields> & { only?: "hardware" | "software" | undefined };

const snakeCased = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const respelt = (values: object, spell: (key: string) => string) =>
  Object.fromEntries(Object.entries(values).map(([key, value]: [string, unknown]) => [spell(key), value]));

export function raidLayout(raid: RaidBlock | null): RaidLayout | undefined {
  const kind = raid?.hardware_volume.length ? "hardware" : "software";
  const volumes = (raid?.[`${kind}_volume`] ?? []).map(({ physical_disks: disks, ...rest }) => ({
    ...respelt(rest, camelCase),
    physicalDisks: Array.isArray(disks) ? disks.map((disk) => (isObject(disk) ? withoutBlanks(disk) : disk)) : disks,
  }));
  if (volumes.length > 0) return { kind, volumes } as unknown as RaidLayout;
  return raid?.clear ? { kind: "clear", ...(raid.only && { only: raid.only }) } : undefined;
}

export function raidBlock(layout: RaidLayout | undefined): RaidBlock | null {
  const empty = emptyState(raidFields);
  if (!layout) return null;
  if (layout.kind === "clear") return { ...empty, clear: true, only: layout.only };
  const name = `${layout.kind}_volume` as const;
  const volumes = layout.volumes.map(({ level, sizeGb, physicalDisks, ...rest }) => ({
    ...emptyState(raidFields[name].schema),
    ...withoutBlanks(respelt(rest, snakeCased)),
    level: String(level),
    size_gb: typeof sizeGb === "number" ? sizeGb : null,
    physical_disks: physicalDisks?.map((disk) => (isObject(disk) ? asTextMap(disk) : disk)) ?? null,
  }));
  return { ...empty, [name]: volumes };
}

/** Where a fault in one of a layout's volumes is, inside the block. */
export function placeInBlock(layout: RaidLayout | undefined, [head, ...inside]: Readonly<Path>): Path {
  if (head !== "volumes") return [];
  return [`${layout?.kind}_volume`, ...inside.map((key) => (typeof key === "number" ? key : snakeCased(key)))];
}
