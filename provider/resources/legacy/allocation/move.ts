import type { MoveArgs } from "../../../plugin";
import { type AllocationState, rememberAllocation } from "../../allocation";
import { type AllocationV1, asAllocation } from "./schema";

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
