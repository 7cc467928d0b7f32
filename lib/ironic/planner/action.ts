import type { Json, JsonObject } from "../../json";
import type { LogicalDisk } from "../../raid";
import type { Hardware } from "../../redfish";
import type {
  BmcIdentity,
  Claim,
  Failure,
  HeldAllocation,
  HistoryEvent,
  Inventory,
  ListedBiosSetting,
  Node,
  PatchOp,
  Port,
  PowerTarget,
  Probe,
  Transition,
  TurnWork,
} from "../model";

/** What can be read about a node. Null stands for a node that is gone, and for an inventory that was never taken. */
export interface Parts {
  node: Node | null;
  ports: Port[];
  bios: ListedBiosSetting[];
  /** The version of each component, as Ironic last read it. */
  firmware: Record<string, string>;
  inventory: Inventory | null;
  history: HistoryEvent[];
  /** The IDs of the Neutron ports that are attached. */
  vifs: string[];
}

/** One look at the machine itself. */
export interface Reading {
  hardware: Hardware;
  /** Whether that is the BMC's word. If not, it is what Ironic has stored. */
  isLive: boolean;
  /** Why the BMC could not be read, or not all of it. A sentence without its full stop. */
  trouble?: string | undefined;
  /** The BMC has answered that the node's settings for it are wrong. */
  refusal?: Failure | undefined;
  /** What is known of the machine that the node has had so far, where no record of ours tells. */
  earlier: Hardware;
}

/** A node, with the parts that the planner has asked for. Where `hardware` is null, the machine is not looked at. */
export type Observation = Partial<Omit<Parts, "node">> & { node: Node; hardware?: Reading | null | undefined };

/** What one cleaning or servicing is for. `old raid` is the one that takes down arrays of another kind. */
export type Purpose = "firmware" | "bios" | "old raid" | "raid" | "steps";

/** One write to Ironic. */
export type Write =
  | {
      kind: "patch";
      ops: readonly PatchOp[];
      /** If the server or its policy refuses it, the run goes on without. */
      ifAllowed?: true;
    }
  | { kind: "set-traits"; traits: readonly string[] }
  | {
      kind: "create-port";
      port: JsonObject;
      /** The node has given up an address, so the one that has this address may be about to do the same. */
      maySwap?: true;
    }
  | { kind: "patch-port"; uuid: string; ops: readonly PatchOp[] }
  | { kind: "delete-port"; uuid: string }
  | {
      kind: "attach-vif";
      id: string;
      /** A node without a free port is no error, because another VIF is about to give up its own. */
      ifRoom?: true | undefined;
      /** VIFs that were detached to make room. If Ironic refuses this one, they are put back. */
      replaces?: readonly string[] | undefined;
    }
  | { kind: "detach-vif"; id: string }
  | { kind: "set-raid"; logicalDisks: readonly LogicalDisk[] }
  | { kind: "set-maintenance"; reason: string | null }
  | { kind: "clear-maintenance" }
  | {
      kind: "power";
      target: PowerTarget;
      timeoutSeconds?: number | undefined;
      /** It is the first half of the reboot that the next verb lists, and so has no effect of its own. */
      beginsReboot?: true;
    }
  | {
      kind: "transition";
      transition: Transition;
      purposes?: readonly Purpose[];
      warnings?: readonly string[];
      /** What to try if its steps fail. */
      advice?: readonly string[] | undefined;
      /** Of a cleaning: no inspection is owed for its RAID steps. */
      keepsInventory?: true | undefined;
      /** Of an installation: the stamp in the claim that announced it. */
      since?: string | null | undefined;
    }
  /** Reserves the node again for the allocation that its undeploy has deleted. */
  | { kind: "allocate"; allocation: HeldAllocation }
  | { kind: "delete" };

export type TransitionWrite = Extract<Write, { kind: "transition" }>;

