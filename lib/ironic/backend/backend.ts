import type { JsonObject } from "../../json";
import type { LogicalDisk } from "../../raid";
import { PluginError } from "../model";
import type { NodeGoal } from "../planner";

type Awaitable<T> = T | Promise<T>;

/** One machine, as a back end has it at this moment. */
export interface Machine {
  /** The back end's own name for it, which never changes. */
  id: string;
  /** The text that was last stored with it. A machine without one is not registered, and is never touched. */
  record: string | null;
  /** Null if that is not known now. */
  power: "on" | "off" | null;
  /** Whether its disks hold a system. */
  installed: boolean;
  /** Its latest installation or wipe, whoever asked for that. */
  job: Job | null;
}

export interface Job {
  /** Differs from that of every earlier job on the machine. */
  id: string;
  /** Which of the two methods starts such a job. */
  kind: "install" | "wipe";
  /** One that is queued is `running`. */
  state: "running" | "succeeded" | "failed";
  /** What a running job is doing, in a few words, such as "writing the image". Each new text is shown as progress. */
  step?: string | null | undefined;
  /** Why it has failed. */
  error?: string | null | undefined;
}

/** What tells a back end which machine is meant. */
export interface Registration {
  /** The node's name, which may change later. */
  name: string | null;
  /** The node's `driver`, or else what the `bmc` block implies, such as `redfish` or `ipmi`. */
  driver: string;
  /** What the `bmc` block implies, such as `redfish_address`, together with `driver_info`. It holds the password. */
  bmc: JsonObject;
  /** Those of the node's `port` blocks, in lower case with colons, and those that boot first. */
  macAddresses: string[];
  /** To store with the machine. */
  record: string;
}

/** The system that `install` writes. Null stands for what the deployment leaves out. */
export interface Installation {
  image: {
    /** Where to get it. Its query may be a secret. */
    url: string;
    /** An MD5, SHA-256 or SHA-512 digest in hexadecimal, or the URL of a checksum file. */
    checksum: string | null;
    /** Such as `qcow2` or `raw`. */
    format: string | null;
  };
  /** Those of all the node's ports by now, as in `Registration`. */
  macAddresses: string[];
  /** For the system's first boot. It may hold secrets. */
  userData: string | null;
  /** OpenStack's `meta_data.json`, with the `hostname` and the `public_keys`. */
  metadata: JsonObject | null;
  /** OpenStack's `network_data.json`, which a `network` block becomes. */
  networkData: JsonObject | null;
  /** OpenStack's `vendor_data2.json`. */
  vendorData: JsonObject | null;
  /** Ironic's root device hints, for the disk to install on. */
  rootDevice: JsonObject | null;
  /** All of the deployment's `instance_info`, for settings of the back end's own. */
  settings: JsonObject;
}

export interface MachineHardware {
  /** As `uname -m` gives it, such as `x86_64`. */
  architecture: string;
  /** Threads, over all sockets. */
  cpus: number;
  /** In MiB. */
  memoryMb: number;
  /** Each has a `name` and a `size` in bytes, and whatever else root device hints should match. */
  disks: JsonObject[];
}

/** What a method throws when it has changed nothing, and may work later. It is called again, within the timeout. */
export interface TryAgain extends Error {
  /** How long to wait at least. 0 leaves that to the caller. */
  retryAfterSeconds: number;
}

/**
 * Machines that something other than Ironic runs. A method that returns a boolean returns false when it has changed
 * nothing because somebody else was quicker. Any other failure is thrown, as `TryAgain` if it may pass.
 */
export interface Backend {
  /** Every registered machine. */
  list(signal: AbortSignal): Awaitable<Machine[]>;
  /** The machine as it is now, with or without a record. Nothing if there is none with this ID. */
  read(id: string, signal: AbortSignal): Awaitable<Machine | null | undefined>;
  /** Finds the machine and stores its first record, in one step. It must refuse one that has a record. */
  register(registration: Registration, signal: AbortSignal): Awaitable<void>;
  /** Takes changed keys of the registration's `bmc`. Null removes a key. */
  changeBmc(id: string, changes: JsonObject, signal: AbortSignal): Awaitable<void>;
  /** Removes the record, and leaves the disks and the power as they are. */
  forget(id: string, signal: AbortSignal): Awaitable<void>;
  /** Replaces the record if it is still `previous`, in one step. */
  store(id: string, record: string, previous: string, signal: AbortSignal): Awaitable<boolean>;
  /** Returns once the machine is in that state. */
  power(id: string, target: "on" | "off", signal: AbortSignal): Awaitable<void>;
  /** Starts a job that writes the root disk and boots it, unless a job is running. `read` must show the job at once. */
  install(id: string, installation: Installation, signal: AbortSignal): Awaitable<boolean>;
  /** The same for a job that stops the system and erases all disks. */
  wipe(id: string, signal: AbortSignal): Awaitable<boolean>;

  /** Replaces all volumes with these, and returns once they are built. */
  setRaid?(id: string, volumes: LogicalDisk[], signal: AbortSignal): Awaitable<boolean>;
  /** Every setting that `setBios` takes, with the value that is in force. */
  readBios?(id: string, signal: AbortSignal): Awaitable<Record<string, string>>;
  /** Returns once the settings are in force. It may reboot the machine, and must not touch its disks. */
  setBios?(id: string, settings: Record<string, string>, signal: AbortSignal): Awaitable<boolean>;
  /** What the machine has. It must not reboot the machine. */
  inventory?(id: string, signal: AbortSignal): Awaitable<MachineHardware>;
}

/** What a request may need beyond the basics, with the methods that give it. Null: no back end has it. */
const ABILITIES = {
  RAID: ["setRaid"],
  "BIOS settings": ["readBios", "setBios"],
  inspection: ["inventory"],
  "firmware updates": null,
  "clean or service steps": null,
  "deploy steps": null,
  "deployments without an image": null,
  "soft power changes": null,
  rescue: null,
  VIFs: null,
  erase_on_destroy: null,
  "automated_clean = false": null,
  fast_track: null,
  "port groups": null,
  "deploy templates": null,
  runbooks: null,
} as const satisfies Record<string, readonly (keyof Backend)[] | null>;

export type Ability = keyof typeof ABILITIES;

export function abilitiesFor({ raid, bios, inspect, firmware, steps, power, settings }: NodeGoal): Ability[] {
  const needed: [Ability, unknown][] = [
    ["RAID", raid],
    ["BIOS settings", bios],
    ["inspection", inspect],
    ["firmware updates", firmware?.length],
    ["clean or service steps", steps?.length],
    ["soft power changes", power?.startsWith("soft")],
    // A back end has no way to remove a system but to wipe it.
    ["automated_clean = false", settings?.automated_clean === false],
    ["fast_track", settings?.fast_track],
  ];
  return needed.flatMap(([ability, wanted]) => (wanted ? [ability] : []));
}

/** Throws, naming all that the back end lacks of these. */
export function requireAbilities(backend: Backend, abilities: readonly Ability[]): void {
  const missing = abilities.filter((ability) => !ABILITIES[ability]?.every((method) => method in backend));
  if (missing.length > 0) throw lacking(missing.join(", "));
}

export function lacking(what: string): PluginError {
  return new PluginError(`The back end does not support ${what}. Leave that out, or use Ironic for this machine.`);
}
