import type { JsonObject } from "../../json";
import type { LogicalDisk } from "../../raid";
import type {
  BiosSetting,
  Failure,
  HistoryEvent,
  Inventory,
  Node,
  PatchOp,
  Port,
  PowerTarget,
  Transition,
} from "../model";

/** What can be read about a node. Null stands for a node that is gone, and for an inventory that was never taken. */
export interface Parts {
  node: Node | null;
  ports: Port[];
  bios: BiosSetting[];
  inventory: Inventory | null;
  history: HistoryEvent[];
}

/** A node, with the parts that the planner has asked for. */
export type Observation = Partial<Omit<Parts, "node">> & { node: Node };

/** What one cleaning or servicing is for. `old raid` is the run that takes down arrays of another kind. */
export type Purpose = "firmware" | "bios" | "old raid" | "raid" | "steps";

/** One write to Ironic. */
export type Write =
  | { kind: "patch"; ops: readonly PatchOp[] }
  | { kind: "set-traits"; traits: readonly string[] }
  | { kind: "create-port"; port: JsonObject }
  | { kind: "patch-port"; uuid: string; ops: readonly PatchOp[] }
  | { kind: "delete-port"; uuid: string }
  | { kind: "set-raid"; logicalDisks: readonly LogicalDisk[] }
  | { kind: "set-maintenance"; reason: string | null }
  | { kind: "clear-maintenance" }
  | { kind: "power"; target: PowerTarget }
  | { kind: "transition"; transition: Transition; purposes?: readonly Purpose[]; warnings?: readonly string[] }
  | { kind: "delete" };

/** Disowns the last transition, which a dying conductor cut short, so that it is made again. */
export interface Retry {
  kind: "retry";
}

export type Action =
  | { kind: "done" }
  | { kind: "wait" }
  | { kind: "read"; part: "ports" | "bios" | "inventory" }
  | Failure
  | Retry
  | Write;

/** What took effect so far in this run, oldest first. */
export type Attempts = readonly (Write | Retry)[];

export type TransitionWrite = Extract<Write, { kind: "transition" }>;

/** The transitions of this run that stand. */
export function transitions(attempts: Attempts): TransitionWrite[] {
  const standing: TransitionWrite[] = [];
  for (const attempt of attempts) {
    if (attempt.kind === "transition") standing.push(attempt);
    if (attempt.kind === "retry") standing.pop();
  }
  return standing;
}

export function sent(attempts: Attempts, target: Transition["target"]): boolean {
  return transitions(attempts).some(({ transition }) => transition.target === target);
}

export function served(attempts: Attempts, purpose: Purpose): boolean {
  return transitions(attempts).some(({ purposes }) => purposes?.includes(purpose));
}

/** The paths that this run has patched on the node. */
export function patchedPaths(attempts: Attempts): Set<string> {
  return new Set(attempts.flatMap((attempt) => (attempt.kind === "patch" ? attempt.ops.map((op) => op.path) : [])));
}

export function verb(target: "manage" | "inspect" | "provide" | "adopt" | "abort" | "deleted"): Write {
  return { kind: "transition", transition: { target } };
}
