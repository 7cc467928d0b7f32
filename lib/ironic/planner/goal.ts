import type { BiosRequest, FirmwareImage } from "../../bios";
import type { JsonObject } from "../../json";
import type { RaidLayout } from "../../raid";
import type { Step } from "../../step";
import type { ConfigDrive, DeployStep, Failure, NodeSettings, PowerTarget } from "../model";
import type { Observation } from "./action";
import type { Attempts } from "./attempts";
import type { PlannedEffect } from "./effects";

interface Contract {
  /** The effects that were planned. Any other erase or reboot is refused. Left out, there is no such limit. */
  effects?: readonly PlannedEffect[] | undefined;
}

/** What a node should be. Whatever is left out is left alone. It never overwrites or undeploys a running system. */
export interface NodeRequest {
  settings?: NodeSettings;
  /** The settings applied last time. What only they name is removed, and secrets that they share are not sent again. */
  previous?: NodeSettings;
  /** A deployed node counts as `available` and `adopted`. Left out, an available node is made available again. */
  state?: "enroll" | "manageable" | "available" | "adopted";
  raid?: RaidLayout;
  bios?: BiosRequest;
  firmware?: readonly FirmwareImage[];
  /** Further clean steps, or service steps on a deployed node. They run once. */
  steps?: readonly Step[];
  /** `once`: unless an inspection was made since RAID last changed. */
  inspect?: "once" | "again";
  power?: "power on" | "power off";
  /** Permits servicing a deployed node, and in-band inspection of one that is being adopted. */
  allowReboot?: boolean;
}

export interface NodeGoal extends Omit<NodeRequest, "power">, Contract {
  kind: "node";
  /** The request applied last time. It only saves sending a password again. */
  previousBios?: BiosRequest;
  /** A target that reboots is sent once in each run. */
  power?: PowerTarget;
  /** How long Ironic gives the power change. */
  powerTimeoutSeconds?: number;
  /** Lets a deployment provide the node itself, as the old provider's did. */
  provideOnDeploy?: boolean;
  errand?: Errand;
}

/** Makes a goal a one-off job, which must not finish or undo what another change has left. */
export interface Errand {
  /** The refusal for a node that the job is not meant for. */
  ifDeployed?: Failure;
  ifIdle?: Failure;
}

export interface DeployGoal extends Contract {
  kind: "deploy";
  /** Tells this deployment from any other that the node may carry later. */
  id: string;
  /** `once` installs on an available node. `again` also rebuilds a system with another fingerprint. */
  install: "once" | "again" | "never";
  fingerprint: string;
  instanceInfo: JsonObject;
  /** Keys of `instance_info` that were set last time, where no claim lists them. */
  previousKeys?: readonly string[];
  configDrive?: ConfigDrive;
  deploySteps?: readonly DeployStep[];
  /** Null removes the name. */
  name?: string | null;
  protected?: boolean;
}

export interface UndeployGoal extends Contract {
  kind: "undeploy";
  /** The deployment to remove. Another one on the node is refused. */
  id?: string;
}

export interface RemoveGoal extends Contract {
  kind: "remove";
  /** `delete` refuses a node that is in use. `detach` forgets it, and leaves the machine running. */
  mode: "delete" | "detach";
}

/** A change to something that belongs to the node, such as a port. The engine is given the change itself. */
export interface PartGoal extends Contract {
  kind: "part";
  /** Ironic allows the change only in maintenance, or before the node is made available. */
  restricted: boolean;
  /** The change has failed, and only its maintenance is left to lift. */
  abandoned?: boolean;
}

export type Goal = NodeGoal | DeployGoal | UndeployGoal | RemoveGoal | PartGoal;

/** All that a decision is made from. */
export interface Situation<G extends Goal = Goal> extends Observation {
  goal: G;
  attempts: Attempts;
}
