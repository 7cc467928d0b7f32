import { pick } from "../../../../lib/json";
import { resource } from "../../../connection";
import type { DraftStateOf, PrivateState } from "../../../plugin";
import {
  type AllocationMemory,
  allocationSchema,
  type AllocationState,
  createAllocation,
  deleteAllocation,
  planAllocation,
  planNewAllocation,
  readAllocation,
  updateAllocation,
} from "../../allocation";
import { memory } from "../../shared/memory";
import { asConfig, observedExtra, warnOfRecordKey } from "../values";
import { type AllocationV1, allocationV1Schema, type AllocationV1Schema, asAllocation } from "./schema";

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
    if (!prior) {
      planNewAllocation(args, planned);
      return { ...planned, candidate_nodes: config.candidate_nodes ?? [] };
    }
    // Old state that no refresh has completed.
    if (!recall(privateState).node) remember(privateState, { imported: true });
    const after = asAllocation(planned);
    const change = { prior: priorOf(prior, privateState), planned: after, config: asConfig(allocationSchema, after) };
    const { state } = await planAllocation({ ...args, ...change }, { mayUpdate: false });
    return { ...planned, state };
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
    const after = asAllocation(planned);
    const prior = priorOf(args.prior, args.privateState);
    await updateAllocation({ ...args, prior, planned: after, config: asConfig(allocationSchema, after), checkpoint });
    return planned;
  },
  delete: (args) => deleteAllocation({ ...args, prior: asAllocation(args.prior), checkpoint }),
  upgrade: ({ state }) => state as AllocationV1,
});
