import { SYSTEM_SCOPE, type TokenScope } from "../../../lib/ironic/api";
import { show } from "../../../lib/problem";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import {
  DiagnosticError,
  type Diagnostics,
  type ReadArgs,
  type Resource,
  type ResourceContext,
  type Schema,
} from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { memory } from "./memory";

// What the resources share when Ironic has lost a node's record. A refresh keeps them all, since creating one anew erases.

/** The step of a change that puts a record back. */
export const RESTORE = "restore";

const removalOf = (node: string) => `removing-${node}`;

/** A destroy that is killed leaves in the state what it has deleted, and that is no loss. */
export const noteRemoval = (node: string) => unsavedIds.begin(removalOf(node));
export const wasRemovedByUs = (node: string) => unsavedIds.has(removalOf(node));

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

const { recall } = memory<{ lost: boolean }>();

/** Makes a resource say so when it leaves the state, and refuse to if the credentials may only be blind to it. */
export function explainingLoss(resource: Resource<Connection>): Resource<Connection> {
  return {
    ...resource,
    async create(args) {
      const state = await resource.create(args);
      await rememberScope(args);
      return state;
    },
    async read(args) {
      const state = await resource.read(args);
      if (state && recall(args.privateState).lost) await refuseIfHidden(resource.name, args);
      else if (state) await rememberScope(args);
      // A resource that knows more than that its object was not found has said so.
      else if (args.diagnostics.all.length === 0) await explainLoss(resource.name, args);
      return state;
    },
  };
}

async function rememberScope({ connection, privateState, signal }: ResourceContext<Connection>): Promise<void> {
  if (connection.pending) return;
  const scope = await connection.engine.client.session.scope(signal);
  privateState.set("scope", scope && { ...scope });
}

function labelOf(type: string, prior: unknown): string {
  const { id, name } = prior as { id: string; name?: string | null };
  return `${type} ${name && type !== "ironic_deployment" ? show(name) : id}`;
}

/** Returns the credentials' scope, if it is one from which Ironic hides anything. */
async function refuseIfHidden(type: string, args: ReadArgs<Schema, Connection>): Promise<TokenScope | undefined> {
  const { prior, connection, privateState, signal } = args;
  if (connection.pending) return undefined;
  const scope = await connection.engine.client.session.scope(signal);
  const before = privateState.get("scope") as TokenScope | undefined;
  // Ironic answers 404 for what another project owns, and hides nothing from the system scope.
  const mayBeHidden = scope !== undefined && scope.id !== SYSTEM_SCOPE.id;
  if (mayBeHidden && before && before.id !== scope.id) {
    throw new DiagnosticError(
      `Ironic does not show ${labelOf(type, prior)} to these credentials`,
      `They have ${scope.label}, and it was last seen with ${before.label}. It stays in the state.\n` +
        "Use credentials of that scope. If it is really gone, one apply with that scope or the system scope forgets it.",
    );
  }
  return mayBeHidden ? scope : undefined;
}

async function explainLoss(type: string, args: ReadArgs<Schema, Connection>): Promise<void> {
  const scope = await refuseIfHidden(type, args);
  const doubt = scope
    ? `\nThese credentials have ${scope.label}. If it belongs to another, do not apply this plan.`
    : "";
  args.diagnostics.warn(
    `Ironic no longer has ${labelOf(type, args.prior)}`,
    `It leaves the state, and is created again if it is still configured.${doubt}`,
  );
}
