import { isObject } from "../../json";
import { labelOf, type HostEntry } from "../hosts";
import type { Field } from "./field";
import { machineFields } from "./machine-fields";
import { readNmstate } from "./nmstate";

export const isInstallConfig = ({ value }: Field) => isObject(value) && "platform" in value;

/** The machines of OpenShift's install-config.yaml. */
export function readInstallConfig(config: Field): HostEntry[] {
  const baremetal = config.get("platform").get("baremetal");
  const list = baremetal.get("hosts");
  if (!list.present) list.fault("is missing. Only a bare metal install-config.yaml lists machines.");
  const hasOneNetwork = baremetal.get("provisioningNetwork").text()?.toLowerCase() === "disabled";
  const hosts = list.items().map((host) => readHost(host, hasOneNetwork));
  config.get("apiVersion");
  config.listUnread();
  baremetal.listUnread();
  return hosts;
}

function readHost(host: Field, hasOneNetwork: boolean): HostEntry {
  const bmc = host.get("bmc");
  const password = bmc.get("password").secret();
  const username = bmc.get("username");
  // Without a space after its colon, an indented password line is read as more of the line above.
  if (/\spassword:/.test(username.text() ?? "")) username.fault("runs on into the password. Check the indentation.");
  const name = host.get("name").requiredText() ?? "";
  const role = host.get("role").text();
  const machine = machineFields(host, { username: username.text(), password });
  const running = host.get("externallyProvisioned").flag() ? "it is externallyProvisioned" : undefined;
  // With a network for provisioning, the card that boots need not be the one that networkConfig describes.
  const network = readNmstate(host.get("networkConfig"), hasOneNetwork ? machine.ports[0]?.address : undefined);
  bmc.listUnread();
  host.listUnread();
  const traits = role ? [`CUSTOM_${labelOf(role, "role").toUpperCase()}`] : null;
  // The class and the inspection are the installer's own choices.
  const settings = { ...machine.settings, resource_class: "baremetal", traits };
  const places = { ...machine.places, network: host.get("networkConfig").place };
  return { ...machine, name, role, settings, inspect: "once", network, running, place: host.place, places };
}
