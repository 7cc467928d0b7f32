import { pick } from "../../../lib/json";
import { resource } from "../../connection";
import {
  computed,
  emptyState,
  list,
  map,
  optional,
  required,
  string,
  type DraftStateOf,
  type MoveArgs,
  type PrivateState,
  type StateOf,
} from "../../plugin";
import {
  allocationSchema,
  createAllocation,
  deleteAllocation,
  planAllocation,
  readAllocation,
  rememberAllocation,
  updateAllocation,
  type AllocationMemory,
  type AllocationSchema,
  type AllocationState,
} from "../allocation";
import { memory } from "../shared/memory";
import { asConfig, observedExtra, sendableExtra, warnOfRecordKey } from "./values";

const allocationV1Schema = {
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

type AllocationV1Schema = typeof allocationV1Schema;
type AllocationV1 = StateOf<AllocationV1Schema>;

/** The `ironic_allocation` that means the same. */
function asAllocation(values: AllocationV1): AllocationState;
function asAllocation(values: DraftStateOf<AllocationV1Schema>): DraftStateOf<AllocationSchema>;
function asAllocation(values: DraftStateOf<AllocationV1Schema>): DraftStateOf<AllocationSchema> {
  return { ...emptyState(allocationSchema), ...values, extra: sendableExtra(values.extra) };
}

/** Candidates may be given by name, and this type has no attribute for the name of its node. */
const { recall, remember } = memory<
  AllocationMemory & { node: Pick<AllocationState, "node_name" | "mac_addresses"> }
>();

const priorOf = (prior: AllocationV1, privateState: PrivateState) => ({
  ...asAllocation(prior),
  ...recall(privateState).node,
});

function reported(allocation: AllocationState, privateState: PrivateState) {
  if (allocation.mac_addresses) remember(privateState, { node: pick(allocation, ["node_name", "mac_addresses"]) });
  return { ...pick(allocation, ["id", "node_uuid", "state"]), last_error: allocation.last_error ?? "" };
}

// The handlers below save nothing half-way.
const checkpoint = () => undefined;

export const allocationV1 = resource({
  name: "ironic_allocation_v1",
  description:
    "An allocation, for configurations written for `openshift-metal3/ironic`. New ones use `ironic_allocation`.",
  schema: allocationV1Schema,
  validate: ({ config, diagnostics }) => warnOfRecordKey(config.extra, diagnostics),
  async plan(args): Promise<DraftStateOf<AllocationV1Schema>> {
    const { prior, planned, config, privateState } = args;
    // Old state that no refresh has completed.
    if (prior && !recall(privateState).node) remember(privateState, { imported: true });
    const change = { prior: prior && priorOf(prior, privateState), planned: asAllocation(planned) };
    const { state } = await planAllocation({ ...args, ...change }, { mayUpdate: false });
    return prior ? { ...planned, state } : { ...planned, candidate_nodes: config.candidate_nodes ?? [] };
  },
  async create(args) {
    const planned = args.planned as AllocationV1;
    const after = asAllocation(planned);
    const config = { ...asConfig(allocationSchema, after), ...pick(args.config, ["candidate_nodes"]) };
    const made = await createAllocation({ ...args, planned: after, config, checkpoint });
    return { ...planned, ...reported(made, args.privateState) };
  },
  async read(args) {
    const { prior, privateState, connection, signal } = args;
    // The old provider saved allocations that had failed, and that have no node to look for.
    if (!prior.node_uuid && !connection.pending)
      return (await connection.engine.client.allocations.find(prior.id, { signal })) ? prior : null;
    const found = await readAllocation({ ...args, prior: priorOf(prior, privateState) });
    if (!found) return null;
    return {
      ...prior,
      ...reported(found, privateState),
      name: found.name,
      extra: observedExtra(prior.extra, found.extra),
    };
  },
  async update(args) {
    const planned = args.planned as AllocationV1;
    const prior = priorOf(args.prior, args.privateState);
    await updateAllocation({ ...args, prior, planned: asAllocation(planned), checkpoint });
    return planned;
  },
  delete: (args) => deleteAllocation({ ...args, prior: asAllocation(args.prior) }),
  upgrade: ({ state }) => state as AllocationV1,
});

/** From `ironic_allocation_v1`, as either provider stored it. */
export function moveAllocation({ state, privateState }: MoveArgs): AllocationState {
  const old = state as AllocationV1;
  // Until a refresh has found the node's name, a plan cannot tell whether the candidates include it.
  rememberAllocation(privateState, { imported: true });
  return {
    ...asAllocation(old),
    name: old.name || null,
    traits: old.traits?.length ? old.traits : null,
    candidate_nodes: old.candidate_nodes?.length ? old.candidate_nodes : null,
  };
}
