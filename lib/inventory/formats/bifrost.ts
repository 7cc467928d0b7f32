import type { Deployment } from "../../ironic/model";
import { isObject, withoutBlanks, type JsonObject } from "../../json";
import { parseMac } from "../../mac";
import { listed, simpleNetwork, type HostEntry, type HostNetwork } from "../hosts";
import type { Field } from "./field";
import { readIronicNode, readPort } from "./ironic-node";
import { publicValues } from "./public-values";

export const isBifrost = ({ value }: Field) =>
  isObject(value) && Object.values(value).some((host) => isObject(host) && ("driver_info" in host || "driver" in host));

/** The hosts of Bifrost's inventory, which has a key for each. */
export function readBifrost(document: Field): HostEntry[] {
  return document.entries().flatMap(([key, host]) => {
    if (isObject(host.value)) return [readHost(key, host.withoutPrefix())];
    return host.fault("is not a host. Indent its settings under its name.") ?? [];
  });
}

function readHost(name: string, host: Field): HostEntry {
  const ports = host
    .get("nics")
    .items()
    .map((nic) => readPort(nic, "mac"));
  const driver = host.get("driver").requiredText() ?? "";
  const driverInfo = driverInfoOf(host.get("driver_info"));
  const node = readIronicNode(host, { name, driver, driverInfo, properties: propertiesOf(host), ports });
  const groups = host.get("host_groups");
  const [role, ...others] = groups.texts().filter((group) => group !== "baremetal");
  if (others.length > 0) groups.note("The first of host_groups is the role, and the others are left out.");
  const network = networkOf(host, ports[0]?.address);
  const deployment = deploymentOf(host.get("instance_info"));
  host.listUnread();
  const places = { network: host.get("ipv4_address").place, image: host.get("instance_info").place };
  return { ...node, role: role ?? node.role, network, deployment, places };
}

/** Older inventories sort the keys under these. */
const SECTIONS = ["power", "deploy", "management", "console"];

function driverInfoOf(info: Field): Map<string, Field> {
  return new Map(info.entries().flatMap(([key, field]) => (SECTIONS.includes(key) ? field.entries() : [[key, field]])));
}

function propertiesOf(host: Field): JsonObject {
  const { ram, disk_size, ...properties } = publicValues(host.get("properties")) ?? {};
  return { ...withoutBlanks({ memory_mb: ram, local_gb: disk_size }), ...properties };
}

function networkOf(host: Field, firstMac: string | undefined): HostNetwork | undefined {
  const ip = host.get("ipv4_address").text();
  if (!ip) return undefined;
  // The netmask and the card are Bifrost's defaults.
  const netmask = host.get("ipv4_subnet_mask").text() ?? (ip.includes("/") ? undefined : "255.255.255.0");
  const mac = host.get("ipv4_interface_mac").text() ?? firstMac;
  const gateway = host.get("ipv4_gateway").text();
  const dns = host.get("ipv4_nameserver").texts().flatMap(listed);
  const mtu = host.get("network_mtu").text();
  if (!mac) return { problem: "ipv4_address needs the MAC address of its card. Add nics or ipv4_interface_mac." };
  // Either would make the plain settings describe another network than the one that the host has.
  const other = ["vlan_id", "node_network_data"].find((key) => host.has(key));
  if (other) return { problem: `${other} is not supported. Remove it and ipv4_address, and write the network block.` };
  const addresses = [{ ip, netmask, gateway }];
  return simpleNetwork({ addresses, macs: [parseMac(mac) ?? mac], mtu: mtu ? Number(mtu) : undefined, dns });
}

function deploymentOf(info: Field): Deployment | undefined {
  const url = info.get("image_source").text();
  if (!url) return void info.listUnread();
  const image = { url, checksum: info.get("image_checksum").text(), format: info.get("image_disk_format").text() };
  // A config drive holds keys and passwords, so it is not copied.
  const own = ["image_source", "image_checksum", "image_disk_format", "configdrive"];
  if (info.has("configdrive")) info.get("configdrive").leaveOut();
  return { image, instance_info: publicValues(info.without(own)) };
}
