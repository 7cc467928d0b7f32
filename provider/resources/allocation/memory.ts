import { holdsSystem, isIn, type Node } from "../../../lib/ironic/model";
import { owns, type AllocatedSystem, type FailoverVerdict } from "../../../lib/ironic/planner";
import type { PrivateState } from "../../plugin";
import { memory, memoryOfSystem, ownerFoundOn, ownerOf, type SystemMemory } from "../shared/memory";

export interface AllocationMemory {
  /** No update has run since the import. The next one keeps the node, whatever the configuration asks of it. */
  imported: boolean;
  /** The system that its node was last seen to hold, or null for none. */
  system: Partial<SystemMemory> | null;
  /** What the refresh found. The plan that Terraform repeats during the apply must come to the same decision. */
  verdict: FailoverVerdict;
  /** It has left a node on which its first deployment failed, and has held no running system since. */
  moved: boolean;
  /** The run that its record named when it was saved. */
  run: string | undefined;
  /** It was lost with its node's record. */
  lost: boolean;
  /** Only from the first plan of a replacement to the second, which has no prior state: its node's UUID. */
  replacing: string;
}

export const { recall: recallAllocation, remember: rememberAllocation } = memory<AllocationMemory>();

export function rememberSystemOn(node: Node, privateState: PrivateState): void {
  const known = allocatedSystem(privateState);
  const owner = known && owns(known, node) ? known : ownerFoundOn(node);
  rememberAllocation(privateState, { system: holdsSystem(node) ? memoryOfSystem(node, owner) : null });
  if (isIn(node, "active")) rememberAllocation(privateState, { moved: undefined });
}

export function allocatedSystem(privateState: PrivateState): AllocatedSystem {
  const { system } = recallAllocation(privateState);
  return system && ownerOf(system);
}
