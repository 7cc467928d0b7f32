import { matches } from "../../../lib/json";
import type { Connection } from "../../connection";
import { leftovers } from "../../leftovers";
import { type DraftStateOf, isKnown, type PlanArgs, sameJson, unknown } from "../../plugin";
import { knownNodes } from "../known-nodes";
import { planFailover } from "./failover";
import { recallAllocation } from "./memory";
import { misplacements, warnOfMove } from "./plan-placement";
import type { AllocationSchema, AllocationState } from "./schema";

type Planned = DraftStateOf<AllocationSchema>;

/** A new allocation means a new deployment, so it is replaced only when its node may no longer be the one asked for. */
export async function planAllocation(args: PlanArgs<AllocationSchema, Connection>) {
  const { prior, planned, replace, privateState, diagnostics } = args;
  if (!prior) return planned;
  leftovers.saved(prior.id);
  // The spare is chosen by the new arguments, so a change to them needs no replacement as well.
  const failover = await planFailover(args, prior);
  if (failover) return failover;

  const misplaced = await misplacements(args, prior);
  const unmet = [
    ...unmetArguments(prior, planned, await namesOfNode(args, prior)),
    ...misplaced.map(({ argument }) => argument),
  ];
  if (unmet.length > 0 && recallAllocation(privateState).imported) {
    const detail = `An import never moves a system to another node, so ${unmet.join(", ")} is recorded as it is written.`;
    diagnostics.warn(`The imported allocation keeps node ${prior.node_name ?? prior.node_uuid}`, detail);
  } else {
    for (const name of unmet) replace.add([name]);
    if (misplaced.length > 0) await warnOfMove(args, prior, misplaced);
  }
  if (planned.candidate_nodes === unknown && replace.paths.length === 0) {
    diagnostics.warn(
      "candidate_nodes is not known yet",
      `The allocation keeps node ${prior.node_name ?? prior.node_uuid}. If the list turns out to lack it, the apply stops.`,
      ["candidate_nodes"],
    );
  }
  return { ...planned, state: "active" };
}

/** What the allocation's node is called. Its name may have changed since, or be changing in this plan. */
async function namesOfNode(args: PlanArgs<AllocationSchema, Connection>, prior: AllocationState): Promise<unknown[]> {
  const { planned, connection, signal } = args;
  const names = [prior.node_uuid, prior.node_name];
  const wanted = [planned.node, ...(Array.isArray(planned.candidate_nodes) ? planned.candidate_nodes : [])];
  const before = [prior.node, ...(prior.candidate_nodes ?? [])];
  if (sameJson(wanted, before) || wanted.includes(prior.node_uuid)) return names;

  const current = connection.pending
    ? undefined
    : await connection.engine.client.nodes.find(prior.node_uuid, { signal });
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
