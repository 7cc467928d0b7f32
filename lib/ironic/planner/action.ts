import type { Json, JsonObject } from "../../json";
import type { LogicalDisk } from "../../raid";
import type {
  Failure,
  HistoryEvent,
  Inventory,
  ListedBiosSetting,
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
  bios: ListedBiosSetting[];
  inventory: Inventory | null;
  history: HistoryEvent[];
}

/** A node, with the parts that the planner has asked for. */
export type Observation = Partial<Omit<Parts, "node">> & { node: Node };

/** What one cleaning or servicing is for. `old raid` is the one that takes down arrays of another kind. */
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
  | { kind: "power"; target: PowerTarget; timeoutSeconds?: number | undefined }
  | { kind: "transition"; transition: Transition; purposes?: readonly Purpose[]; warnings?: readonly string[] }
  | { kind: "delete" };

export type TransitionWrite = Extract<Write, { kind: "transition" }>;

/** An action that leaves a trace in the run, so that the planner does not ask for it twice. */
export type Attempt =
  | Write
  /** Disowns the last transition, which a dying conductor cut short, so that it is made again. */
  | { kind: "retry" }
  /** Waits until no other running machine is down. The turn lasts for the rest of the run. */
  | { kind: "take-turn" }
  /** Makes the change that a `PartGoal` is for. */
  | { kind: "change-part" };

export function isWrite(attempt: Attempt): attempt is Write {
  return attempt.kind !== "retry" && attempt.kind !== "take-turn" && attempt.kind !== "change-part";
}

export type Action =
  { kind: "done" } | { kind: "wait" } | { kind: "read"; part: "ports" | "bios" | "inventory" } | Failure | Attempt;

export const DONE: Action = { kind: "done" };
export const WAIT: Action = { kind: "wait" };

export function verb(target: "manage" | "inspect" | "provide" | "adopt" | "abort" | "deleted"): Write {
  return { kind: "transition", transition: { target } };
}

export function setField(path: string, value: Json): PatchOp {
  return { op: "add", path, value };
}

/** The patch, unless there is nothing in it. */
export function patchOf(ops: readonly PatchOp[]): Write | undefined {
  return ops.length > 0 ? { kind: "patch", ops } : undefined;
}
