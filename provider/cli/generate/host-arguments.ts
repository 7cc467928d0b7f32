import { type HostEntry, isNodeName, type Report, type SecretReference } from "../../../lib/inventory/hosts";
import { parseMac } from "../../../lib/ironic/model";
import type { JsonObject } from "../../../lib/json";
import type { HardwareVolume, RaidLayout, SoftwareVolume } from "../../../lib/raid";
import { asTextMap } from "../../common";
import type { DeploymentSchema } from "../../resources/deployment";
import type { NodeSchema } from "../../resources/node";
import { type Arguments, Expression, literal } from "./hcl";
import type { Variables } from "./variables";

// A host in the words of the resources. Whatever is secret becomes a variable.

type NodeArguments = Arguments<NodeSchema>;

export function nodeArguments(host: HostEntry, name: string, variables: Variables, report: Report): NodeArguments {
  return {
    description: isNodeName(host.name) ? null : host.name,
    ...(host.settings as NodeArguments),
    name,
    bmc: {
      address: host.bmc.address,
      username: usernameOf(host, variables, report),
      password: variables.bmcPassword(name, "required"),
      verify_ca: host.bmc.verifyCa?.toString(),
    },
    port: host.macs.map((mac) => ({ address: parseMac(mac) ?? mac })),
    raid: host.raid && raidBlock(host.raid),
    bios: host.bios as NodeArguments["bios"],
    inspect: host.inspect ? true : null,
    target_power_state: host.power,
    adopt: host.running ? true : null,
  };
}

function usernameOf({ bmc, secrets, place, places }: HostEntry, variables: Variables, report: Report) {
  if (!secrets?.bmc) return bmc.username;
  const { name } = secrets.bmc;
  report.note(places?.credentials ?? place, `No file has a user name in the Secret ${name}, so it is a variable.`);
  return variableFor(secrets.bmc, "username", "user name", variables);
}

function variableFor({ name, namespace = "" }: SecretReference, kind: string, what: string, variables: Variables) {
  return variables.secret(kind, name, `${namespace}/${name}`, `The ${what} in the Secret ${name}.`);
}

function raidBlock(layout: RaidLayout): NodeArguments["raid"] {
  const common = ({ name, level, sizeGb, root }: HardwareVolume | SoftwareVolume) => ({
    name,
    level: String(level),
    size_gb: sizeGb === "MAX" ? null : sizeGb,
    root,
  });
  switch (layout.kind) {
    case "hardware":
      return {
        hardware_volume: layout.volumes.map((volume) => ({
          ...common(volume),
          controller: volume.controller,
          physical_disks: volume.physicalDisks?.slice(),
          number_of_physical_disks: volume.numberOfPhysicalDisks,
          disk_type: volume.diskType,
        })),
      };
    case "software":
      return {
        software_volume: layout.volumes.map((volume) => ({
          ...common(volume),
          physical_disks: volume.physicalDisks?.map((hints) => asTextMap(hints as JsonObject)),
        })),
      };
    case "clear":
      return { clear: true };
  }
}

export function deploymentArguments(
  { name, deployment, secrets = {} }: HostEntry,
  node: Expression,
  variables: Variables,
): Arguments<DeploymentSchema> | undefined {
  if (!deployment) return undefined;
  const { image, instance_info, deploy_steps } = deployment;
  const secret = (kind: "user_data" | "network_data" | "metadata", what: string) =>
    secrets[kind] && variableFor(secrets[kind], kind, what, variables);
  const decoded = (text?: Expression) => text && new Expression(`yamldecode(${text.code})`);
  const url = (text: string) => variables.url(text, "image_url", name);
  const checksum = (text: string) => variables.url(text, "image_checksum", name);
  const { boot_iso, image_os_hash_value } = instance_info ?? {};
  return {
    node_uuid: node,
    image: image && { url: url(image.url), checksum: image.checksum && checksum(image.checksum), format: image.format },
    instance_info: instance_info && {
      ...instance_info,
      ...(typeof boot_iso === "string" && { boot_iso: url(boot_iso) }),
      ...(typeof image_os_hash_value === "string" && { image_os_hash_value: checksum(image_os_hash_value) }),
    },
    user_data: secret("user_data", "userData"),
    network_data: decoded(secret("network_data", "networkData")),
    metadata: decoded(secret("metadata", "metaData")),
    deploy_steps: deploy_steps && new Expression(`jsonencode(${literal(deploy_steps)})`),
  };
}
