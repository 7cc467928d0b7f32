import * as z from "zod";
import { type BiosRequest, fromMetal3 as biosFromMetal3 } from "../../lib/bios";
import { expecting, fields, fromJsonText, parseInput, withoutBlanks } from "../../lib/input";
import { isObject } from "../../lib/ironic/json";
import { refuse } from "../../lib/problem";
import { type DeviceHints, fromMetal3, type RaidLayout, rootDeviceFromMetal3 } from "../../lib/raid";

// RAID, BIOS and hints may be written as ironic_node has them, or as Metal3 does, whose keys have capitals.

const inMetal3Spelling = (value: unknown) => isObject(value) && Object.keys(value).some((key) => /[A-Z]/.test(key));

/** A block that is read from a resource is a list of one. */
const unwrapped = (value: unknown): unknown => (Array.isArray(value) && value.length <= 1 ? value[0] : value);

const any = z.unknown().optional();
const volume = { name: any, level: any, size_gb: any, root: any, physical_disks: any };
const controlled = { controller: any, number_of_physical_disks: any, disk_type: any, interface_type: any };

/** The library checks the values. */
const volumesOf = (shape: z.ZodRawShape) =>
  z
    .preprocess((value) => (isObject(value) ? [value] : value), z.array(fields(shape), expecting("a list of volumes")))
    .transform((volumes) => volumes.map(camelCased))
    .default([]);

function camelCased(values: object): object {
  const camel = (key: string) => key.replace(/_(.)/g, (_match, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [camel(key), value]));
}

const raidBlock = fields({
  clear: z.boolean(expecting("true or false")).optional(),
  hardware_volume: volumesOf({ ...volume, ...controlled, share_physical_disks: any }),
  software_volume: volumesOf(volume),
});

export function readRaid(input: unknown): RaidLayout | undefined {
  const value = unwrapped(fromJsonText(input, '{"hardware_volume":[{"level":"1"}]}')) ?? {};
  if (inMetal3Spelling(value)) return fromMetal3(value);
  const { clear, hardware_volume: hardware, software_volume: software } = parseInput(raidBlock, value);
  if ([clear, hardware.length, software.length].filter(Boolean).length > 1) {
    refuse([], "Use only one of clear, hardware_volume and software_volume.");
  }
  if (hardware.length > 0) return { kind: "hardware", volumes: hardware } as RaidLayout;
  if (software.length > 0) return { kind: "software", volumes: software } as RaidLayout;
  return clear ? { kind: "clear" } : undefined;
}

export function readBios(input: unknown): BiosRequest | undefined {
  const given = fromJsonText(input, '{"settings":{"BootMode":"Uefi"}}');
  const named = Array.isArray(given) && given.some((item) => isObject(item) && "name" in item);
  const value = named ? given : (unwrapped(given) ?? {});
  // The library checks the block's keys and values.
  return named || inMetal3Spelling(value) ? biosFromMetal3(value) : value;
}

export function readHints(input: unknown): DeviceHints | undefined {
  const value = withoutBlanks(fromJsonText(input, '{"name":"/dev/sda"}') ?? {});
  return inMetal3Spelling(value) ? rootDeviceFromMetal3(value) : (value as DeviceHints);
}
