import { type Allocation, type Node, observedKeys, withoutRecords } from "../../../lib/ironic/model";
import { isDeployedUnder } from "../../../lib/ironic/planner";
import type { Connection } from "../../connection";
import { leftovers } from "../../leftovers";
import { DiagnosticError, type ReadArgs, type ResourceContext } from "../../plugin";
import { knownNodes } from "../known-nodes";
import { refreshNode } from "../systems";
import { allocatedSystem, recallAllocation, rememberAllocation, rememberSystemOn } from "./memory";
import type { AllocationSchema, AllocationState } from "./schema";

export async function readAllocation(args: ReadArgs<AllocationSchema, Connection>) {
  const { prior, connection, privateState, signal } = args;
  if (connection.pending) return prior;
  const allocation = await connection.snapshot.allocation(prior.id, signal);
  leftovers.saved(prior.id);
  if (allocation) {
    const mark = recallAllocation(privateState).system?.mark;
    const node = allocation.node_uuid && (await refreshNode(args, allocation.node_uuid, mark));
    if (node) rememberSystemOn(node, privateState);
    // The other arguments cannot change in Ironic, which pins `candidate_nodes` when we put an allocation back.
    const { name, extra, state, last_error } = allocation;
    // State from ironic_allocation_v1 knows only the node's UUID. With the rest, a plan need take nothing on trust.
    const lacking =
      prior.mac_addresses === null && allocation.node_uuid ? await reportedOfAllocation(args, allocation) : undefined;
    if (lacking) rememberAllocation(privateState, { imported: undefined });
    return {
      ...prior,
      // State from the first release lacks these.
      ...(node && prior.node_extra === null && mapsOf(node)),
      ...lacking,
      name: prior.name && name,
      extra: prior.extra && observedKeys(prior.extra, extra),
      state,
      last_error,
    };
  }
  // A new allocation would pick another node, and reinstall. Under its own system the old one is put back instead.
  const node = await connection.engine.client.nodes.find(prior.node_uuid, { signal });
  const repairable = node && isDeployedUnder(prior.id, allocatedSystem(privateState), node);
  return repairable ? { ...prior, state: "missing" } : null;
}

/** What an active allocation tells about its node. */
export async function reportedOfAllocation(args: ResourceContext<Connection>, allocation: Allocation) {
  const { connection, privateState, signal } = args;
  const { uuid: id, node_uuid, state, last_error } = allocation;
  if (!node_uuid)
    throw new DiagnosticError("The allocation holds no node", `It is in state ${state}. ${last_error ?? ""}`);
  const { nodes, ports: portsApi } = connection.engine.client;
  const [node, ports] = await Promise.all([
    nodes.get(node_uuid, { signal }),
    portsApi.list({ node: node_uuid }, { signal }),
  ]);
  knownNodes(connection).saw(node);
  rememberSystemOn(node, privateState);
  const mac_addresses = ports
    .toSorted((a, b) => Number(b.pxe_enabled) - Number(a.pxe_enabled))
    .map(({ address }) => address);
  const facts = { node_uuid, node_name: node.name, mac_addresses, ...mapsOf(node) };
  return { id, ...facts, state, last_error } satisfies Partial<AllocationState>;
}

function mapsOf({ extra, properties }: Node) {
  return { node_extra: withoutRecords(extra), node_properties: properties };
}
