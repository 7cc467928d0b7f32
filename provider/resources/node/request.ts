import type { BiosRequest } from "../../../lib/bios";
import { plainValues, type Bmc, type NodeSettings } from "../../../lib/ironic/model";
import { entry, MASK, pick, withoutBlanks, type JsonObject } from "../../../lib/json";
import { portSettings } from "../plain/port";
import type { NodeConfig, NodeState } from "./schema";

// From Terraform's values to the library's.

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
    ...pick(values, ["serial", "fast_track", "traits", "secure_boot", "root_device", "properties", "extra"]),
    ...pick(values, ["maintenance", "maintenance_reason"]),
    raid_interface: values.raid_interface || (values.raid?.software_volume.length ? "agent" : null),
    bmc: values.bmc && bmcOf(values.bmc),
    driver_info: driverInfoOf(values),
    ports: values.port.map(portSettings),
    boot_mode: values.boot_mode || null,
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
