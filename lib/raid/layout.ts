import * as z from "zod";
import { expecting, fields, flag, orDigits, parseInput, withoutBlankKeys } from "../input";
import { show, throwInvalid } from "../problem";
import { parseHints, type DeviceHints } from "./hints";
import { levels, parseLevel, type RaidLevel } from "./levels";

interface Volume {
  name?: string | null | undefined;
  /** Text from elsewhere is read in any usual spelling, such as `"RAID1"` or `"raid-10"`. */
  level: RaidLevel | number;
  /** GiB. Absent or `"MAX"`: all the space. */
  sizeGb?: number | "MAX" | null | undefined;
  root?: boolean | null | undefined;
}

export interface HardwareVolume extends Volume {
  controller?: string | null | undefined;
  physicalDisks?: readonly string[] | null | undefined;
  numberOfPhysicalDisks?: number | null | undefined;
  /** `hdd` or `ssd`. */
  diskType?: string | null | undefined;
  /** `sata`, `sas` or `scsi`. */
  interfaceType?: string | null | undefined;
  sharePhysicalDisks?: boolean | null | undefined;
}

export interface SoftwareVolume extends Volume {
  /** One set of hints for each member. Absent: every disk of the machine. */
  physicalDisks?: readonly DeviceHints[] | null | undefined;
}

/** The RAID that a node should have, as plain JSON. Where a layout is `undefined`, RAID is left alone. */
export type RaidLayout =
  | { kind: "hardware"; volumes: readonly HardwareVolume[] }
  | { kind: "software"; volumes: readonly SoftwareVolume[] }
  /** `only` is Metal3's empty list of that kind, which asks for nothing where there can be no such volumes. */
  | { kind: "clear"; only?: "hardware" | "software" | undefined };

const text = z.string(expecting("text")).trim();

const count = (allowed: string) => orDigits(z.int(expecting(allowed)).min(1, expecting(allowed)));
const oneOf = <const T extends string>(...words: [T, ...T[]]) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.trim().toLowerCase() : value),
    z.enum(words, expecting(`one of ${words.join(", ")}, or leave it out`)),
  );
const listOf = <T>(item: z.ZodType<T>, allowed: string) =>
  z.array(item, expecting(allowed)).transform((items) => (items.length ? items : undefined));

export const levelSchema: z.ZodType<RaidLevel> = z.preprocess(
  (typed) => parseLevel(typed) ?? typed,
  z.enum(levels, expecting(`one of the RAID levels ${levels.join(", ")}`)),
);

const common = {
  name: text.max(64, expecting("a name of at most 64 characters")).optional(),
  level: levelSchema,
  sizeGb: z
    .preprocess(
      (size) => (typeof size === "string" && size.trim().toUpperCase() === "MAX" ? undefined : size),
      count("a whole number of GiB above 0, or leave it out for all the space").optional(),
    )
    .optional(),
  root: flag.optional(),
};

export const DISK_TYPES = ["hdd", "ssd"] as const;
export const INTERFACE_TYPES = ["sata", "sas", "scsi"] as const;

const hardwareVolume = fields({
  ...common,
  controller: text.optional(),
  physicalDisks: listOf(text.min(1, expecting("the ID of a disk")), "a list of disk IDs").optional(),
  numberOfPhysicalDisks: count("a whole number above 0").optional(),
  diskType: oneOf(...DISK_TYPES).optional(),
  interfaceType: oneOf(...INTERFACE_TYPES).optional(),
  sharePhysicalDisks: flag.optional(),
});

const hints = z.preprocess(
  withoutBlankKeys,
  z.record(z.string(), z.unknown(), expecting('device hints, such as { name = "/dev/sda" }')),
);
const softwareVolume = fields({ ...common, physicalDisks: listOf(hints, "a list of device hints").optional() });

