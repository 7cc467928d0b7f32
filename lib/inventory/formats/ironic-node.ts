import { parseBoolean } from "../../input";
import { parseCapabilities, perInterface, type NodeSettings, type PortSettings } from "../../ironic/model";
import { isBlank, isObject, withoutBlanks, type JsonObject } from "../../json";
import { unlessEmpty, type HostEntry } from "../hosts";
import { textOf, type Field } from "./field";
import { readDriver } from "./ironic-driver";
import { publicValues } from "./public-values";

/** The parts of a node that Bifrost, TripleO and `baremetal create` each keep in a place of their own. */
export interface NodeParts {
  driver: string;
  driverInfo: ReadonlyMap<string, Field>;
  properties: JsonObject | undefined;
  ports: PortSettings[];
  /** The name for a node that gives itself none. */
  name?: string;
}

/** A node in Ironic's own words. */
export function readIronicNode(node: Field, parts: NodeParts): HostEntry {
  const text = (key: string) => node.get(key).text();
  const driver = readDriver(node, parts.driver, parts.driverInfo);
  const traits = node.get("traits").texts();
  const { role, ...properties } = splitProperties(parts.properties ?? {});
  const settings: NodeSettings = {
    ...driver.settings,
    ...perInterface(text),
    ...properties,
    resource_class: text("resource_class"),
    description: text("description"),
    owner: text("owner"),
    lessee: text("lessee"),
    conductor_group: text("conductor_group"),
    shard: text("shard"),
    automated_clean: node.get("automated_clean").flag(),
    disable_power_off: node.get("disable_power_off").flag(),
    traits: unlessEmpty(traits),
    extra: publicValues(node.get("extra")),
    network_data: publicValues(node.get("network_data")),
  };
  const name = text("name") ?? parts.name ?? madeUpName(driver.bmc?.address ?? parts.ports[0]?.address, node);
  if (parts.ports.length === 0) node.note("A host without a MAC address is inspected, which finds its ports.");
  const inspect = parts.ports.length === 0 ? "once" : undefined;
  return { ...driver, name, role, ports: parts.ports, settings, inspect, running: whyRunning(node), place: node.place };
}

/** It follows from the machine, and so stays the same when the file's order changes. */
function madeUpName(address: string | undefined, node: Field): string {
  if (!address) return node.get("name").requiredText() ?? "";
  node.note("A node without a name is named after its address.");
  const words = address.replace(/^.*?:\/\/|\/redfish\/v1\/systems|\?.*/gi, "").match(/[a-z\d]+/gi) ?? [];
  return ["node", ...words].join("-");
}

/** A file that was saved from a running Ironic holds machines that must not be erased. */
function whyRunning(node: Field): string | undefined {
  const state = node.get("provision_state").text();
  const isIdle = state === undefined || /^(enroll|verifying|manageable|available)$|^(inspect|clean)/.test(state);
  return isIdle ? undefined : `its provision_state is ${state}`;
}

/** Takes out of `properties` what the node has an argument for. */
function splitProperties({ root_device, capabilities, ...others }: JsonObject) {
  const { boot_mode, secure_boot, ...rest } = parseCapabilities(capabilities);
  const properties = { ...others, ...(Object.keys(rest).length > 0 && { capabilities: rest }) };
  return {
    role: textOf(rest.profile),
    // The check of the node holds the mode to its words.
    boot_mode: textOf(boot_mode)?.toLowerCase() as NodeSettings["boot_mode"],
    secure_boot: isBlank(secure_boot) ? undefined : parseBoolean(secure_boot),
    root_device: isObject(root_device) ? hintsOf(root_device) : (root_device as undefined),
    properties: unlessEmpty(properties),
  };
}

/** A serial number that has only digits is still text. */
function hintsOf(hints: JsonObject): JsonObject {
  const typed = Object.entries(hints).map(([hint, value]) => {
    return [hint, hint !== "size" && typeof value === "number" ? String(value) : value] as const;
  });
  return Object.fromEntries(typed);
}

/** A port whose MAC address is under this key. */
export function readPort(port: Field, key: "address" | "mac"): PortSettings {
  const settings = {
    address: port.get(key).requiredText() ?? "",
    name: port.get("name").text(),
    pxe_enabled: port.get("pxe_enabled").flag(),
    is_smartnic: port.get("is_smartnic").flag(),
    physical_network: port.get("physical_network").text(),
    local_link_connection: textsOf(port.get("local_link_connection")),
    extra: textsOf(port.get("extra")),
  };
  port.listUnread();
  return settings;
}

/** The maps of a port hold only text. */
function textsOf(mapping: Field): JsonObject | undefined {
  const entries = Object.entries(publicValues(mapping) ?? {}).map(([key, value]) => [key, textOf(value)] as const);
  for (const [key, text] of entries) if (text === undefined) mapping.get(key).leaveOut();
  return unlessEmpty(withoutBlanks(Object.fromEntries(entries)));
}

export const isCreateFile = (document: Field) =>
  ["nodes", "chassis"].some((key) => document.has(key) && Array.isArray(document.get(key).value));

/** The nodes in the file of `baremetal create`, whether or not they are in a chassis. */
export function readCreateFile(document: Field): HostEntry[] {
  const chassis = document.get("chassis");
  if (chassis.present) chassis.note("No equivalent, left out: chassis. Their nodes are kept.");
  const nodes = [...chassis.items(), document].flatMap((owner) => owner.get("nodes").items());
  document.listUnread();
  return nodes.map(readNode);
}

function readNode(node: Field): HostEntry {
  const groups = node.get("portgroups");
  if (groups.present)
    groups.note("Port groups are left out, and their ports are kept. Add an ironic_port_group for each.");
  const ports = [node, ...groups.items()].flatMap((owner) => owner.get("ports").items());
  const parts = {
    driver: node.get("driver").requiredText() ?? "",
    driverInfo: new Map(node.get("driver_info").entries()),
    properties: publicValues(node.get("properties")),
    // Ironic's own replies have links in the place of the ports.
    ports: ports.filter((port) => !port.has("href")).map((port) => readPort(port, "address")),
  };
  const host = readIronicNode(node, parts);
  node.listUnread();
  return host;
}
