import type { BiosRequest } from "../../../lib/bios";
import { type Bmc, type NodeSettings, plainValues } from "../../../lib/ironic/model";
import { entry, MASK, withoutBlanks } from "../../../lib/json";
import type { RaidLayout, RaidLevel } from "../../../lib/raid";
import type { JsonObject } from "../../plugin";
import { portSettings } from "../plain/port-fields";
import type { NodeConfig, NodeState } from "./schema";

// From Terraform's values to the library's.

/** `only` has no argument: it comes from an empty list in the `raid_config` of an `ironic_node_v1`. */
export type RaidBlock = NonNullable<NodeConfig["raid"]> & { only?: "hardware" | "software" };

export function raidLayout(raid: RaidBlock | null): RaidLayout | undefined {
  if (!raid) return undefined;
  const common = ({
    name,
    level,
    size_gb,
    root,
  }: (typeof raid.software_volume)[number] | (typeof raid.hardware_volume)[number]) => ({
    name,
    level: level as RaidLevel,
    sizeGb: size_gb,
    root,
  });
  if (raid.hardware_volume.length > 0) {
    const volumes = raid.hardware_volume.map((volume) => ({
      ...common(volume),
      controller: volume.controller,
      physicalDisks: volume.physical_disks,
      numberOfPhysicalDisks: volume.number_of_physical_disks,
      diskType: volume.disk_type,
      interfaceType: volume.interface_type,
      sharePhysicalDisks: volume.share_physical_disks,
    }));
    return { kind: "hardware", volumes };
  }
  if (raid.software_volume.length > 0) {
    const volumes = raid.software_volume.map((volume) => ({
      ...common(volume),
      physicalDisks: volume.physical_disks?.map((hints) => withoutBlanks(hints)),
    }));
    return { kind: "software", volumes };
  }
  return raid.clear ? { kind: "clear", ...(raid.only && { only: raid.only }) } : undefined;
}

/** Undefined when the block asks for nothing. */
export function biosRequest(bios: NodeConfig["bios"]): BiosRequest | undefined {
  if (!bios) return undefined;
  const { settings: all, types, ...rest } = bios;
  // An empty value is meant: it clears a text setting.
  const settings = Object.entries(all ?? {}).filter((pair): pair is [string, string] => pair[1] !== null);
  const switches = withoutBlanks(rest);
  if (settings.length + Object.keys(switches).length === 0) return undefined;
  return { ...switches, settings: Object.fromEntries(settings), ...(types && { types: withoutBlanks(types) }) };
}

export function bmcOf(bmc: NonNullable<NodeConfig["bmc"]>): Bmc {
  const { address, username, password, password_wo, verify_ca } = bmc;
  const flag = /^(true|false)$/i.exec(verify_ca ?? "")?.[0].toLowerCase();
  return { address, username, password: password || password_wo, verifyCa: flag ? flag === "true" : verify_ca };
}

export function nodeSettings(values: NodeConfig | NodeState): NodeSettings {
  return {
    ...plainValues(values),
    raid_interface: values.raid_interface || (values.raid?.software_volume.length ? "agent" : null),
    bmc: values.bmc && bmcOf(values.bmc),
    serial: values.serial,
    driver_info: driverInfoOf(values),
    fast_track: values.fast_track,
    ports: values.port.map(portSettings),
    traits: values.traits,
    boot_mode: values.boot_mode || null,
    secure_boot: values.secure_boot,
    root_device: values.root_device,
    properties: values.properties,
    extra: values.extra,
    maintenance: values.maintenance,
    maintenance_reason: values.maintenance_reason,
  };
}

export function driverInfoOf({ driver_info, driver_secrets, driver_secrets_wo }: NodeConfig | NodeState): JsonObject {
  return { ...driver_info, ...withoutBlanks(driver_secrets ?? {}), ...withoutBlanks(driver_secrets_wo ?? {}) };
}

/**
 * What the state says was applied. An unchanged version means that the write-only values are as configured.
 * `secretKeys` are the keys that `driver_secrets_wo` had.
 */
export function previousSettings(
  prior: NodeState,
  config: NodeConfig | NodeState,
  secretKeys: readonly string[] = [],
): NodeSettings {
  const samePassword = !prior.bmc?.password && prior.bmc?.password_wo_version === config.bmc?.password_wo_version;
  const sameSecrets = prior.driver_secrets_wo_version === config.driver_secrets_wo_version;
  const secrets = secretKeys.map((key) => [key, (sameSecrets && entry(config.driver_secrets_wo ?? {}, key)) || MASK]);
  const password_wo = samePassword ? config.bmc?.password_wo : null;
  return {
    ...nodeSettings(prior),
    bmc: prior.bmc && bmcOf({ ...prior.bmc, password_wo: password_wo ?? null }),
    driver_info: { ...driverInfoOf(prior), ...(Object.fromEntries(secrets) as JsonObject) },
  };
}
