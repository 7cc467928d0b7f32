import type { Optional } from "../json";
import type { Network } from "../network";
import type { ConnectionOptions } from "./api";
import type { Backend } from "./backend";
import type { RunOptions } from "./engine";
import type { Deployment } from "./model";
import type { NodeRequest, PlannedEffect, Preview } from "./planner";
import type { Plugin } from "./plugin";

/** Without `url`, `auth` or a back end, the connection comes from the variables that the provider reads. */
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
  /** Erases the disks first, as `erase_on_destroy` does, and keeps the record unless that is seen to succeed. */
  erase?: "full" | "metadata" | undefined;
}

/** An allocation must meet every condition that is given. `node` is a UUID or a name. */
export type AllocationFilter = Optional<{ node: string; resource_class: string; owner: string }>;

export type Adoption = Omit<NodeRequest, "state" | "raid" | "overwrite">;

/** One host of an `install`. Each host of `readHosts` is one. */
export interface HostRequest {
  /** For `ensureEnrolled`. A host that it does not take to `available` gets no system. */
  request: NodeRequest;
  /** These three win over the system that all hosts get. */
  deployment?: Deployment | undefined;
  hostname?: string | undefined;
  network?: Network | undefined;
  /** It is enrolled, and gets no system. */
  spare?: boolean | undefined;
}

export interface HostPreview extends Preview {
  /** The node's name. */
  name: string;
}

export interface InstallOptions extends RunOptions {
  /** The result of a preview. Each host then stops before any other erase or reboot. */
  previews?: readonly HostPreview[] | undefined;
}