/** An action that leaves a trace in the run, so that the planner does not ask for it twice. */
export type Attempt =
  | Write
  /** Disowns the last transition, which a dying conductor cut short, so that it is made again. */
  | { kind: "retry" }
  /** Notes that the erase which the goal asks for is running, although this run did not start it. */
  | { kind: "see-erase" }
  | TurnRequest
  | Note
  /** Waits until the system answers. */
  | { kind: "await-ready"; probe: Probe }
  /** Asks whether the system serves now. The run notes the answer in `isDown`. */
  | { kind: "probe"; probe: Probe; isDown?: boolean }
  /** Has the caller move the system's work elsewhere, and bring it back. */
  | { kind: "drain" }
  | { kind: "resume" }
  /** Makes the change that a `PartGoal` is for. */
  | { kind: "change-part" }
  /** Leaves the node alone for long enough that a live run would finish the work which `digest` stands for. */
  | { kind: "await-other-run"; digest: string }
  | Check;

/** Tells the caller something. */
export interface Note {
  kind: "note";
  /** Completes "Node x ...". By default, that it could not be checked in full. */
  summary?: string;
  message: string;
}

/** Waits until the node's group can spare it. The turn lasts until the change is over, and the system ready. */
export interface TurnRequest {
  kind: "take-turn";
  work: TurnWork;
  /** The work only brings the system up, so it waits for nobody. The others still learn that it is under way. */
  harmless?: boolean;
  /** The turn is refused unless it can be had at once. */
  atOnce?: boolean | undefined;
  /** Stands for the image that is to be installed. */
  image?: Claim["image"];
  /** The node runs that image already. */
  keepsImage?: boolean;
}

/** A question whose answer is a refusal, or nothing. */
export type Check =
  /** Fetches the image, and compares it with its checksum. */
  | { kind: "check-image"; instanceInfo: JsonObject }
  /** Looks for firmware images on their servers. */
  | { kind: "check-firmware"; urls: string[] }
  /** Asks whether the machine has these network cards. */
  | { kind: "check-cards"; macs: string[] }
  /** Asks Ironic whether it would deploy the node as its record now stands. */
  | { kind: "validate" }
  /** Has Ironic ask a BMC that it has given up on. */
  | { kind: "ask-bmc" }
  | BmcCheck
  | BmcTrial;

/** Has Ironic reach the BMC with these fields of a node, before the node itself is given them. */
export interface BmcTrial {
  kind: "try-bmc";
  node: JsonObject;
}

/** Looks for another node of the same machine: for any before a node takes a BMC, and later for a deployed one. */
export interface BmcCheck {
  kind: "check-bmc";
  identities: BmcIdentity[];
  rivals: "any" | "deployed";
}

const CHECKS: readonly Attempt["kind"][] = [
  "check-image",
  "check-firmware",
  "check-cards",
  "validate",
  "ask-bmc",
  "check-bmc",
  "try-bmc",
];
export const isCheck = (attempt: Attempt): attempt is Check => CHECKS.includes(attempt.kind);

const NOT_WRITES: readonly Attempt["kind"][] = [
  "retry",
  "see-erase",
  "take-turn",
  "await-ready",
  "probe",
  "drain",
  "resume",
  "change-part",
  "await-other-run",
  "note",
  ...CHECKS,
];

export function isWrite(action: Action): action is Write {
  return isAttempt(action) && !NOT_WRITES.includes(action.kind);
}

export type Action =
  | { kind: "done"; warnings?: readonly string[] }
  | { kind: "wait" }
  | { kind: "read"; part: "ports" | "bios" | "firmware" | "inventory" | "vifs" | "hardware" }
  | Failure
  | Attempt;

export function isAttempt(action: Action): action is Attempt {
  return !["done", "wait", "read", "fail"].includes(action.kind);
}

export const DONE: Action = { kind: "done" };
export const WAIT: Action = { kind: "wait" };

export function verb(target: "manage" | "inspect" | "provide" | "adopt" | "abort" | "deleted" | "unrescue"): Write {
  return { kind: "transition", transition: { target } };
}

export function setField(path: string, value: Json): PatchOp {
  return { op: "add", path, value };
}

/** The patch, unless there is nothing in it. */
export function patchOf(ops: readonly PatchOp[]): Write | undefined {
  return ops.length > 0 ? { kind: "patch", ops } : undefined;
}
