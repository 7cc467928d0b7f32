import type { BiosRequest, FirmwareImage } from "../../bios";
import { getOrMake } from "../../cache";
import type { JsonObject } from "../../json";
import type { RaidLayout } from "../../raid";
import type { Step } from "../../step";
import {
  toRecord,
  type ConfigDrive,
  type DeployStep,
  type Digests,
  type FailoverCause,
  type Failure,
  type HeldAllocation,
  type Member,
  type NodeRecord,
  type NodeSettings,
  type PowerTarget,
} from "../model";
import type { Observation } from "./action";
import type { Attempts } from "./attempts";
import type { PlannedEffect } from "./contract/effects";
import type { AllocatedSystem, Owner } from "./deployment/ownership";

interface Contract {
  /** The effects that were planned. Any other erase or reboot is refused. A goal that is only previewed has none yet. */
  effects: readonly PlannedEffect[] | "unchecked";
  /** The caller can drain a running system, and resume it. */
  drains?: boolean | undefined;
}

/** What the engine has found out for a goal that may undeploy. */
export interface Undeploying {
  /** The node's allocation, which is put back afterwards. */
  allocation?: HeldAllocation | undefined;
  /** The server and its policy allow a brief retirement, and the return from it without a second cleaning. */
  mayRetire?: boolean | undefined;
  /** Policy forbids turning automated cleaning off, so the disks under a live ISO are cleaned too. */
  cannotSkipCleaning?: boolean | undefined;
}

/** What a node should be. Whatever is left out is left alone. It never overwrites or undeploys a running system. */
export interface NodeRequest {
  settings?: NodeSettings | undefined;
  /** The settings applied last time. What only they name is removed, and secrets that they share are not sent again. */
  previous?: NodeSettings | undefined;
  /** A deployed node counts as `available` and `adopted`. Left out, an available node is made available again. */
  state?: "enroll" | "manageable" | "available" | "adopted" | undefined;
  raid?: RaidLayout | undefined;
  bios?: BiosRequest | undefined;
  firmware?: readonly FirmwareImage[] | undefined;
  /** Further clean steps, or service steps on a deployed node. They run once. */
  steps?: readonly Step[] | undefined;
  /** `once`: unless an inspection was made since RAID last changed. With `fast_track`, software RAID does not count. */
  inspect?: "once" | "again" | undefined;
  /** `soft power off` asks the system to shut down, and fails if it does not. */
  power?: "power on" | "power off" | "soft power off" | undefined;
  /** Permits servicing a deployed node, and in-band inspection of one that is being adopted. */
  allowReboot?: boolean | undefined;
  /** Permits booting and erasing a machine that was powered on when its node was created. */
  overwrite?: boolean | undefined;
}

export interface NodeGoal extends Omit<NodeRequest, "power">, Contract {
  kind: "node";
  /** The request applied last time. It only saves sending a password again. */
  previousBios?: BiosRequest;
  /** The layout that the node has already. It tells which volume is root now, and builds nothing. */
  keptRaid?: RaidLayout | undefined;
  /** A target that reboots is sent once in each run. */
  power?: PowerTarget;
  /** How long Ironic gives the power change. */
  powerTimeoutSeconds?: number;
  /** Lets a deployment provide the node itself, as the old provider's did. */
  provideOnDeploy?: boolean;
  oneOff?: OneOff;
  /** The node's record is being put back, so its disks are as they should be. */
  restores?: boolean;
  /** It is the first part of an enrolment, which a later goal finishes. */
  staysUnfinished?: boolean;
  /** The UUID of the runbook that `steps` were read from. */
  runbook?: string;
  addedSteps?: readonly AddedStep[] | undefined;
  /** The newest minor API version of the server, which tells what its release can do. */
  apiVersion?: number | undefined;
  /** Whether fast track is known to be the server's default, which the API does not tell. */
  serverHasFastTrack?: boolean | undefined;
  /** Policy forbids turning automated cleaning off, so an available node is cleaned on its way back to the pool. */
  cannotSkipCleaning?: boolean | undefined;
}

/** A plugin's step. It runs whenever the work that it names does, just before it. */
export interface AddedStep {
  before: "firmware" | "bios" | "raid";
  interface: string;
  step: string;
  args?: Record<string, unknown> | undefined;
}

/** The goal of a job that no later run repeats. It is refused on the kind of node that `only` has a refusal for. */
export function oneOff(work: Omit<NodeGoal, "kind" | "effects">, only: OneOff): NodeGoal {
  return { kind: "node", effects: "unchecked", ...work, oneOff: only };
}

/** Makes a goal a one-off job, which must not finish or undo what another change has left. */
export interface OneOff {
  /** The refusal for a node that the job is not meant for. */
  ifDeployed?: Failure;
  ifIdle?: Failure;
}

/** What Ironic is told of a system before it installs it. */
export interface NewSystem {
  instanceInfo: JsonObject;
  deploySteps?: readonly DeployStep[];
  configDrive?: ConfigDrive | undefined;
  /** Why no node can take it. */
  refusal?: Failure | undefined;
  /** Keys of `instance_info` that were set last time, where no claim lists them. */
  previousKeys?: readonly string[] | undefined;
  /** Null removes the name. */
  name?: string | null | undefined;
  /** Verifies the image before another system is erased for it. */
  verifyImage?: boolean | undefined;
  install?: DeployGoal["install"];
}

