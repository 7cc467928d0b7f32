import { parseInput } from "../../../input";
import { isBlank, isObject, type JsonObject, withoutBlanks } from "../../../json";
import { staticAddresses } from "../../../network";
import { type Problem, throwIfInvalid } from "../../../problem";
import { object } from "../checks";
import type { HostNames } from "../records/member";
import type { ConfigDrive } from "../wire/requests";
import { DEPLOYMENT_FIELDS, type DeploymentField } from "./fields";
import { METADATA_KEYS, parseHostname } from "./host-metadata";

type Fields = typeof DEPLOYMENT_FIELDS;

/** A system to install, under the names of `ironic_deployment`. */
export type Deployment = {
  [Name in keyof Fields]?: (Fields[Name] extends DeploymentField<infer Value> ? Value : never) | null | undefined;
};

const ROWS = Object.entries(DEPLOYMENT_FIELDS) as [keyof Fields, DeploymentField<unknown>][];

export const DEPLOYMENT_ARGUMENTS = ROWS.map(([name]) => name);

type Needing<Needs> = { [Name in keyof Fields]: Fields[Name]["needs"] extends Needs ? Name : never }[keyof Fields];

export function argumentsNeeding<Needs extends "image" | "first boot">(needs: Needs): Needing<Needs>[] {
  return ROWS.filter(([, row]) => row.needs === needs).map(([name]) => name as Needing<Needs>);
}

const input = object(Object.fromEntries(ROWS.map(([name, row]) => [name, row.input.optional()])));

/** Throws `InvalidInputError` on the faults that show without a node. */
export function validateDeployment(system: Deployment): void {
  parseInput(input, system);
  throwIfInvalid(driveConflicts(system));
}

const givenRows = (system: Deployment) => ROWS.filter(([name]) => !isBlank(system[name]));

export function instanceInfoOf(system: Deployment): JsonObject {
  const parts = givenRows(system).map(([name, row]) => row.info?.(system[name]));
  return parts.reduce<JsonObject>((info, part) => ({ ...info, ...part }), {});
}

export function configDriveOf(system: Deployment): ConfigDrive | undefined {
  const parts = givenRows(system).map(([name, row]) => row.drive?.(system[name]) ?? {});
  const filled = (map: JsonObject | undefined) => (isObject(map) && Object.keys(map).length > 0 ? map : undefined);
  const merged = (key: "meta_data" | "vendor_data") =>
    filled(parts.reduce<JsonObject>((map, part) => ({ ...part[key], ...map }), {}));
  const drive = {
    user_data: parts.map(({ user_data }) => user_data).find(Boolean),
    meta_data: merged("meta_data"),
    network_data: parts.map(({ network_data }) => filled(network_data)).find(Boolean),
    vendor_data: merged("vendor_data"),
  };
  return Object.values(drive).some(Boolean) ? drive : undefined;
}

/** What a deployment's system is called. Its address is the first static one, or else that of its probe. */
export function hostNamesOf({
  hostname,
  network,
  ready,
}: Pick<Deployment, "hostname" | "network" | "ready">): HostNames {
  const probed = URL.parse(ready?.url || `tcp://${ready?.tcp ?? ""}`)?.hostname.replace(/^\[|\]$/g, "");
  const address = (network && staticAddresses(network)[0]) || probed;
  return withoutBlanks({ hostname: hostname && parseHostname(hostname), address });
}

/** Whether a value surely says something. A symbol stands for one that is not known yet, and may turn out empty. */
function isSet(value: unknown): boolean {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).some(isSet);
  return !isBlank(value) && typeof value !== "symbol";
}

/** The parts of the config drive that a deployment gives in two ways. Neither wins, so that neither is lost unseen. */
export function driveConflicts(system: { [Key in keyof Deployment]?: unknown }): Problem[] {
  const problems: Problem[] = [];
  if (isSet(system.network) && isSet(system.network_data)) {
    problems.push({ path: ["network_data"], message: "network and network_data are both set. Remove one of them." });
  }
  for (const argument of ["hostname", "ssh_authorized_keys"] as const) {
    const key = METADATA_KEYS[argument];
    if (!isSet(system[argument]) || !isObject(system.metadata) || !isSet(system.metadata[key])) continue;
    problems.push({ path: [argument], message: `${argument} and metadata.${key} are both set. Remove one of them.` });
  }
  return problems;
}
