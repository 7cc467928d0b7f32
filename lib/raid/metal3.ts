import * as z from "zod";
import { expecting, fields, fromJsonText, orDigits, parseInput } from "../input";
import { throwInvalid } from "../problem";
import type { DeviceHints } from "./hints";
import { canonicalLayout, levelSchema, type RaidLayout } from "./layout";

const text = z.string(expecting("text")).optional();
const flag = z.boolean(expecting("true or false")).optional();
const whole = expecting("a whole number from 0");
// Metal3 writes 0 for a number that is not set.
const amount = orDigits(z.int(whole).min(0, whole))
  .transform((n) => n || undefined)
  .optional();

const hintsSchema = fields({
  deviceName: text,
  hctl: text,
  model: text,
  vendor: text,
  serialNumber: text,
  minSizeGigabytes: amount,
  wwn: text,
  wwnWithExtension: text,
  wwnVendorExtension: text,
  rotational: flag,
}).transform((hints): DeviceHints => {
  const using = (operator: string, value?: string | number) => value && `${operator} ${value}`;
  const converted = {
    [hints.deviceName?.startsWith("/dev/disk/by-path/") ? "by_path" : "name"]: using("s==", hints.deviceName),
    hctl: using("s==", hints.hctl),
    model: using("<in>", hints.model),
    vendor: using("<in>", hints.vendor),
    serial: using("s==", hints.serialNumber),
    size: using(">=", hints.minSizeGigabytes),
    wwn: using("s==", hints.wwn),
    wwn_with_extension: using("s==", hints.wwnWithExtension),
    wwn_vendor_extension: using("s==", hints.wwnVendorExtension),
    rotational: hints.rotational,
  };
  return Object.fromEntries(Object.entries(converted).filter(([, value]) => value !== undefined));
});

const hardwareVolume = fields({
  level: levelSchema,
  sizeGibibytes: amount,
  name: text,
  rotational: flag,
  numberOfPhysicalDisks: amount,
  controller: text,
  physicalDisks: z.array(z.string(expecting("the ID of a disk")), expecting("a list of disk IDs")).optional(),
}).transform(({ sizeGibibytes, rotational, ...same }) => ({
  ...same,
  sizeGb: sizeGibibytes,
  diskType: rotational === undefined ? undefined : rotational ? "hdd" : "ssd",
}));

const softwareVolume = fields({
  level: levelSchema,
  sizeGibibytes: amount,
  physicalDisks: z.array(hintsSchema, expecting("a list of root device hints")).optional(),
  rootVolume: flag,
}).transform(({ sizeGibibytes, rootVolume, ...same }) => ({
  ...same,
  sizeGb: sizeGibibytes,
  root: rootVolume || undefined,
}));

const raidSchema = fields({
  hardwareRAIDVolumes: z.array(hardwareVolume, expecting("a list of volumes")).optional(),
  softwareRAIDVolumes: z.array(softwareVolume, expecting("a list of volumes")).optional(),
});

/** Reads the `raid` section of a Metal3 host, as an object or JSON text. `undefined`: leave RAID alone. */
export function fromMetal3(raid: unknown): RaidLayout | undefined {
  const value = fromJsonText(raid, '{"hardwareRAIDVolumes":[{"level":"1","sizeGibibytes":100}]}');
  const { hardwareRAIDVolumes: hardware, softwareRAIDVolumes: software } = parseInput(raidSchema, value ?? {});
  if (hardware?.length && software?.length) {
    throwInvalid(
      ["softwareRAIDVolumes"],
      "A node has hardware or software volumes, not both. Remove one of the lists.",
    );
  }
  if (hardware?.length) return canonicalLayout({ kind: "hardware", volumes: hardware });
  if (software?.length) return canonicalLayout({ kind: "software", volumes: software });
  if (hardware) return { kind: "clear", only: "hardware" };
  return software && { kind: "clear", only: "software" };
}

/** Turns Metal3's `rootDeviceHints`, as an object or JSON text, into Ironic's. `undefined`: there are none. */
export function rootDeviceFromMetal3(hints: unknown): DeviceHints | undefined {
  const converted = parseInput(hintsSchema, fromJsonText(hints, '{"deviceName":"/dev/sda"}') ?? {});
  return Object.keys(converted).length ? converted : undefined;
}
