import { entry } from "../../json";
import { CAPABILITIES, PLAIN_FIELDS, PLAIN_NAMES, type RecentName } from "../model";

const NAMED_FEATURES = {
  allocations: 52,
  "smart NICs": 53,
  "deploy templates": 55,
  "config drives": 56,
  "allocation updates": 57,
  "allocation backfill": 58,
  vendor_data: 59,
  "allocation owners": 60,
  deploy_steps: 69,
  "BIOS registries": 74,
  "node history": 78,
  inventory: 81,
  "child nodes": 83,
  firmware: CAPABILITIES["update firmware"],
  servicing: CAPABILITIES["change the BIOS of a running host"],
  "port names": 88,
  runbooks: 92,
  health: 109,
  "runbook traits and descriptions": 112,
} as const;

/** The oldest API that this client speaks. */
export const OLDEST = NAMED_FEATURES.allocations;

export type Feature = keyof typeof NAMED_FEATURES | RecentName;

const RECENT_NAMES = PLAIN_NAMES.filter((name): name is RecentName => PLAIN_FIELDS[name].since !== null);
const recentFields = RECENT_NAMES.map((name) => [name, Number(PLAIN_FIELDS[name].since)] as const);

/** The minor API version that brought each feature and each recent node field, in order. The major version is 1. */
export const FEATURES = Object.fromEntries(
  [...Object.entries(NAMED_FEATURES), ...recentFields].sort(([, a], [, b]) => a - b),
) as Record<Feature, number>;

/** The newest API that this client knows. A later one may change what replies mean. */
export const NEWEST = 115;

/** The minor number of a version such as "1.82". Compared as numbers, 1.100 follows 1.99. */
export function minorOf(version: string | undefined): number | undefined {
  const minor = /^1\.(\d+)$/.exec(version?.trim() ?? "")?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/** The recent node fields and filters that we never write. */
const REPORTED_FIELDS: Record<string, Feature> = {
  service_step: "servicing",
  health: "health",
  parent_node: "child nodes",
  include_children: "child nodes",
};

/** The features that writing, listing or filtering by these node fields needs. */
export function nodeFieldFeatures(fields: readonly string[]): Feature[] {
  const plain = RECENT_NAMES.filter((name) => fields.includes(name));
  return [...plain, ...fields.flatMap((field) => entry(REPORTED_FIELDS, field) ?? [])];
}

/** A value for `fields` that names those of the node fields that this version has. */
export function fieldsAt(version: number, fields: readonly string[]): string {
  return fields.filter((field) => nodeFieldFeatures([field]).every((need) => FEATURES[need] <= version)).join(",");
}
