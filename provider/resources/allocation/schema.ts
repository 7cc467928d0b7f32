import * as z from "zod";
import { ALLOCATION_ARGUMENTS, type AllocationRequest } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import { objectName, previewFields, sharedObject, timeouts, traitName } from "../../common";
import { Connection } from "../../connection";
import {
  block,
  bool,
  computed,
  dynamic,
  list,
  map,
  number,
  optional,
  required,
  string,
  type ConfigOf,
  type PlanArgs,
  type ReadArgs,
  type StateOf,
  type UpdateArgs,
} from "../../plugin";

// A template that reads these must not reinstall a machine because it was renamed or given another card.
const frozen = "as it was when the node was allocated.";

const word = string(z.string().min(1));

const selector = {
  min_memory_gb: optional(number(z.number().positive()), "Least memory in GiB. A node may report up to 5% less."),
  min_cpus: optional(number(z.int().positive()), "Least number of CPUs, as inspection counts them."),
  min_disk_gb: optional(number(z.number().positive()), "Least size of the root disk in GiB. A node may report 1 less."),
  min_gpus: optional(number(z.int().positive()), "Least number of GPUs, as the BMC or else the inventory lists them."),
  cpu_arch: optional(word, "Architecture, such as `x86_64` or `aarch64`."),
  labels: optional(map(word), "Values that the node's `extra` must have."),
};

const spread = {
  group: required(word, "Name of the group, which all allocations in this Ironic share."),
  by: required(word, "Key of the nodes' `extra` to spread over, such as `rack`."),
};

/** What the resource handles itself. Any other field needs a row in `ALLOCATION_FIELDS`, and each row needs a field. */
type OwnField =
  | ("id" | "failover" | "timeouts" | "state" | "last_error" | "abandoned_nodes" | "operations" | "effects")
  | ("node_uuid" | "node_name" | "mac_addresses" | "node_extra" | "node_properties");

export const allocationSchema = {
  id: computed(string(), "UUID of the allocation.", { notNull: true }),
  name: optional(string(objectName), "Unique name. A node of the same name is preferred."),
  resource_class: optional(string(), "Class of node to reserve. Required unless `node` is set.", { computed: true }),
  traits: optional(list(string(traitName)), "Traits that the node must have."),
  candidate_nodes: optional(
    list(string()),
    "UUIDs or names of the nodes to choose from. A change keeps the allocation while its node is still listed.",
  ),
  exclude_nodes: optional(
    list(string()),
    "UUIDs or names of nodes not to choose. Adding the allocation's own node moves it to another.",
  ),
  selector: block(
    selector,
    "What the node must have, by its properties or else its inventory. A change keeps the allocation while its node fits.",
  ),
  spread: block(spread, "Places a group as evenly as the free nodes allow. A change never moves the allocation."),
  failover: optional(bool(), "Moves the allocation, and its deployment, off a dead node to a free one that fits."),
  node: optional(string(), "UUID or name of a deployed node to reserve, instead of choosing an available one."),
  owner: optional(string(), "Project whose nodes to choose from."),
  extra: optional(dynamic(sharedObject), "Free-form data. Keys that are not named here are left alone."),
  timeouts,

  node_uuid: computed(string(), "UUID of the reserved node.", { notNull: true }),
  node_name: computed(string(), `Name of the node, ${frozen}`),
  mac_addresses: computed(
    list(string()),
    `The MAC address of each port but the BMC's own link, those that boot first, ${frozen}`,
  ),
  node_extra: computed(dynamic(), `The node's \`extra\`, ${frozen}`),
  node_properties: computed(dynamic(), `The node's \`properties\`, ${frozen}`),
  state: computed(
    string(),
    "`active`. Until the next apply it may be `missing` from Ironic, or `unconfirmed` after a killed run.",
  ),
  abandoned_nodes: computed(
    list(string()),
    "UUIDs of the dead nodes that it has left, and that have not been seen to be off. Each apply tries to power them off.",
  ),
  operations: computed(
    list(string()),
    "What this change does to each of `abandoned_nodes`, in their order. A refresh empties it.",
  ),
  effects: previewFields.effects,
  last_error: computed(string(), "Ironic's last error."),
} satisfies Record<keyof AllocationRequest | OwnField, unknown>;

export type AllocationSchema = typeof allocationSchema;
export type AllocationState = StateOf<AllocationSchema>;

export type Planning = Omit<PlanArgs<AllocationSchema, Connection>, "config">;
export type Reading = ReadArgs<AllocationSchema, Connection>;
export type Updating = Omit<UpdateArgs<AllocationSchema, Connection>, "config">;

export function requestOf(values: ConfigOf<AllocationSchema> | AllocationState): AllocationRequest {
  return pick(values, ALLOCATION_ARGUMENTS);
}
