import type { Connection } from "../connection";
import { perConnection } from "../per-connection";
import { leftovers } from "../leftovers";
import { DiagnosticError, type Diagnostics } from "../plugin";

// What the resources share when Ironic has lost a node's record. A refresh keeps them all, since creating one anew erases.

/** The step of a change that puts a record back. */
export const RESTORE = "restore";

const removalOf = (node: string) => `removing-${node}`;

/** A destroy that is killed leaves in the state what it has deleted, and that is no loss. */
export const noteRemoval = (node: string) => leftovers.begin(removalOf(node));
export const wasRemovedByUs = (node: string) => leftovers.has(removalOf(node));

/** While the provider's settings are not known, that is left to the plan that the apply repeats. */
export function requireRestore(connection: Connection, label: string): void {
  if (connection.pending || connection.restores) return;
  const detail = [
    "The machine was not touched. It may have been given away, or the provider's url may be that of another Ironic.",
    "If Ironic has lost its records, set restore = true in the provider block, or IRONIC_RESTORE. That puts them back without a boot, and lets a destroy forget them.",
    "If the machine is no longer yours, forget its resources with removed blocks.",
  ];
  throw new DiagnosticError(`Ironic has no record of node ${label}`, detail.join("\n"));
}

export function warnOfLostSystem(diagnostics: Diagnostics, label: string): void {
  diagnostics.warn(
    `The system on node ${label} still runs`,
    "Ironic has lost the node's record, so its deployment only leaves the state. To erase it, apply with restore first.",
  );
}

/** Ironic allocates no node that is out of the pool, so such an allocation goes back once its system has. By node. */
export const awaitedAllocations = perConnection(() => new Map<string, (signal: AbortSignal) => Promise<unknown>>());
