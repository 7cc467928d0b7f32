import * as z from "zod";
import { perPlainField, type PlainReplies } from "../node/plain-fields";
import type { ProvisionState } from "./states";
import { isRedacted, recentText, replyMap, replyText } from "./values";

const internalInfo = z.object({
  /** Policy hides the map, so the other keys are not known. */
  redacted: z.boolean().optional(),
  /** The agent reports its steps anew for each deployment, so this tells one installation from the next. */
  agent_cached_deploy_steps_refreshed: z.string().nullish(),
  /** The same for each cleaning. */
  agent_cached_clean_steps_refreshed: z.string().nullish(),
  /** Set by the agent's heartbeat, and removed when Ironic powers the machine off. */
  agent_url: z.string().nullish(),
  /** In UTC, without a zone. */
  agent_last_heartbeat: z.string().nullish(),
  /** Set while `autodetect` has put another deploy interface in its own place. */
  original_deploy_interface: z.string().nullish(),
  /** Of the last image that a deployment named. Only an undeploy removes it. */
  is_whole_disk_image: z.boolean().nullish(),
});

export const nodeReply = z.object({
  ...(perPlainField((field) => field.reply) as PlainReplies),
  uuid: z.string(),
  driver_info: replyMap,
  properties: replyMap,
  extra: replyMap,
  instance_info: replyMap,
  instance_uuid: replyText,
  allocation_uuid: replyText,
  traits: z.array(z.string()),
  protected: z.boolean(),
  maintenance: z.boolean(),
  maintenance_reason: replyText,
  fault: replyText,
  health: recentText,
  parent_node: recentText,
  /** A later Ironic may add states, which `stateOf` tells. */
  provision_state: z.string() as z.ZodType<ProvisionState>,
  target_provision_state: replyText,
  provision_updated_at: replyText,
  power_state: replyText,
  target_power_state: replyText,
  last_error: replyText,
  /** Null where it is hidden too. A write then meets the lock, and is tried again. */
  reservation: replyText.transform((holder) => (isRedacted(holder) ? null : holder)),
  clean_step: replyMap,
  deploy_step: replyMap,
  service_step: replyMap,
  raid_config: replyMap,
  target_raid_config: replyMap,
  inspection_finished_at: replyText,
  /** Just after a write of ours, this is the time by Ironic's clock. */
  updated_at: z.string().nullish(),
  /** Only the keys that we go by. Undefined in a list that has left the field out. */
  driver_internal_info: z.preprocess((info) => (isRedacted(info) ? { redacted: true } : info), internalInfo).nullish(),
});
export type Node = z.infer<typeof nodeReply>;

/** A node with these values, and otherwise as Ironic would have it just after its creation. */
export function nodeWith(values: Partial<Node>): Node {
  return { ...BLANK_NODE, ...values };
}

const BLANK_NODE = nodeReply.parse({
  ...Object.fromEntries(Object.keys(nodeReply.shape).map((name) => [name, null])),
  uuid: "",
  driver: "",
  traits: [],
  protected: false,
  maintenance: false,
  provision_state: "enroll",
});

export const portReply = z.object({
  uuid: z.string(),
  node_uuid: z.string(),
  address: z.string(),
  name: recentText,
  pxe_enabled: z.boolean().nullable(),
  is_smartnic: z.boolean().nullish(),
  physical_network: replyText,
  portgroup_uuid: replyText,
  local_link_connection: replyMap,
  extra: replyMap,
});
export type Port = z.infer<typeof portReply>;

/** A port with these values, and otherwise as Ironic would have it just after its creation. */
export function portWith(values: object): Port {
  return portReply.parse({ pxe_enabled: true, physical_network: null, portgroup_uuid: null, ...values });
}

const names = z
  .array(z.string())
  .nullable()
  .transform((value) => value ?? []);

export const allocationReply = z.object({
  uuid: z.string(),
  name: replyText,
  state: z.enum(["allocating", "active", "error"]),
  last_error: replyText,
  node_uuid: replyText,
  resource_class: replyText,
  traits: names,
  candidate_nodes: names,
  owner: recentText,
  extra: replyMap,
});
export type Allocation = z.infer<typeof allocationReply>;

export const biosSettingReply = z.object({
  name: z.string(),
  value: replyText,
  attribute_type: recentText,
  allowable_values: z.array(z.string()).nullish(),
  lower_bound: z.coerce.number().nullish(),
  upper_bound: z.coerce.number().nullish(),
  min_length: z.number().nullish(),
  max_length: z.number().nullish(),
  read_only: z.boolean().nullish(),
  reset_required: z.boolean().nullish(),
});
export type ListedBiosSetting = z.infer<typeof biosSettingReply>;

export const inventoryReply = z.object({ inventory: replyMap, plugin_data: replyMap });
export type Inventory = z.infer<typeof inventoryReply>;

export const historyEventReply = z.object({ created_at: z.string(), severity: replyText, event: replyText });
export type HistoryEvent = z.infer<typeof historyEventReply>;
