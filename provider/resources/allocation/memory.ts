import { holdsSystem, type Node } from "../../../lib/ironic/model";
import { type AllocatedSystem, owns } from "../../../lib/ironic/planner";
import type { PrivateState } from "../../plugin";
import { memory } from "../memory";
import { memoryOfSystem, ownerFoundOn, ownerOf, type SystemMemory } from "../systems";

export interface AllocationMemory {
  /** No update has run since the import. The next one keeps the node, whatever the configuration asks of it. */
  imported: boolean;
  /** The system that its node was last seen to hold, or null for none. */
  system: Partial<SystemMemory> | null;
}

export const { recall: recallAllocation, remember: rememberAllocation } = memory<AllocationMemory>();

export function rememberSystemOn(node: Node, privateState: PrivateState): void {
  const known = allocatedSystem(privateState);
  const owner = known && owns(known, node) ? known : ownerFoundOn(node);
  rememberAllocation(privateState, { system: holdsSystem(node) ? memoryOfSystem(node, owner) : null });
}

export function allocatedSystem(privateState: PrivateState): AllocatedSystem {
  const { system } = recallAllocation(privateState);
  return system && ownerOf(system);
}
