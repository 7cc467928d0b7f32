import { objectName, sharedObject, timeouts, traitName } from "../../common";
import { computed, type ConfigOf, dynamic, list, optional, type StateOf, string } from "../../plugin";

// A template that reads these must not reinstall a machine because it was renamed or given another card.
const frozen = "as it was when the node was allocated.";

export const allocationSchema = {
  id: computed(string(), "UUID of the allocation.", { notNull: true }),
  name: optional(string(objectName), "Unique name. A node of the same name is preferred."),
  resource_class: optional(string(), "Class of node to reserve. Required unless `node` is set.", { computed: true }),
  traits: optional(list(string(traitName)), "Traits that the node must have."),
  candidate_nodes: optional(
    list(string()),
    "UUIDs or names of the nodes to choose from. A change keeps the allocation while its node is still listed.",
  ),
  node: optional(string(), "UUID or name of a deployed node to reserve, instead of choosing an available one."),
  owner: optional(string(), "Project whose nodes to choose from."),
  extra: optional(dynamic(sharedObject), "Free-form data. Keys that are not named here are left alone."),
  timeouts,

  node_uuid: computed(string(), "UUID of the reserved node.", { notNull: true }),
  node_name: computed(string(), `Name of the node, ${frozen}`),
  mac_addresses: computed(list(string()), `The MAC address of each port, those that boot first, ${frozen}`),
  state: computed(string(), "`active`, or `missing` when it was deleted under a running system and awaits repair."),
  last_error: computed(string(), "Ironic's last error."),
};

export type AllocationSchema = typeof allocationSchema;
export type AllocationConfig = ConfigOf<AllocationSchema>;
export type AllocationState = StateOf<AllocationSchema>;
