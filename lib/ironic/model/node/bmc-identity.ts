import { entry } from "../../../json";
import { type Node, nodeWith } from "../wire/replies";
import { type NodeRecord, type NodeSettings, toRecord } from "./settings";

// Tells when two nodes stand for one machine, however their BMC is spelt and whichever driver talks to it.

/** The fields that say which machine a node is. */
export type BmcHolder = Pick<Node, "driver" | "driver_info" | "power_interface" | "conductor_group">;

/** One way to reach a machine, in normal form. */
export interface BmcIdentity {
  host: string;
  /** Empty for a protocol's own port, on which one BMC answers all of its protocols. */
  port: string;
  /** What picks one of several machines behind the address, where nothing else can reach that one. */
  route: string;
  /** The Redfish system. Without one, it is whichever system the BMC has. */
  system: string | undefined;
  /** Separate sites may use the same private addresses, each with conductors of its own. */
  site: string;
}

/** The prefixes of `driver_info` keys that each driver goes by. A driver that is not listed may go by any. */
const FAMILIES: Record<string, string[]> = {
  ipmi: ["ipmi"],
  "intel-ipmi": ["ipmi"],
  redfish: ["redfish"],
  idrac: ["redfish", "drac"],
  ilo: ["ilo"],
  ilo5: ["ilo"],
  irmc: ["irmc", "ipmi"],
  ibmc: ["ibmc"],
  snmp: ["snmp"],
};
const ALL_FAMILIES = [...new Set(Object.values(FAMILIES).flat())];

const USUAL_PORTS = ["80", "161", "443", "623"];

/** Empty for a node that controls no machine, or whose settings are hidden from us. */
export function bmcIdentities({ driver, driver_info, power_interface, conductor_group }: BmcHolder): BmcIdentity[] {
  const isFake = power_interface ? power_interface === "fake" : driver === "fake-hardware";
  if (isFake) return [];
  const setting = (key: string) => {
    const value = entry(driver_info, key);
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  };
  return (entry(FAMILIES, driver) ?? ALL_FAMILIES).flatMap((family) => {
    const address = parseLocation(setting(`${family}_address`));
    if (!address) return [];
    const port = normalNumber(address.port || setting(family === "ilo" ? "client_port" : `${family}_port`));
    const path = family === "redfish" ? setting("redfish_system_id") || address.pathname : address.pathname;
    return {
      // URL writes every form of an IP address in one way.
      host: address.hostname.replace(/\.$/, ""),
      port: USUAL_PORTS.includes(port) ? "" : port,
      route: routeOf(family, setting),
      system: systemIn(path),
      site: conductor_group?.toLowerCase() ?? "",
    };
  });
}

function parseLocation(address: string): URL | null {
  const location = address.replace(/^\w+:\/\//, "");
  return address ? (URL.parse(`http://${location}`) ?? URL.parse(`http://[${location}]`)) : null;
}

/** IPMI's addresses and channels are often written in hex. */
const normalNumber = (text: string) => (text === "" || Number.isNaN(Number(text)) ? text : String(Number(text)));

function routeOf(family: string, setting: (key: string) => string): string {
  if (family === "snmp") return `outlet ${normalNumber(setting("snmp_outlet"))}`;
  const bridging = family === "ipmi" ? setting("ipmi_bridging").toLowerCase() : "";
  if (bridging !== "single" && bridging !== "dual") return "";
  const hops = bridging === "dual" ? ["transit", "target"] : ["target"];
  const keys = hops.flatMap((hop) => [`ipmi_${hop}_channel`, `ipmi_${hop}_address`]);
  return keys.map((key) => normalNumber(setting(key))).join(" ");
}

function systemIn(path: string): string | undefined {
  const last = path.split("/").filter(Boolean).at(-1)?.toLowerCase();
  return last === undefined || ["redfish", "v1", "systems"].includes(last) ? undefined : last;
}

export function isSameMachine(ours: readonly BmcIdentity[], theirs: readonly BmcIdentity[]): boolean {
  const fits = (a: string | undefined, b: string | undefined) => !a || !b || a === b;
  const same = (a: BmcIdentity, b: BmcIdentity) =>
    a.host === b.host && a.port === b.port && a.route === b.route && fits(a.system, b.system) && fits(a.site, b.site);
  return ours.some((a) => theirs.some((b) => same(a, b)));
}

/** The node's BMC fields once this record has been applied over the previous one. */
export function bmcAfter(node: BmcHolder, wanted: NodeRecord, previous?: NodeRecord): BmcHolder {
  const kept = Object.entries(node.driver_info).filter(([key]) => entry(previous?.driver_info, key) === undefined);
  const {
    driver = node.driver,
    power_interface,
    conductor_group = node.conductor_group,
  } = wanted.fields as Partial<BmcHolder>;
  return {
    driver,
    driver_info: { ...Object.fromEntries(kept), ...wanted.driver_info },
    // A new driver resets the interfaces.
    power_interface: power_interface ?? (driver === node.driver ? node.power_interface : null),
    conductor_group,
  };
}

/** The identities of a node that has just these settings. */
export function identitiesOfSettings(settings: NodeSettings | undefined): BmcIdentity[] {
  return bmcIdentities(bmcAfter(nodeWith({}), toRecord(settings)));
}
