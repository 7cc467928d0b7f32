import * as z from "zod";
import { type BiosRequest, fromMetal3 as biosFromMetal3 } from "../../lib/bios";
import { expecting, fields, fromJsonText, parseInput, withoutBlankKeys } from "../../lib/input";
import { isObject } from "../../lib/json";
import { InvalidInputError, type Problem, throwInvalid } from "../../lib/problem";
import {
  type DeviceHints,
  fromMetal3,
  planRaid,
  type RaidLayout,
  type RaidOptions,
  type RaidPlan,
  rootDeviceFromMetal3,
} from "../../lib/raid";

// RAID, BIOS and hints may be written as ironic_node has them, or as Metal3 does, whose keys have capitals.

const inMetal3Spelling = (value: unknown, pattern = /[A-Z]/) =>
  isObject(value) && Object.keys(value).some((key) => pattern.test(key));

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

export function planWrittenRaid(input: unknown, options: RaidOptions): RaidPlan {
  const value = unwrapped(fromJsonText(input, '{"hardware_volume":[{"level":"1"}]}')) ?? {};
  const metal3 = inMetal3Spelling(value);
  const layout = metal3 ? fromMetal3(value) : fromBlock(value);
  try {
    return planRaid(layout, options);
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    // Faults are placed by the user's keys, not the library's.
    const placed = ({ path, message }: Problem): Problem => {
      if (path[0] !== "volumes") return { path: [], message };
      const inside = path.slice(1);
      if (metal3) return { path: [`${layout?.kind}RAIDVolumes`, ...inside.slice(0, 1)], message };
      return { path: [`${layout?.kind}_volume`, ...inside.map(snakeCased)], message };
    };
    throw new InvalidInputError(error.problems.map(placed));
  }
}

const snakeCased = (key: string | number) =>
  typeof key === "number" ? key : key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function fromBlock(value: unknown): RaidLayout | undefined {
  const { clear, hardware_volume: hardware, software_volume: software } = parseInput(raidBlock, value);
  if ([clear, hardware.length, software.length].filter(Boolean).length > 1) {
    throwInvalid([], "Use only one of clear, hardware_volume and software_volume.");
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
  return named || inMetal3Spelling(value, /^[a-z].*Enabled$/) ? biosFromMetal3(value) : value;
}

export function readHints(input: unknown): DeviceHints | undefined {
  const value = withoutBlankKeys(fromJsonText(input, '{"name":"/dev/sda"}') ?? {});
  return inMetal3Spelling(value) ? rootDeviceFromMetal3(value) : (value as DeviceHints);
}
