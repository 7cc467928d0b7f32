import { withoutBlanks, type Json, type JsonObject, type Optional } from "../../../json";
import type { DeviceHints } from "../../../raid";
import type { Node } from "../wire/replies";
import { isIn } from "../wire/states";
import { formatCapabilities, parseCapabilities } from "../wire/values";
import { bmcSettings, type Bmc } from "./bmc";
import { perPlainField, type PlainName, type PlainValues } from "./plain-fields";
import type { PortSettings } from "./ports";

/** A node's record, under the API's own names. Of each map, only the keys named here are ours. */
export type NodeSettings = Optional<
  PlainValues & {
    /** Implies `driver`, keys of `driver_info`, and interfaces. Whatever is also given directly wins. */
    bmc: Bmc;
    /** The serial number, or Dell's service tag, in any case. It is checked against the BMC, and not sent to Ironic. */
    serial: string;
    driver_info: JsonObject;
    /** Keeps the agent up between steps. It is a key of `driver_info`, and wins over one that is given there. */
    fast_track: boolean;
    traits: readonly string[];
    ports: readonly PortSettings[];
    boot_mode: "uefi" | "bios";
    secure_boot: boolean;
    root_device: JsonObject | DeviceHints;
    properties: JsonObject;
    extra: JsonObject;
    maintenance: boolean;
    maintenance_reason: string;
  }
>;

/** Settings in the form that Ironic stores. */
export interface NodeRecord {
  fields: Partial<Record<PlainName, Json>>;
  driver_info: JsonObject;
  properties: JsonObject;
  /** Ironic keeps these in one property, which RAID and inspection add to. Each is owned by itself. */
  capabilities: JsonObject;
  extra: JsonObject;
}

export function toRecord(settings: NodeSettings = {}): NodeRecord {
  const bmc = settings.bmc ? bmcSettings(settings.bmc) : undefined;
  const impliedInterfaces = Object.entries(bmc?.interfaces ?? {}).map(([kind, name]) => [`${kind}_interface`, name]);
  const implied = { driver: bmc?.driver, ...(Object.fromEntries(impliedInterfaces) as Record<string, string>) };
  const given = perPlainField(({ stored }, name) => stored(settings[name] ?? null));
  const { capabilities, ...properties } = settings.properties ?? {};
  const hints = withoutBlanks((settings.root_device ?? {}) as JsonObject);
  return {
    fields: { ...withoutBlanks(implied), ...withoutBlanks(given) },
    driver_info: {
      ...bmc?.driverInfo,
      ...withoutBlanks(settings.driver_info ?? {}),
      ...withoutBlanks({ fast_track: settings.fast_track }),
    },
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
  const allowed = perPlainField((field, name) => (field.atCreation ? fields[name] : null));
  return {
    ...withoutBlanks(allowed),
    driver_info,
    properties: { ...properties, ...(text && { capabilities: text }) },
    extra,
  };
}

/**
 * The node with `autodetect` in place of the deploy interface that it has picked, if `autodetect` is what is wanted.
 * Ironic keeps its pick in the field for as long as the node is in use.
 */
export function asAutodetected(node: Node, wanted: Json | undefined): Node {
  if (wanted !== "autodetect") return node;
  const { driver_internal_info: internal } = node;
  // A list does not tell what the interface was before, and neither does a lessee's view.
  const picked =
    internal === undefined || internal?.redacted
      ? !isIn(node, "enroll", "manageable", "available")
      : internal?.original_deploy_interface === wanted;
  return picked ? { ...node, deploy_interface: wanted } : node;
}
