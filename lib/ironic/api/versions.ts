/** The minor API version that brought each feature. The major version is always 1. */
export const FEATURES = {
  allocations: 52,
  "smart NICs": 53,
  "deploy templates": 55,
  "config drives": 56,
  "allocation updates": 57,
  "allocation backfill": 58,
  vendor_data: 59,
  "allocation owners": 60,
  lessee: 65,
  deploy_steps: 69,
  "BIOS registries": 74,
  "node history": 78,
  inventory: 81,
  shard: 82,
  firmware: 86,
  servicing: 87,
  "port names": 88,
  runbooks: 92,
  "runbook traits and descriptions": 112,
} as const;

export type Feature = keyof typeof FEATURES;

/** The oldest API that this client speaks. */
export const OLDEST = FEATURES.allocations;
/** The newest API that this client knows. A later one may change what replies mean. */
export const NEWEST = 115;

/** The minor number of a version such as "1.82". Compared as numbers, 1.100 follows 1.99. */
export function minorOf(version: string | undefined): number | undefined {
  const minor = /^1\.(\d+)$/.exec(version?.trim() ?? "")?.[1];
  return minor === undefined ? undefined : Number(minor);
}

const FIELD_FEATURES: Readonly<Record<string, Feature>> = {
  lessee: "lessee",
  shard: "shard",
  firmware_interface: "firmware",
  service_step: "servicing",
};

/** The features that writing, listing or filtering by these node fields needs. */
export function nodeFieldFeatures(fields: readonly string[]): Feature[] {
  return fields.flatMap((field) => FIELD_FEATURES[field] ?? []);
}

/** A value for `fields` that names those of the node fields that this version has. */
export function fieldsAt(version: number, fields: readonly string[]): string {
  return fields.filter((field) => nodeFieldFeatures([field]).every((need) => FEATURES[need] <= version)).join(",");
}
