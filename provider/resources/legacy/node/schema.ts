import * as z from "zod";
import { fromMetal3 as biosFromMetal3 } from "../../../../lib/bios";
import { INTERFACE_FIELDS, type InterfaceField } from "../../../../lib/ironic/model";
import { fromMetal3 as raidFromMetal3 } from "../../../../lib/raid";
import { previewFields, macAddress, oneOf, passes } from "../../../common";
import {
  bool,
  computed,
  type DraftStateOf,
  map,
  number,
  optional,
  required,
  set,
  type StateOf,
  string,
} from "../../../plugin";

type Interface = Exclude<InterfaceField, "bios_interface" | "firmware_interface">;
const interfaces = INTERFACE_FIELDS.filter((field): field is Interface => !/^(bios|firmware)_/.test(field));

/** Arguments that show Ironic's value when they are left out or "". */
export const SERVER_DEFAULTS = [...interfaces, "owner", "conductor_group"] as const;
export type ServerDefault = (typeof SERVER_DEFAULTS)[number];

export function perServerDefault<T>(value: (name: ServerDefault) => T): Record<ServerDefault, T> {
  return Object.fromEntries(SERVER_DEFAULTS.map((name) => [name, value(name)])) as Record<ServerDefault, T>;
}

const sticky = { computed: true, equivalent: (_prior: string, configured: string) => configured === "" } as const;

const port = z.looseObject({
  address: z.union([z.literal(""), macAddress], 'Give each port an address, such as "52:54:00:12:34:56"'),
  pxe_enabled: oneOf("true", "false").nullish(),
});

const powerTargets = oneOf("power on", "power off", "soft power off", "rebooting", "soft rebooting");
const ownedKeys = "Keys that are not named here are left alone.";

export const nodeV1Schema = {
  id: computed(string(), "UUID of the node.", { notNull: true }),
  name: optional(string(), "Unique name of the node."),
  driver: required(string(), "Hardware type."),
  driver_info: optional(map(string()), `Driver settings. ${ownedKeys}`, { sensitive: true }),
  ...perServerDefault((name) =>
    optional(string(), `The ${name.replace("_", " ")}. Absent or empty: as Ironic has it.`, sticky),
  ),
  ports: optional(set(map(string(), port)), "Network ports, each a map with `address` and `pxe_enabled`."),
  resource_class: optional(string(), "Class by which allocations find the node."),
  properties: optional(map(string()), `Hardware properties. ${ownedKeys}`),
  root_device: optional(map(string()), "Hints that pick the disk to install on. Empty: the first RAID volume."),
  extra: optional(map(string()), `Free-form data. ${ownedKeys}`),

  manage: optional(bool(), "Makes the node manageable."),
  clean: optional(bool(), "Applies `raid_config` and `bios_settings`."),
  inspect: optional(bool(), "Takes the hardware inventory."),
  available: optional(bool(), "Makes the node available. Automated cleaning then erases its disks."),
  raid_config: optional(
    string(passes(raidFromMetal3)),
    "Metal3's `raid` section as JSON text. Needs `clean`. **Changing it erases the disks.**",
    { computed: true },
  ),
  bios_settings: optional(
    string(passes(biosFromMetal3)),
    "A list of objects with `name` and `value`, as JSON text. Needs `clean`.",
    { computed: true },
  ),
  target_power_state: optional(
    string(powerTargets),
    "`power on`, `power off`, `soft power off`, `rebooting` or `soft rebooting`. A reboot runs when the value is set.",
  ),
  power_state_timeout: optional(
    number(z.int("Use a whole number of seconds").min(0)),
    "Seconds that Ironic gives a power change. Absent or 0: Ironic's own limit.",
    { computed: true },
  ),

  instance_uuid: computed(string(), "UUID of the instance or allocation that holds the node."),
  provision_state: computed(string(), "Ironic's provision state.", { volatile: true }),
  power_state: computed(string(), "The power state that Ironic last saw.", { volatile: true }),
  ...previewFields,
};

export type NodeV1Schema = typeof nodeV1Schema;
export type NodeV1 = StateOf<NodeV1Schema>;
export type NodeV1Draft = DraftStateOf<NodeV1Schema>;
