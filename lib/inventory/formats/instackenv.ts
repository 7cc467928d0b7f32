import { parseCapabilities, type PortSettings } from "../../ironic/model";
import { isObject, withoutBlanks, type JsonObject } from "../../json";
import type { HostEntry } from "../hosts";
import type { Field } from "./field";
import { hardwareTypeOf } from "./ironic-driver";
import { readIronicNode, readPort } from "./ironic-node";
import { publicValues } from "./public-values";

/** The nodes are the whole file, or its key `nodes`. */
const listOf = (document: Field) => (document.has("nodes") ? document.get("nodes") : document);

export function isInstackenv(document: Field): boolean {
  const { value } = listOf(document);
  return Array.isArray(value) && value.some((node) => isObject(node) && ("pm_type" in node || "pm_addr" in node));
}

/** The nodes of TripleO's instackenv.json. */
export function readInstackenv(document: Field): HostEntry[] {
  const nodes = listOf(document).items();
  document.listUnread();
  return nodes.map(readNode);
}

/** TripleO's own keys, and what each is called in `driver_info`, after the driver's prefix. */
const POWER_KEYS = {
  pm_addr: "address",
  pm_port: "port",
  pm_user: "username",
  pm_password: "password",
  pm_system_id: "system_id",
  pm_vm_name: "vm_name",
};

function readNode(node: Field): HostEntry {
  const driver = hardwareTypeOf(node.get("pm_type").requiredText() ?? "");
  const ports: PortSettings[] = [
    ...node
      .get("ports")
      .items()
      .map((port) => readPort(port, "address")),
    ...node
      .get("mac")
      .texts()
      .map((address) => ({ address })),
  ];
  if (ports.some((port) => !port.physical_network)) {
    node.note("TripleO puts a port on the physical network ctlplane unless it names one. Here it gets none.");
  }
  const driverInfo = driverInfoOf(node, driver);
  const host = readIronicNode(node, { driver, driverInfo, properties: propertiesOf(node), ports });
  const platform = node.get("platform").text();
  node.get("_comment");
  node.listUnread();
  const extra = platform ? { ...host.settings.extra, tripleo_platform: platform } : host.settings.extra;
  // The class is TripleO's default.
  return {
    ...host,
    settings: { ...host.settings, resource_class: host.settings.resource_class ?? "baremetal", extra },
  };
}

function driverInfoOf(node: Field, driver: string): Map<string, Field> {
  const prefix = driver === "idrac" ? "drac" : driver.replace(/^staging-|5$/g, "");
  const info = new Map<string, Field>();
  for (const [key, name] of Object.entries(POWER_KEYS)) {
    // Redfish has its port in its address, and TripleO passes no other on.
    if (key !== "pm_port" || prefix !== "redfish") info.set(`${prefix}_${name}`, node.get(key));
  }
  for (const key of Object.keys(isObject(node.value) ? node.value : {})) {
    if (key.startsWith(`${prefix}_`)) info.set(key, node.get(key));
  }
  for (const use of ["deploy", "rescue"]) {
    info.set(`${use}_kernel`, node.get("kernel_id")).set(`${use}_ramdisk`, node.get("ramdisk_id"));
  }
  return info;
}

function propertiesOf(node: Field): JsonObject {
  const written = node.get("capabilities");
  const capabilities = isObject(written.value) ? publicValues(written) : parseCapabilities(written.text());
  const amount = (key: string) => {
    const text = node.get(key).text();
    return /^\d+$/.test(text ?? "") ? Number(text) : text;
  };
  return withoutBlanks<JsonObject[string]>({
    cpus: amount("cpu"),
    memory_mb: amount("memory"),
    local_gb: amount("disk"),
    cpu_arch: node.get("arch").text(),
    root_device: publicValues(node.get("root_device")),
    capabilities: { ...capabilities, ...withoutBlanks({ profile: node.get("profile").text() }) },
  });
}
