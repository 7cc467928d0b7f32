import { isObject } from "../../../lib/json";
import type { Host } from "./host";
import { machineFields } from "./machine-fields";
import { labelOf } from "./names";
import type { Report } from "./report";
import type { Field } from "./yaml";

export const isInstallConfig = ({ value }: Field) => isObject(value) && "platform" in value;

/** The machines of OpenShift's install-config.yaml. */
export function readInstallConfig(config: Field, report: Report): Host[] {
  const baremetal = config.get("platform").get("baremetal");
  const list = baremetal.get("hosts");
  if (!list.present) list.fault("is missing. Only a bare metal install-config.yaml lists machines.");
  const hosts = list.items().map((host) => readHost(host, report));
  config.get("apiVersion");
  config.listUnread();
  baremetal.listUnread();
  return hosts;
}

function readHost(host: Field, report: Report): Host {
  const bmc = host.get("bmc");
  const password = bmc.get("password").value;
  if (typeof password === "string") report.hide(password);
  const username = bmc.get("username");
  // Without a space after its colon, an indented password line is read as more of the line above.
  if (/\spassword:/.test(username.text() ?? "")) username.fault("runs on into the password. Check the indentation.");
  const name = host.get("name").requiredText() ?? "";
  const role = host.get("role").text();
  const machine = machineFields(host, username.text(), report);
  const running = host.get("externallyProvisioned").flag() ? "it is externallyProvisioned" : undefined;
  bmc.listUnread();
  host.listUnread();
  const traits = role ? [`CUSTOM_${labelOf(role, "role").toUpperCase()}`] : null;
  // The class and the inspection are the installer's own choices.
  const node = { ...machine.node, resource_class: "baremetal", traits, inspect: true };
  return { ...machine, name, node, running, place: host.place };
}
