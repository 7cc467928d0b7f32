import { holdOn, isGivenUp, observedKeys, RESERVATION, type Allocation, type Node } from "../../../lib/ironic/model";
import { awaitsItsSystem, isDeployedUnder } from "../../../lib/ironic/planner";
import { findNode } from "../../common";
import type { PrivateState } from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { wasRemovedByUs } from "../shared/lost";
import { refreshNode } from "../shared/memory";
import { readFencing, verdictOn } from "./failover";
import { allocatedSystem, recallAllocation, rememberAllocation, rememberSystemOn } from "./memory";
import { labelOfHeld } from "./plan-placement";
import { mapsOf, reportedOfAllocation } from "./reported";
import type { AllocationState, Reading } from "./schema";

export async function readAllocation(args: Reading): Promise<AllocationState | null> {
  const { prior, connection, privateState, signal } = args;
  if (connection.pending) return prior;
  const allocation = await connection.snapshot.allocation(prior.id, signal);
  unsavedIds.saved(prior.id);
  if (allocation && isTakenOver(allocation, privateState)) {
    const detail = "The run that made it was killed, and a later one took it for its own. This one is created again.";
    args.diagnostics.warn(`Another resource has the allocation of node ${labelOfHeld(prior)}`, detail);
    return null;
  }
  // One that has failed is what a crash has left of a failover that lost its spare.
  const isThere = allocation && allocation.state !== "error";
  const { state, node } = isThere ? await readExisting(args, allocation) : await readMissing(args);
  const verdict = state?.failover && node ? await verdictOn(node, state, args) : undefined;
  rememberAllocation(privateState, { verdict });
  const left = [...(prior.abandoned_nodes ?? []), prior.node_uuid].filter((uuid) => uuid !== state?.node_uuid);
  return state && { ...state, ...(await readFencing(args, left)) };
}

function isTakenOver(allocation: Allocation, privateState: PrivateState): boolean {
  const [ours, theirs] = [recallAllocation(privateState).run, RESERVATION.read(allocation)?.run];
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

interface Found {
  state: AllocationState | null;
  node: Node | undefined;
}

async function readExisting(args: Reading, allocation: Allocation): Promise<Found> {
  const { prior, privateState } = args;
  rememberAllocation(privateState, { lost: undefined });
  // The other arguments cannot change in Ironic, which pins `candidate_nodes` when we put an allocation back.
  const { name, extra, state, last_error, node_uuid } = allocation;
  const observed = {
    ...prior,
    name: prior.name && name,
    extra: prior.extra && observedKeys(prior.extra, extra),
    state: RESERVATION.read(allocation)?.unsavedBy ? "unconfirmed" : state,
    last_error,
  };
  if (!node_uuid) return { state: observed, node: undefined };

  const node = await refreshNode(args, node_uuid, recallAllocation(privateState).system?.mark);
  if (node) rememberSystemOn(node, privateState);
  const movedUnsaved = node_uuid !== prior.node_uuid;
  if (movedUnsaved) rememberAllocation(privateState, { moved: true });
  // State from ironic_allocation_v1 knows only the node's UUID. With the rest, a plan need take nothing on trust.
  if (movedUnsaved || prior.mac_addresses === null) {
    rememberAllocation(privateState, { imported: undefined });
    return { state: { ...observed, ...(await reportedOfAllocation(args, allocation)) }, node };
  }
  // State from the first release lacks the node's maps.
  return { state: { ...observed, ...(node && prior.node_extra === null && mapsOf(node)) }, node };
}

/** A new allocation would pick another node, and reinstall. Under its own system the old one is put back instead. */
async function readMissing(args: Reading): Promise<Found> {
  const { prior, privateState } = args;
  const node = await findNode(args, prior.node_uuid);
  if (!node && wasRemovedByUs(prior.node_uuid)) return { state: null, node };
  const isLost = !node || (awaitsItsSystem(node) && !node.instance_uuid);
  rememberAllocation(privateState, { lost: isLost || undefined });
  if (isLost) return { state: { ...prior, state: "missing" }, node: undefined };
  const repairable =
    holdOn(node)?.allocation?.uuid === prior.id ||
    isGivenUp(node) ||
    isDeployedUnder(prior.id, allocatedSystem(privateState), node);
  return { state: repairable ? { ...prior, state: "missing" } : null, node };
}
