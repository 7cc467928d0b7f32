import type { BiosRequest, FirmwareImage } from "../../bios";
import type { JsonObject } from "../../json";
import type { RaidLayout } from "../../raid";
import type { Step } from "../../step";
import type { ConfigDrive, DeployStep, NodeSettings } from "../model";

/** What a node should be. Whatever is left out is left alone. It never overwrites or undeploys a running system. */
export interface NodeGoal {
  kind: "node";
  settings?: NodeSettings;
  /** The settings applied last time. What only they name is removed, and secrets that they share are not sent again. */
  previous?: NodeSettings;
  /** A deployed node counts as `available` and `adopted`. Left out, an available node is made available again. */
  state?: "enroll" | "manageable" | "available" | "adopted";
  raid?: RaidLayout;
  bios?: BiosRequest;
  /** The request applied last time. It only saves sending a password again. */
  previousBios?: BiosRequest;
  firmware?: readonly FirmwareImage[];
  /** Further clean steps, or service steps on a deployed node. They run once. */
  steps?: readonly Step[];
  /** `once`: unless an inspection was made since RAID last changed. */
  inspect?: "once" | "again";
  power?: "power on" | "power off";
  /** Permits servicing a deployed node, and in-band inspection of one that is being adopted. */
  allowReboot?: boolean;
  /** Lets a deployment provide the node itself, as the old provider's did. */
  provideOnDeploy?: boolean;
}

export interface DeployGoal {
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

export interface UndeployGoal {
  kind: "undeploy";
  /** The deployment to remove. Another one on the node is refused. */
  id?: string;
}

export interface RemoveGoal {
  kind: "remove";
  /** `delete` refuses a node that is in use. `detach` forgets it, and leaves the machine running. */
  mode: "delete" | "detach";
}

export type Goal = NodeGoal | DeployGoal | UndeployGoal | RemoveGoal;
