import { type HostEntry, isNodeName, type Report } from "../../../lib/inventory/hosts";
import { parseMac, type PortSettings } from "../../../lib/ironic/model";
import { pick } from "../../../lib/json";
import { asTextMap, raidBlock } from "../../common";
import { mapValues } from "../../plugin";
import type { NodeSchema } from "../../resources/node";
import type { Arguments, Expression } from "./hcl";
import { decoded, type Variables } from "./variables";

export type NodeArguments = Arguments<NodeSchema>;

/** A host in the words of `ironic_node`. Whatever is secret becomes a variable. `key` looks its password up. */
export function nodeArguments(
  host: HostEntry,
  key: string | Expression,
  variables: Variables,
  report: Report,
): NodeArguments {
  const { bmc, settings, driverSecrets, secrets } = host;
  const ramdisk = secrets?.ramdisk_network_data;
  const driverSecret = (value: string, name: string) =>
    variables.secret("driver", `${name} ${host.name}`, `${name} ${value}`, `The ${name} of ${host.name}.`);
  return {
    ...(settings as NodeArguments),
    description: settings.description ?? (isNodeName(host.name) ? null : host.name),
    bmc: bmc && {
      address: bmc.address,
      username: usernameOf(host, variables, report),
      password: variables.bmcPassword(key, "required"),
      verify_ca: bmc.verifyCa?.toString(),
    },
    driver_secrets: driverSecrets && mapValues(driverSecrets, driverSecret),
    ...(ramdisk && { network_data: decoded(variables.inSecret(ramdisk, "network_data", "networkData")) }),
    port: host.ports.map(portBlock),
    raid: raidBlock(host.raid),
    bios: host.bios as NodeArguments["bios"],
    inspect: host.inspect ? true : null,
    target_power_state: host.power,
    adopt: host.running ? true : null,
  };
}

function usernameOf(host: HostEntry, variables: Variables, report: Report) {
  const { bmc, secrets, lacksUsername, place, places } = host;
  if (lacksUsername && !bmc?.username) return variables.secret("bmc", "username", "", "User name on each BMC.");
  if (!secrets?.bmc) return bmc?.username;
  const { name } = secrets.bmc;
  report.note(places?.credentials ?? place, `No file has a user name in the Secret ${name}, so it is a variable.`);
  return variables.inSecret(secrets.bmc, "username", "user name");
}

function portBlock(port: PortSettings) {
  return {
    address: parseMac(port.address) ?? port.address,
    ...pick(port, ["name", "pxe_enabled", "physical_network"]),
    is_smart_nic: port.is_smartnic,
    local_link_connection: port.local_link_connection && asTextMap(port.local_link_connection),
    extra: port.extra && asTextMap(port.extra),
  };
}
