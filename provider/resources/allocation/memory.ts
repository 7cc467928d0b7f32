import { memory } from "../memory";

export interface AllocationMemory {
  /** No update has run since the import. The next one keeps the node, whatever the configuration asks of it. */
  imported: boolean;
}

export const { recall: recallAllocation, remember: rememberAllocation } = memory<AllocationMemory>();
