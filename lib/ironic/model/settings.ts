import { type JsonObject, type Optional, withoutBlanks } from "../../json";
import { type Bmc, bmcSettings } from "./bmc";
import { formatCapabilities, parseCapabilities } from "./capabilities";
import type { PortSettings } from "./ports";
import { INTERFACE_FIELDS, type InterfaceField, INTERFACES } from "./replies";

/** A node's record, under the API's own names. Of each map, only the keys named here are ours. */
export type NodeSettings = Optional<
  Record<InterfaceField, string> & {
    name: string;
    /** Implies `driver`, keys of `driver_info`, and interfaces. Whatever is also given directly wins. */
    bmc: Bmc;
    driver: string;
    driver_info: JsonObject;
    resource_class: string;
    traits: readonly string[];
    ports: readonly PortSettings[];
    boot_mode: "uefi" | "bios";
    secure_boot: boolean;
    root_device: JsonObject;
    properties: JsonObject;
    extra: JsonObject;
    description: string;
    owner: string;
    lessee: string;
    conductor_group: string;
    shard: string;
    automated_clean: boolean;
    maintenance: boolean;
    maintenance_reason: string;
  }
>;

export const SCALAR_FIELDS = [
  "name",
  "driver",
  "resource_class",
  "description",
  "owner",
  "lessee",
  "conductor_group",
  "shard",
  "automated_clean",
  ...INTERFACE_FIELDS,
] as const;
export type ScalarField = (typeof SCALAR_FIELDS)[number];

/** Settings in the form that Ironic stores. */
export interface NodeRecord {
  fields: Partial<Record<ScalarField, string | boolean>>;
  driver_info: JsonObject;
  properties: JsonObject;
  /** Ironic keeps these in one property, which RAID and inspection add to. Each is owned by itself. */
  capabilities: JsonObject;
  extra: JsonObject;
}

export function toRecord(settings: NodeSettings = {}): NodeRecord {
  const bmc = settings.bmc ? bmcSettings(settings.bmc) : undefined;
  const implied: Partial<Record<string, string>> = bmc?.interfaces ?? {};
  const { capabilities, ...properties } = settings.properties ?? {};
  const hints = withoutBlanks(settings.root_device ?? {});
  return {
    fields: {
      ...withoutBlanks({ driver: bmc?.driver }),
      ...withoutBlanks(Object.fromEntries(INTERFACES.map((name) => [`${name}_interface`, implied[name]]))),
      ...withoutBlanks(Object.fromEntries(SCALAR_FIELDS.map((field) => [field, settings[field]]))),
      // Ironic stores it in lower case.
      ...withoutBlanks({ conductor_group: settings.conductor_group?.toLowerCase() }),
    },
    driver_info: { ...bmc?.driverInfo, ...withoutBlanks(settings.driver_info ?? {}) },
    properties: { ...withoutBlanks(properties), ...(Object.keys(hints).length > 0 && { root_device: hints }) },
    capabilities: {
      ...withoutBlanks(parseCapabilities(capabilities)),
      ...withoutBlanks({ boot_mode: settings.boot_mode, secure_boot: settings.secure_boot?.toString() }),
    },
    extra: withoutBlanks(settings.extra ?? {}),
  };
}

/** The body that creates a node with this record. */
export function creationBody({ fields, driver_info, properties, capabilities, extra }: NodeRecord) {
  const text = formatCapabilities(capabilities);
  // Without Keystone, Ironic 21.4 refuses an owner at creation. The first patch sets it.
  const { owner, ...rest } = fields;
  return { ...rest, driver_info, properties: { ...properties, ...(text && { capabilities: text }) }, extra };
}
