import * as z from "zod";
import { isObject, type JsonObject } from "../../json";

export const INTERFACES = [
  "bios",
  "boot",
  "console",
  "deploy",
  "firmware",
  "inspect",
  "management",
  "network",
  "power",
  "raid",
  "rescue",
  "storage",
  "vendor",
] as const;
export type InterfaceField = `${(typeof INTERFACES)[number]}_interface`;
export const INTERFACE_FIELDS = INTERFACES.map((name): InterfaceField => `${name}_interface`);

/** Builds an object with one entry for each `*_interface` field. */
export function perInterface<T>(value: (field: InterfaceField) => T): Record<InterfaceField, T> {
  return Object.fromEntries(INTERFACE_FIELDS.map((field) => [field, value(field)])) as Record<InterfaceField, T>;
}

export const text = z.string().nullable();
/** Undefined when the API version in use is older than the field. */
const recentText = text.optional();
/** Free-form maps are passed through, not copied. */
export const jsonMap = z
  .custom<JsonObject>(isObject, "expected an object")
  .nullish()
  .transform((value) => value ?? {});

export const nodeReply = z.object({
  uuid: z.string(),
  name: text,
  driver: z.string(),
  driver_info: jsonMap,
  properties: jsonMap,
  extra: jsonMap,
  instance_info: jsonMap,
  instance_uuid: text,
  allocation_uuid: text,
  resource_class: text,
  traits: z.array(z.string()),
  description: text,
  owner: text,
  lessee: recentText,
  shard: recentText,
  conductor_group: text,
  automated_clean: z.boolean().nullable(),
  protected: z.boolean(),
  maintenance: z.boolean(),
  maintenance_reason: text,
  fault: text,
  provision_state: z.string(),
  target_provision_state: text,
  provision_updated_at: text,
  power_state: text,
  target_power_state: text,
  last_error: text,
  reservation: text,
  clean_step: jsonMap,
  deploy_step: jsonMap,
  service_step: jsonMap,
  raid_config: jsonMap,
  target_raid_config: jsonMap,
  inspection_finished_at: text,
  ...perInterface(() => recentText),
});
export type Node = z.infer<typeof nodeReply>;

export const portReply = z.object({
  uuid: z.string(),
  node_uuid: z.string(),
  address: z.string(),
  name: recentText,
  pxe_enabled: z.boolean().nullable(),
  is_smartnic: z.boolean().nullish(),
  physical_network: text,
  portgroup_uuid: text,
  local_link_connection: jsonMap,
  extra: jsonMap,
});
export type Port = z.infer<typeof portReply>;

const names = z
  .array(z.string())
  .nullable()
  .transform((value) => value ?? []);

export const allocationReply = z.object({
  uuid: z.string(),
  name: text,
  state: z.enum(["allocating", "active", "error"]),
  last_error: text,
  node_uuid: text,
  resource_class: text,
  traits: names,
  candidate_nodes: names,
  owner: recentText,
  extra: jsonMap,
});
export type Allocation = z.infer<typeof allocationReply>;

export const biosSettingReply = z.object({
  name: z.string(),
  value: text,
  attribute_type: recentText,
  allowable_values: z.array(z.string()).nullish(),
  lower_bound: z.coerce.number().nullish(),
  upper_bound: z.coerce.number().nullish(),
  min_length: z.number().nullish(),
  max_length: z.number().nullish(),
  read_only: z.boolean().nullish(),
  reset_required: z.boolean().nullish(),
});
export type BiosSetting = z.infer<typeof biosSettingReply>;

export const inventoryReply = z.object({ inventory: jsonMap, plugin_data: jsonMap });
export type Inventory = z.infer<typeof inventoryReply>;

export const historyEventReply = z.object({ created_at: z.string(), severity: text, event: text });
export type HistoryEvent = z.infer<typeof historyEventReply>;