const volumesOf = <T>(volume: z.ZodType<T>) =>
  z.array(volume, expecting("a list of volumes")).min(1, "There are no volumes. Add one, or use clear to delete all.");

const schemas = {
  hardware: fields({ kind: z.literal("hardware"), volumes: volumesOf(hardwareVolume) }),
  software: fields({ kind: z.literal("software"), volumes: volumesOf(softwareVolume) }),
  clear: fields({ kind: z.literal("clear"), only: oneOf("hardware", "software").optional() }),
};

export type CanonicalHardware = z.output<typeof hardwareVolume>;
export type CanonicalSoftware = z.output<typeof softwareVolume>;
export type CanonicalLayout = z.output<(typeof schemas)[keyof typeof schemas]>;

/** The layout in Ironic's spelling and without blanks: the form to store. Throws on a malformed value. */
export function canonicalLayout(layout: RaidLayout): CanonicalLayout {
  if (!Object.hasOwn(schemas, layout.kind)) {
    throwInvalid(["kind"], `${show(layout.kind)} is not a kind of layout. Use hardware, software or clear.`);
  }
  // The round trip drops the keys that parsing left undefined.
  return JSON.parse(JSON.stringify(parseInput<CanonicalLayout>(schemas[layout.kind], layout))) as CanonicalLayout;
}

/** What each volume puts on the disks. Its name and its root mark are no part of that, so they never erase them. */
function essences(layout: CanonicalLayout): string[] {
  switch (layout.kind) {
    case "clear":
      return [String(layout.only)];
    case "software":
      return layout.volumes.map((v) =>
        JSON.stringify([
          v.level,
          v.sizeGb,
          v.physicalDisks?.map((member) => JSON.stringify(parseHints(member))).sort(),
        ]),
      );
    case "hardware":
      return layout.volumes.map((v) =>
        JSON.stringify([
          [v.level, v.sizeGb, v.controller || null, v.diskType, v.interfaceType],
          [v.physicalDisks?.toSorted(), v.numberOfPhysicalDisks ?? v.physicalDisks?.length, !!v.sharePhysicalDisks],
        ]),
      );
  }
}

/** Whether two layouts give the same volumes, however they are spelt, named and ordered. */
export function sameLayout(a: RaidLayout | undefined, b: RaidLayout | undefined): boolean {
  if (!a || !b) return !a && !b;
  const key = (layout: RaidLayout) => JSON.stringify([layout.kind, essences(canonicalLayout(layout)).sort()]);
  return key(a) === key(b);
}

/**
 * The layout that was built, in its own order, with the root marks of one that gives the same volumes. A new order alone
 * moves no mark, or the next installation would go over a volume with data.
 */
export function withRootOf(built: RaidLayout, wanted: RaidLayout): RaidLayout {
  const [ours, theirs] = [canonicalLayout(built), canonicalLayout(wanted)];
  if (ours.kind === "clear" || theirs.kind === "clear") return built;
  const keysOf = (layout: typeof ours, byName: boolean) =>
    essences(layout).map((essence, i) => (byName ? essence + layout.volumes[i]?.name : essence));
  // Only their names tell volumes apart that are otherwise alike.
  const byName = keysOf(ours, true).sort().join() === keysOf(theirs, true).sort().join();
  const [ourKeys, theirKeys] = [keysOf(ours, byName), keysOf(theirs, byName)];
  const isReordered = ourKeys.join() !== theirKeys.join();
  if (isReordered && theirs.volumes.every(({ root }) => !root)) return built;

  const unmatched = theirs.volumes.map((volume, i) => ({ root: volume.root, key: theirKeys[i] }));
  const volumes = ours.volumes.map((volume, i) => {
    const place = unmatched.findIndex(({ key }) => key === ourKeys[i]);
    const [twin] = unmatched.splice(place, 1);
    return { ...volume, root: twin?.root };
  });
  return canonicalLayout({ kind: ours.kind, volumes } as RaidLayout);
}
