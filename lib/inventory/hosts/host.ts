import { isValidCIDR, parseCIDR } from "ipaddr.js";
import { withSlashes, type Bmc, type Deployment, type NodeSettings, type PortSettings } from "../../ironic/model";
import type { NodeRequest } from "../../ironic/planner";
import type { Network } from "../../network";
import { show } from "../../problem";
import { isGarbled } from "../../text";
import type { Place, Report } from "./report";

/** A Kubernetes Secret that a BareMetalHost names. */
export interface SecretReference {
  name: string;
  namespace: string | undefined;
}

/** The Secrets whose content a host needs, and that were not read. */
export interface HostSecrets {
  /** Only if none of the files has its user name. */
  bmc?: SecretReference | undefined;
  user_data?: SecretReference | undefined;
  network_data?: SecretReference | undefined;
  metadata?: SecretReference | undefined;
  /** For the node's own `network_data`, which the agent's ramdisk gets. */
  ramdisk_network_data?: SecretReference | undefined;
}

/** A system's network, or why the file does not settle it. That is a fault only for a host that gets a system. */
export type HostNetwork = { settings: Network; remark?: string } | { problem: string };

/** A machine as an inventory file describes it. */
export interface HostEntry extends Pick<NodeRequest, "raid" | "bios" | "power" | "overwrite"> {
  /** As written, which Ironic may not accept. */
  name: string;
  namespace?: string;
  role?: string;
  /** Absent for a driver that no BMC address stands for. */
  bmc?: Bmc;
  /** The file has no place for the BMC's user name. */
  lacksUsername?: boolean;
  ports: PortSettings[];
  settings: Omit<NodeSettings, "name" | "bmc" | "ports">;
  /** The keys of `driver_info` whose values must not be written out. */
  driverSecrets?: Record<string, string>;
  inspect?: "once";
  /** The file forbids an inspection, where others just do not ask for one. */
  neverInspect?: boolean;
  /** What the file asks to have installed. */
  deployment?: Deployment;
  /** These are for any system that the host gets, whoever names its image. */
  hostname?: string;
  network?: HostNetwork;
  metadata?: Record<string, string>;
  /** A port, `host:port`, a URL or `none`. */
  ready?: string;
  secrets?: HostSecrets;
  /** How we know that it runs a system, which must then be left alone. */
  running?: string;
  /** It waits in the pool for a host whose machine has died, and gets no system of its own. */
  spare?: boolean;
  /** Its file marks it as broken. */
  unhealthy?: boolean;
  /** Its file has seen it powered on. */
  isOn?: boolean;
  place: Place;
  /** Where a part came from, when that is another line. */
  places?: Readonly<Partial<Record<string, Place>>>;
}

/** The resource class of a spare, and of the hosts that may move to it, where their file names none. */
export const DEFAULT_CLASS = "baremetal";

/** A host that has been read once. A sheet keeps only its rows, since a large one's entries would not fit in memory. */
export interface ListedHost extends Pick<HostEntry, "name" | "namespace" | "place" | "spare"> {
  entry(): HostEntry;
}

/** Takes `user:password@` out of an address. A password may hold any character, so the last `@` ends it. */
export function bmcAt(written: string, username: string | undefined, place: Place, report: Report): Bmc {
  const [, scheme = "", credentials, rest] = /^([\w+-]+:\/\/)?(.*)@([^@]*)$/s.exec(written) ?? [];
  if (credentials === undefined) return { address: withoutPrefix(withSlashes(written)), username };
  report.note(place, "The credentials were taken out of the BMC address.");
  // Without a colon there is no telling a user name from a token.
  return { address: withoutPrefix(scheme + rest), username: username ?? /^([\w.-]+):/.exec(credentials)?.[1] };
}

/** NetBox writes an address with its subnet's prefix length. The subnet's own address stays as it is, and is refused. */
function withoutPrefix(address: string): string {
  const [, scheme = "", ip = "", length] = /^([\w+-]+:\/\/)?\[?([\da-f:.]+)\]?\s*\/\s*(\d+)$/i.exec(address) ?? [];
  if (!isValidCIDR(`${ip}/${length}`)) return address;
  const [parsed, bits] = parseCIDR(`${ip}/${length}`);
  const hostBits = parsed
    .toByteArray()
    .map((byte) => byte.toString(2).padStart(8, "0"))
    .join("")
    .slice(bits);
  return /^0+$/.test(hostBits) ? address : scheme + ip;
}

/** A message about a malformed BMC address, which may hold a password anywhere. Single words, such as its scheme, stay. */
export function withoutQuotations(message: string): string {
  return message
    .replace(/ Got .*/s, "")
    .replace(/"(?:\\.|[^"\\])*"/g, (text) => (/^"[\w+-]*"$/.test(text) ? text : '"..."'));
}

/** A machine that runs or is broken keeps only what describes it. The rest would erase it, reboot it or turn it off. */
export function sparingSystem(host: HostEntry, whyAdopted: string | undefined, report: Report): HostEntry {
  const running = host.running ?? whyAdopted;
  if (!running && !host.unhealthy) return host;
  const { raid, bios, inspect, power, overwrite, deployment, network, secrets, ...kept } = host;
  const dropped = Object.entries({ RAID: raid, BIOS: bios, image: deployment, power, overwrite })
    .flatMap(([what, value]) => (value && value !== "power on" ? [what] : []))
    .join(", ");
  if (!running) report.note(host.place, "A host that is marked unhealthy gets no system, and stays out of the pool.");
  else if (dropped) report.note(host.place, `Left out for a host that is adopted because ${running}: ${dropped}.`);
  return { ...kept, running, secrets: { bmc: secrets?.bmc } };
}

/** Where a host's node stays, unless that is in the pool. */
export function stateOfHost({ running, unhealthy }: HostEntry): "adopted" | "manageable" | undefined {
  if (running) return "adopted";
  return unhealthy ? "manageable" : undefined;
}

/** Refuses a host with characters that were lost in decoding. Its passwords and network are left to whoever uses them. */
export function refuseGarbled(
  { place, places, bmc, driverSecrets, network, ...host }: HostEntry,
  report: Report,
): void {
  if (!isGarbled(JSON.stringify([host, bmc?.address, bmc?.username]))) return;
  report.fault(place, `The host ${show(host.name)} has characters that are not UTF-8. Save the file as UTF-8.`);
}

/** A list or a map with nothing in it is left out of a host. */
export const unlessEmpty = <T extends object>(values: T) => (Object.keys(values).length > 0 ? values : undefined);
