import { matches } from "../../../lib/json";
import { findNode } from "../../common";
import { DiagnosticError, isKnown, sameJson, unknown, type DraftStateOf } from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { knownNodes } from "../shared/known-nodes";
import { requireRestore } from "../shared/lost";
import { isDeployedNow, renames } from "../shared/renames";
import { NO_FENCING, planFailover, planFencing, UNKNOWN_NODE } from "./failover";
import { recallAllocation, rememberAllocation } from "./memory";
import { labelOfHeld, misplacements, warnOfMove } from "./plan-placement";
import type { AllocationSchema, AllocationState, Planning, Reading } from "./schema";

type Planned = DraftStateOf<AllocationSchema>;

async function planNewAllocation({ planned, connection, privateState }: Planning): Promise<void> {
  const { name, candidate_nodes } = planned;
  const { replacing } = recallAllocation(privateState);
  if (replacing) return void knownNodes(connection).vacated.set(replacing, "replace");
  const pinned = Array.isArray(candidate_nodes) && candidate_nodes.length === 1 ? candidate_nodes : [];
  const idents = [name, ...pinned].filter((ident) => typeof ident === "string");
  await renames(connection).creates({ type: "allocation", idents });
}

export function planAllocationRemoval(args: Reading): Promise<void> {
  const { prior, connection } = args;
  return renames(connection).destroys({
    type: "allocation",
    idents: [prior.name, prior.node_uuid],
    label: labelOfHeld(prior),
    hasLoss: () => isDeployedNow(args, prior.node_uuid),
  });
}

/**
 * It gets another node only when its own may no longer be the one asked for. Under a system that is an update, which lets
 * go only once it has found a spare. `ironic_allocation_v1` is always replaced, as under the old provider.
 */
export async function planAllocation(args: Planning, { mayUpdate = true } = {}) {
  const { prior, planned, connection, replace, privateState, diagnostics } = args;
  if (!prior) {
    await planNewAllocation(args);
    return { ...planned, ...NO_FENCING };
  }
  unsavedIds.saved(prior.id);
  rememberAllocation(privateState, { replacing: prior.node_uuid });
  if (recallAllocation(privateState).lost) requireRestore(connection, labelOfHeld(prior));
  // The spare is chosen by the new arguments, so a change to them needs no replacement as well.
  const failover = await planFailover(args, prior);
  if (failover) return failover;

  const moved = await planLeaving(args, prior, mayUpdate);
  if (moved) return { ...moved, ...planFencing(args, prior) };
  if (planned.candidate_nodes === unknown && replace.length === 0) {
    diagnostics.warn(
      "candidate_nodes is not known yet",
      `The allocation keeps node ${prior.node_name ?? prior.node_uuid}. If the list turns out to lack it, the apply stops.`,
      ["candidate_nodes"],
    );
  }
  return { ...planned, ...planFencing(args, prior), state: "active" };
}

/** The plan of an update that moves the allocation. Undefined if it stays, is replaced, or is only recorded. */
async function planLeaving(args: Planning, prior: AllocationState, mayUpdate: boolean): Promise<Planned | undefined> {
  const { planned, connection, replace, privateState, diagnostics } = args;
  const misplaced = await misplacements(args, prior);
  const ourNames = await namesOfNode(args, prior);
  const unmet = [...unmetArguments(prior, planned, ourNames), ...misplaced.map(({ argument }) => argument)];
  if (unmet.length === 0) return undefined;

  const { lost, imported, system } = recallAllocation(privateState);
  if (lost) {
    const detail = `Apply without the change to ${unmet.join(", ")} first, which puts the record back.`;
    throw new DiagnosticError(
      `The allocation of node ${labelOfHeld(prior)} cannot be restored and moved at once`,
      detail,
    );
  }
  if (imported) {
    const detail = `An import never moves a system to another node, so ${unmet.join(", ")} is recorded as it is written.`;
    return void diagnostics.warn(`The imported allocation keeps node ${prior.node_name ?? prior.node_uuid}`, detail);
  }
  if (!mayUpdate || !system || planned.node) {
    for (const name of unmet) replace.push([name]);
    if (misplaced.length > 0) await warnOfMove(args, prior, unmet, misplaced);
    return undefined;
  }
  // Where a value is not known yet, the plan that Terraform repeats during the apply may find that the node still fits.
  if (unmet.every((name) => isKnown(planned[name as keyof Planned]))) {
    knownNodes(connection).vacated.set(prior.node_uuid, "update");
    await warnOfMove(args, prior, unmet, misplaced);
  }
  return { ...planned, ...UNKNOWN_NODE, state: "active" };
}

/** What the allocation's node is called. Its name may have changed since, or be changing in this plan. */
async function namesOfNode(args: Planning, prior: AllocationState): Promise<unknown[]> {
  const { planned, connection } = args;
  const names = [prior.node_uuid, prior.node_name];
  const wanted = [planned.node, ...(Array.isArray(planned.candidate_nodes) ? planned.candidate_nodes : [])];
  const before = [prior.node, ...(prior.candidate_nodes ?? [])];
  if (sameJson(wanted, before) || wanted.includes(prior.node_uuid)) return names;

  const current = await findNode(args, prior.node_uuid);
  const renamed = wanted.filter(
    (name) => typeof name === "string" && knownNodes(connection).get(name)?.uuid === prior.node_uuid,
  );
  return [...names, current?.name, ...renamed].filter(Boolean);
}

function unmetArguments(prior: AllocationState, planned: Planned, ourNames: unknown[]): string[] {
  const isOurs = (node: unknown) => ourNames.includes(node);
  const sorted = (traits: string[] | null) => [...new Set(traits)].sort();
  const { resource_class, traits, candidate_nodes: pool, node, owner } = planned;
  const met = {
    resource_class: isKnown(resource_class) && matches(resource_class, prior.resource_class),
    traits: isKnown(traits) && sameJson(sorted(traits), sorted(prior.traits)),
    owner: isKnown(owner) && matches(owner, prior.owner),
    node: !node || node === prior.node || isOurs(node),
    candidate_nodes: pool === unknown || !pool?.length || pool.some(isOurs) || sameJson(pool, prior.candidate_nodes),
  };
  return Object.entries(met).flatMap(([name, holds]) => (holds ? [] : [name]));
}
