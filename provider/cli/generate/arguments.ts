import { isNodeName, stateOfHost, type HostEntry, type Report } from "../../../lib/inventory/hosts";
import { parseMac, type PortSettings } from "../../../lib/ironic/model";
import { pick } from "../../../lib/json";
import { asTextMap, raidBlock } from "../../common";
import { mapValues } from "../../plugin";
import type { DeploymentSchema } from "../../resources/deployment";
import type { NodeSchema } from "../../resources/node";
import { Expression, literal, type Arguments } from "./hcl";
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
    target_state: stateOfHost(host) === "manageable" ? "manageable" : null,
    adopt: host.running ? true : null,
    overwrite: host.overwrite,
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

export type DeploymentArguments = Arguments<DeploymentSchema>;

/** What a host's file asks to have installed, in the words of `ironic_deployment`. Secrets become variables. */
export function deploymentArguments(host: HostEntry, variables: Variables, report: Report): DeploymentArguments {
  const { name, hostname, deployment = {}, secrets = {} } = host;
  const { image, instance_info, deploy_steps } = deployment;
  const url = (text: string) => variables.url(text, "image_url", name);
  const checksum = (text: string) => variables.url(text, "image_checksum", name);
  const { boot_iso, image_os_hash_value } = instance_info ?? {};
  return {
    image: image && { url: url(image.url), checksum: image.checksum && checksum(image.checksum), format: image.format },
    instance_info: instance_info && {
      ...instance_info,
      ...(typeof boot_iso === "string" && { boot_iso: url(boot_iso) }),
      ...(typeof image_os_hash_value === "string" && { image_os_hash_value: checksum(image_os_hash_value) }),
    },
    hostname,
    user_data: secrets.user_data && variables.inSecret(secrets.user_data, "user_data", "userData"),
    network: networkBlock(host, report),
    network_data:
      secrets.network_data && decoded(variables.inSecret(secrets.network_data, "network_data", "networkData")),
    metadata: metadataOf(host, variables),
    deploy_steps: deploy_steps && new Expression(`jsonencode(${literal(deploy_steps)})`),
  };
}

function networkBlock({ network, place, places }: HostEntry, report: Report): DeploymentArguments["network"] {
  if (!network) return undefined;
  const at = places?.network ?? place;
  if ("problem" in network) return void report.fault(at, network.problem);
  if (network.remark) report.note(at, network.remark);
  return network.settings as DeploymentArguments["network"];
}

/** The keys of the host's own Secret win over the defaults. */
function metadataOf({ metadata, secrets }: HostEntry, variables: Variables): DeploymentArguments["metadata"] {
  if (!secrets?.metadata) return metadata;
  const own = decoded(variables.inSecret(secrets.metadata, "metadata", "metaData"));
  return metadata ? new Expression(`merge(${literal(metadata)}, ${own.code})`) : own;
}
