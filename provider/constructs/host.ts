import type { TerraformMetaArguments } from "cdktf";
import type { IronicAllocation, IronicDeployment, IronicDeploymentConfig, IronicDeploymentImage } from "./generated";

/** Terraform's own arguments, as both constructs take them. */
export type HostMetaArguments = Pick<TerraformMetaArguments, "provider" | "dependsOn" | "lifecycle">;

/** What is known of a host when its config drive is written. All that comes from the node is a token. */
export interface HostFacts {
  /** The host's place in its group, from 0. */
  readonly index: number;
  /** The name of its allocation, such as `worker-0`. It stays when the host moves to another node. */
  readonly name: string;
  readonly nodeName: string;
  readonly nodeUuid: string;
  /** Every port's MAC address, those that boot first. A list token, which cannot be indexed: use `macAddress`. */
  readonly macAddresses: string[];
  /** One of `macAddresses`, by default the first. */
  readonly macAddress: (position?: number) => string;
}

/** One value for every host, or a function that gives each its own. */
export type PerHost<T> = T | ((host: HostFacts) => T | undefined);

type ConfigDriveKey = "userData" | "userDataWo" | "userDataUrl" | "metadata" | "networkData" | "vendorData";
type FixedKey = keyof TerraformMetaArguments | "nodeUuid" | "name";

/** The system to install: the arguments of `IronicDeployment`, with a config drive that may differ by host. */
export interface HostDeployment extends Omit<IronicDeploymentConfig, FixedKey | ConfigDriveKey> {
  readonly image: IronicDeploymentImage;
  readonly userData?: PerHost<string>;
  readonly userDataWo?: PerHost<string>;
  readonly userDataUrl?: PerHost<string>;
  readonly metadata?: PerHost<Record<string, unknown>>;
  readonly networkData?: PerHost<Record<string, unknown>>;
  readonly vendorData?: PerHost<Record<string, unknown>>;
}

/** A reserved node with a system on it. */
export interface Host extends HostFacts {
  readonly allocation: IronicAllocation;
  readonly deployment: IronicDeployment;
}
