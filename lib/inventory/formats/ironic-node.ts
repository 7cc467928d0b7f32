import { parseBoolean } from "../../input";
import { parseCapabilities, perInterface, type NodeSettings, type PortSettings } from "../../ironic/model";
import { isBlank, isObject, withoutBlanks, type JsonObject } from "../../json";
import type { HostEntry, Report } from "../hosts";
import { textOf, type Field } from "./field";
import { readDriver, type Driver } from "./ironic-driver";
import { publicValues } from "./public-values";

/** The parts of a node that Bifrost, TripleO and `baremetal create` each keep in a place of their own. */
export interface NodeParts {
  driver: Omit<Driver, "bootInterface" | "place">;
  properties: JsonObject | undefined;
  ports: PortSettings[];
  /** The name for a node that gives itself none. */
  name?: string;
}

/** A node in Ironic's own words. */
export function readIronicNode(node: Field, parts: NodeParts, report: Report): HostEntry {
  const { place } = node;
  const text = (key: string) => node.get(key).text();
  const driver = readDriver({ ...parts.driver, bootInterface: text("boot_interface"), place }, report);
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
    traits: traits.length > 0 ? traits : undefined,
    extra: publicValues(node.get("extra"), report),
    network_data: publicValues(node.get("network_data"), report),
  };
  const name = text("name") ?? parts.name ?? madeUpName(driver.bmc?.address ?? parts.ports[0]?.address, node, report);
  if (parts.ports.length === 0) report.note(place, "A host without a MAC address is inspected, which finds its ports.");
  const inspect = parts.ports.length === 0 ? "once" : undefined;
  return { ...driver, name, role, ports: parts.ports, settings, inspect, running: whyRunning(node), place };
}

/** It follows from the machine, and so stays the same when the file's order changes. */
function madeUpName(address: string | undefined, node: Field, report: Report): string {
  if (!address) return node.get("name").requiredText() ?? "";
  report.note(node.place, "A node without a name is named after its address.");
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
    properties: Object.keys(properties).length > 0 ? properties : undefined,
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
export function readPort(port: Field, key: "address" | "mac", report: Report): PortSettings {
  const settings = {
    address: port.get(key).requiredText() ?? "",
    name: port.get("name").text(),
    pxe_enabled: port.get("pxe_enabled").flag(),
    is_smartnic: port.get("is_smartnic").flag(),
    physical_network: port.get("physical_network").text(),
    local_link_connection: textsOf(port.get("local_link_connection"), report),
    extra: textsOf(port.get("extra"), report),
  };
  port.listUnread();
  return settings;
}

/** The maps of a port hold only text. */
function textsOf(mapping: Field, report: Report): JsonObject | undefined {
  const entries = Object.entries(publicValues(mapping, report) ?? {}).map(
    ([key, value]) => [key, textOf(value)] as const,
  );
  for (const [key, text] of entries) if (text === undefined) mapping.get(key).leaveOut();
  const texts = withoutBlanks(Object.fromEntries(entries));
  return Object.keys(texts).length > 0 ? texts : undefined;
}

export const isCreateFile = (document: Field) =>
  ["nodes", "chassis"].some((key) => document.has(key) && Array.isArray(document.get(key).value));

/** The nodes in the file of `baremetal create`, whether or not they are in a chassis. */
export function readCreateFile(document: Field, report: Report): HostEntry[] {
  const chassis = document.get("chassis");
  if (chassis.present) report.note(chassis.place, "No equivalent, left out: chassis. Their nodes are kept.");
  const nodes = [...chassis.items(), document].flatMap((owner) => owner.get("nodes").items());
  document.listUnread();
  return nodes.map((node) => readNode(node, report));
}

function readNode(node: Field, report: Report): HostEntry {
  const groups = node.get("portgroups");
  if (groups.present) {
    report.note(groups.place, "Port groups are left out, and their ports are kept. Add an ironic_port_group for each.");
  }
  const ports = [node, ...groups.items()].flatMap((owner) => owner.get("ports").items());
  const parts = {
    driver: { name: node.get("driver").requiredText() ?? "", info: new Map(node.get("driver_info").entries()) },
    properties: publicValues(node.get("properties"), report),
    // Ironic's own replies have links in the place of the ports.
    ports: ports.filter((port) => !port.has("href")).map((port) => readPort(port, "address", report)),
  };
  const host = readIronicNode(node, parts, report);
  node.listUnread();
  return host;
}
