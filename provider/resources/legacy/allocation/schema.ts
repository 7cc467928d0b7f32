import {
  computed,
  type DraftStateOf,
  emptyState,
  list,
  map,
  optional,
  required,
  type StateOf,
  string,
} from "../../../plugin";
import { allocationSchema, type AllocationSchema, type AllocationState } from "../../allocation";
import { sendableExtra } from "../values";

export const allocationV1Schema = {
  id: allocationSchema.id,
  name: optional(string(), "Unique name. A node of the same name is preferred."),
  resource_class: required(string(), "Class of node to reserve."),
  traits: optional(list(string()), "Traits that the node must have."),
  candidate_nodes: optional(list(string()), allocationSchema.candidate_nodes.description, { computed: true }),
  extra: optional(map(string()), "Free-form data. Keys that are not named here are left alone."),

  node_uuid: allocationSchema.node_uuid,
  state: allocationSchema.state,
  last_error: computed(string(), "Ironic's last error, or empty."),
};

export type AllocationV1Schema = typeof allocationV1Schema;
export type AllocationV1 = StateOf<AllocationV1Schema>;

/** The `ironic_allocation` that means the same. */
export function asAllocation(values: AllocationV1): AllocationState;
export function asAllocation(values: DraftStateOf<AllocationV1Schema>): DraftStateOf<AllocationSchema>;
export function asAllocation(values: DraftStateOf<AllocationV1Schema>): DraftStateOf<AllocationSchema> {
  return { ...emptyState(allocationSchema), ...values, extra: sendableExtra(values.extra) };
}
