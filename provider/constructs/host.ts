import type { TerraformMetaArguments } from "cdktf";
import type {
  IronicAllocation,
  IronicDeployment,
  IronicDeploymentConfig,
  IronicDeploymentImage,
  IronicDeploymentNetwork,
  IronicDeploymentNetworkBond,
  IronicDeploymentNetworkRoute,
  IronicDeploymentReady,
  IronicDeploymentRollout,
} from "./generated";

/** What both constructs take for the whole of each host. */
export interface HostMetaArguments extends Pick<TerraformMetaArguments, "provider" | "dependsOn" | "lifecycle"> {
  /** Refuses a destroy, a replacement and any installation over the system: `preventDestroy` and the deployment's `protected`. */
  readonly protected?: boolean;
}

/** What is known of a host once it has a node. All that comes from the node is a token. */
export interface AllocationFacts {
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
  /** One value of the node's `extra`. Terraform fails if the node has none under this key. */
  readonly nodeExtra: (key: string) => string;
  /** The same for the node's `properties`. */
  readonly nodeProperty: (key: string) => string;
}

/** What is known of a host when its config drive is written. */
export interface HostFacts extends AllocationFacts {
  /** The static addresses of its network, in order and without prefix lengths. */
  readonly addresses: string[];
  /** The first of them. A host that has none is refused if this is read, so use `addresses` where that may be. */
  readonly address: string;
}

/** One value for every host, or a function that gives each its own. */
export type PerHost<T, Facts = HostFacts> = T | ((host: Facts) => T | undefined);

/** When a host counts as up. It has one of `port`, `tcp` and `url`. */
export interface HostReady extends IronicDeploymentReady {
  /** A port on the host's own `address`, which must accept a connection. */
  readonly port?: number;
  /** With `port`: it must answer a GET instead. */
  readonly scheme?: "http" | "https";
  /** With `scheme`. Defaults to `/`. */
  readonly path?: string;
}

/** The host with the index i gets the address with the number `first + i`. Only `gateway` can be a token. */
export interface AddressRange {
  /** IPv4 or IPv6, such as `192.0.2.0/24`. */
  readonly subnet: string;
  /** The number of the first address in the subnet, such as 11 for `192.0.2.11`. */
  readonly first: number;
  readonly last: number;
  readonly gateway?: string;
}

/** Each host's network: one card or a bond, optionally a VLAN on it, and an address from each range. */
export interface HostGroupNetwork {
  /** Positions in the node's `macAddresses`. By default the first card, or with `bond` all of them. */
  readonly cards?: number[];
  readonly bond?: Pick<IronicDeploymentNetworkBond, "mode" | "xmitHashPolicy" | "lacpRate">;
  /** The ID of a tagged VLAN, which then carries the addresses. */
  readonly vlan?: number;
  /** The MTU of the cards, the bond and the VLAN. */
  readonly mtu?: number;
  readonly ranges?: AddressRange[];
  readonly dhcp?: boolean;
  readonly dhcp6?: boolean;
  readonly slaac?: boolean;
  readonly routes?: Omit<IronicDeploymentNetworkRoute, "link">[];
  readonly dns?: string[];
  readonly dnsSearch?: string[];
}

type PerHostKey =
  "userDataUrl" | "metadata" | "networkData" | "vendorData" | "hostname" | "sshAuthorizedKeys" | "vifs" | "drain";
type PerHostArguments = { readonly [Key in PerHostKey]?: PerHost<NonNullable<IronicDeploymentConfig[Key]>> };
type RedefinedKey = PerHostKey | "userData" | "userDataWo" | "network" | "ready" | "rollout";
type FixedKey = keyof TerraformMetaArguments | "nodeUuid" | "name";

/** Text as it is. An object is an Ignition config if it has the key `ignition`, and otherwise a cloud-config. */
export type UserData = string | Readonly<Record<string, unknown>>;

/** The system to install: the arguments of `IronicDeployment`, with a config drive that may differ by host. */
export interface HostDeployment extends Omit<IronicDeploymentConfig, FixedKey | RedefinedKey>, PerHostArguments {
  readonly image: IronicDeploymentImage;
  readonly userData?: PerHost<UserData>;
  readonly userDataWo?: PerHost<UserData>;
  readonly network?: PerHost<IronicDeploymentNetwork, AllocationFacts>;

  readonly ready?: PerHost<HostReady>;
  /** In a `HostGroup`, `group` defaults to the group's name. A `BareMetalHost` needs it. */
  readonly rollout?: Partial<IronicDeploymentRollout>;
}

/** A reserved node with a system on it. */
export interface Host extends Omit<HostFacts, "address"> {
  /** The first of `addresses`, if there is one. */
  readonly address: string | undefined;
  readonly allocation: IronicAllocation;
  readonly deployment: IronicDeployment;
}