export interface DeployGoal extends NewSystem, Contract, Undeploying {
  kind: "deploy";
  owner: Owner;
  /**
   * `once` installs on an available node. The next two also replace a system with another fingerprint: `rebuild` writes
   * over it, and `reinstall` undeploys it first.
   */
  install: "once" | "rebuild" | "reinstall" | "never";
  /** A finished system with this fingerprint counts as done, whoever installed it. */
  acceptInstalled?: boolean | undefined;
  fingerprint: string;
  /** The machine runs this system, whose record was lost. */
  restores?: boolean | undefined;
  /** For the claim. */
  digests?: Digests | undefined;
  caller?: string | undefined;
  /** With `never`: the image that the node runs has a new address, which goes on its record. */
  readdress?: boolean | undefined;
  protected?: boolean;
  /** Its group and probe. Null removes them. Left out, those on the node stay until another system is installed. */
  member?: Member | null | undefined;
  /** All of the VIFs that the node should have. Left out, they are left alone. */
  vifs?: readonly string[] | undefined;
  /** Null ends a rescue of ours. One that somebody began by hand is left alone. */
  rescue?: Rescue | null | undefined;
}

/** Runs the rescue ramdisk in place of the system. */
export interface Rescue {
  password: string;
  /** Stands for the password, which no record may hold. A new one boots the ramdisk again. */
  revision: number | null;
}

export interface UndeployGoal extends Contract, Undeploying {
  kind: "undeploy";
  owner: Owner;
  /** What the node is undeployed for. The undeploy is refused if that could not be deployed afterwards. */
  successor?: NewSystem | "any system" | undefined;
  /** Lifts the node's protection, which is otherwise an obstacle. */
  unprotect?: boolean;
  /** The node stays in its group, and counts as down there, because it is to be installed again. */
  staysMember?: boolean;
  /** A member takes a turn, and leaves its group only once it is undeployed. */
  turn?: "when free" | "at once" | undefined;
  /** The host runs on another node now, and is resumed once this system is gone. */
  hasMoved?: boolean;
  release?: Release;
}

/** A person's word that no host will come back for the node. */
export interface Release {
  /** The node's `provision_updated_at` when they were asked. */
  since: string | null;
  /** `pool` refuses a system that nobody has left, and `force` erases it too. `give up` leaves the machine as it is. */
  mode: "pool" | "force" | "give up";
}

/** Boots the system of a node that somebody has put in rescue by hand. */
export interface UnrescueGoal extends Contract {
  kind: "unrescue";
}

export interface RemoveGoal extends Contract {
  kind: "remove";
  /** `delete` refuses a node that is in use. `detach` forgets it, and leaves the machine running. */
  mode: "delete" | "detach";
  /** With `delete`: how much of the disks must be seen to be erased before the record goes. */
  erase?: "full" | "metadata" | undefined;
}

/** A change to something that belongs to the node, such as a port. The engine is given the change itself. */
export interface PartGoal extends Contract {
  kind: "part";
  /** Ironic allows the change only in maintenance, or before the node is made available. */
  restricted: boolean;
  /** The change has failed, and only its maintenance is left to lift. */
  abandoned?: boolean;
}

/** Makes a node ready for its allocation to let go. It sends no verb, and so erases nothing. */
export interface DepartGoal extends Contract {
  kind: "depart";
  allocation: string;
  system: AllocatedSystem;
  /** Left out, the node is sound, and the allocation's request has changed. */
  cause?: FailoverCause | undefined;
}

/** Takes a node that a failover has left out of its group, keeps it in maintenance, and turns it off. */
export interface FenceGoal extends Contract {
  kind: "fence";
}

/** Takes from a system that stays as it is, and only if that is still the owner's, its VIFs or its place in its group. */
export interface DetachGoal extends Contract {
  kind: "detach";
  owner: Owner;
  from: "VIFs" | "group";
}

/** Resumes a system that was drained for a change which then did not begin. `of` is that change. */
export interface ResumeGoal extends Contract {
  kind: "resume";
  of: Goal;
  /** It was an earlier run that drained it. */
  inherited: boolean;
}

export type Goal =
  | NodeGoal
  | DeployGoal
  | UndeployGoal
  | RemoveGoal
  | PartGoal
  | DepartGoal
  | FenceGoal
  | DetachGoal
  | ResumeGoal
  | UnrescueGoal;

/** All that a decision is made from. */
export interface Situation<G extends Goal = Goal> extends Observation {
  goal: G;
  attempts: Attempts;
}

/** The record that a goal wants, and the one that was applied last. */
export interface Records {
  wanted: NodeRecord;
  previous: NodeRecord;
}

const records = new WeakMap<NodeGoal, Records>();

/** A run asks for them at each of its decisions, so they are worked out once. */
export function recordsOf(goal: NodeGoal): Records {
  return getOrMake(records, goal, () => ({ wanted: toRecord(goal.settings), previous: toRecord(goal.previous) }));
}
