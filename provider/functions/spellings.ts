import * as z from "zod";
import { fromMetal3 as biosFromMetal3, type BiosRequest } from "../../lib/bios";
import { expecting, fields, flag, fromJsonText, parseInput, withoutBlankKeys } from "../../lib/input";
import { isObject } from "../../lib/json";
import { problemsIn, throwIfInvalid, throwInvalid, type Problem } from "../../lib/problem";
import {
  fromMetal3,
  planRaid,
  rootDeviceFromMetal3,
  type DeviceHints,
  type RaidLayout,
  type RaidOptions,
  type RaidPlan,
} from "../../lib/raid";
import { placeInBlock, raidFields, raidLayout, type RaidBlock } from "../common";
import { mapValues, type Schema } from "../plugin";

// RAID, BIOS and hints may be written as ironic_node has them, or as Metal3 does, whose keys have capitals.

const inMetal3Spelling = (value: unknown, pattern = /[A-Z]/) =>
  isObject(value) && Object.keys(value).some((key) => pattern.test(key));

/** A block that is read from a resource is a list of one. */
const unwrapped = (value: unknown): unknown => (Array.isArray(value) && value.length <= 1 ? value[0] : value);

/** The library checks the values. */
const volumesOf = (schema: Schema) => {
  const volume = fields(mapValues(schema, () => z.unknown().optional()));
  return z
    .preprocess((value) => (isObject(value) ? [value] : value), z.array(volume, expecting("a list of volumes")))
    .default([]);
};

const writtenBlock = fields({
  clear: flag.optional(),
  hardware_volume: volumesOf(raidFields.hardware_volume.schema),
  software_volume: volumesOf(raidFields.software_volume.schema),
});

export function planWrittenRaid(input: unknown, options: RaidOptions): RaidPlan {
  const value = unwrapped(fromJsonText(input, '{"hardware_volume":[{"level":"1"}]}')) ?? {};
  const metal3 = inMetal3Spelling(value);
  const layout = metal3 ? fromMetal3(value) : fromBlock(value);
  // Faults are placed by the user's keys, not the library's.
  const placed = ({ path, message }: Problem): Problem => {
    const inMetal3 = path[0] === "volumes" ? [`${layout?.kind}RAIDVolumes`, ...path.slice(1, 2)] : [];
    return { path: metal3 ? inMetal3 : placeInBlock(layout, path), message };
  };
  throwIfInvalid(problemsIn(() => planRaid(layout, options)).map(placed));
  return planRaid(layout, options);
}

function fromBlock(value: unknown): RaidLayout | undefined {
  const block = parseInput(writtenBlock, value) as RaidBlock;
  if ([block.clear, block.hardware_volume.length, block.software_volume.length].filter(Boolean).length > 1) {
    throwInvalid([], "Use only one of clear, hardware_volume and software_volume.");
  }
  return raidLayout(block);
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
