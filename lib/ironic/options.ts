import type { Optional } from "../json";
import type { ConnectionOptions } from "./api";
import type { Backend } from "./backend";
import type { RunOptions } from "./engine";
import type { NodeRequest, PlannedEffect } from "./planner";
import type { Plugin } from "./plugin";

export interface IronicOptions extends Omit<ConnectionOptions, "clock"> {
  /** What a module for the provider's `plugin` exports by default, and the `config` that it is given. */
  plugin?: Plugin | undefined;
  pluginConfig?: Readonly<Record<string, string>> | undefined;
  /** Takes Ironic's place. Of the connection's options, only `timeoutSeconds` and `log` then count. */
  backend?: Backend | undefined;
}

export type ReadOptions = Pick<RunOptions, "signal" | "timeoutSeconds">;

export interface ChangeOptions extends RunOptions {
  /** The effects of a preview. The call then stops before any other erase or reboot. */
  effects?: readonly PlannedEffect[] | undefined;
}

export interface UndeployOptions extends ChangeOptions {
  /** Also erases a system that was adopted, or installed by another tool. Without it, such a node is refused. */
  force?: boolean | undefined;
}

export interface DeployOptions extends UndeployOptions {
  /** Installs over the system that the node runs, unless that is this same one. Without it, such a node is refused. */
  rebuild?: boolean | undefined;
  /** Like `rebuild`, but once the new system has been checked, the node is undeployed and all of its disks are cleaned. */
  reinstall?: boolean | undefined;
}

export interface RemoveOptions extends ChangeOptions {
  /** Forgets a node that is in use, and leaves the machine running. Without it, such a node is refused. */
  detach?: boolean | undefined;
}

/** An allocation must meet every condition that is given. `node` is a UUID or a name. */
export type AllocationFilter = Optional<{ node: string; resource_class: string; owner: string }>;

export type Adoption = Omit<NodeRequest, "state" | "raid" | "overwrite">;
