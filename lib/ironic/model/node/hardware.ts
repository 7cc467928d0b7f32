import * as z from "zod";
import { parseBoolean } from "../../../input";
import { entry, MASK, type JsonObject } from "../../../json";
import { parseLevel, type Controller, type Health, type Volume } from "../../../raid";
import { fromInventory, overlaid, UNKNOWN_HARDWARE, type Access, type Hardware } from "../../../redfish";
import { raidStamp } from "../records/journal";
import { RecordKind } from "../records/records";
import type { Inventory, Node } from "../wire/replies";
import { bracketed } from "./bmc";

// What Ironic holds of a machine's hardware. Only a node's own resource has the BMC's password, so it leaves what it
// has read in a record, for deployments, allocations and data sources.

const text = z.string().nullable();
const size = z.number().nullable();
const health = z.enum(["OK", "Warning", "Critical"]).nullable();
const drive = z.object({
  id: z.string(),
  size,
  media: text,
  protocol: text,
  model: text,
  serial: text,
  state: text,
  health,
});
const volume = z.object({ id: z.string(), name: text, level: text, size, drives: z.array(z.string()), wwn: text });
const controller = z.object({
  ...{ id: z.string(), name: text, levels: z.array(z.string()).nullable(), declines_raid: z.boolean() },
  ...{ drives: z.array(drive), volumes: z.array(volume).nullable() },
});

const recordSchema = z.object({
  phase: z.literal("read"),
  /** `raid_config.last_updated` at the time. After a later RAID step the volumes are no longer these. */
  raid: text,
  ...{ manufacturer: text, model: text, serial: text, service_tag: text, uuid: text, health },
  cards: z.array(z.object({ id: z.string(), mac: z.string(), to_bmc: z.boolean() })).nullable(),
  controllers: z.array(controller).nullable(),
  gpus: z.array(z.object({ id: z.string(), model: text })).nullable(),
  firmware: z.record(z.string(), z.string()).nullable(),
  media: z.array(z.string()).nullable().default(null),
});

export const HARDWARE = new RecordKind(recordSchema, "extra", "hardware");

/** Ironic may keep all of `extra` in a column of 64 KiB. */
const MOST_CHARACTERS = 32_000;

/** The record of what a BMC has just shown. What is lost with each boot stays out, as do lists that are too long. */
export function hardwareRecord(hardware: Hardware, node: Pick<Node, "raid_config">): z.infer<typeof recordSchema> {
  const whole = recordSchema.parse({ ...hardware, phase: "read", raid: raidStamp(node) });
  const shorter = [whole, { ...whole, controllers: null }].find((one) => JSON.stringify(one).length <= MOST_CHARACTERS);
  return shorter ?? { ...whole, controllers: null, cards: null, gpus: null };
}

/** The machine as its BMC last showed it. */
export function recordedHardware(node: Pick<Node, "extra">): Hardware | undefined {
  const record = HARDWARE.read(node);
  if (!record) return undefined;
  const { phase, raid, ...hardware } = record;
  return { ...UNKNOWN_HARDWARE, ...hardware };
}

/** Whether the BMC has been read since the last RAID step. */
export function hasRecordedVolumes(node: Pick<Node, "extra" | "raid_config">): boolean {
  return HARDWARE.read(node)?.raid === raidStamp(node);
}

/** Ironic's own word, which it keeps current from API 1.109 on, or else the BMC's when it was last read. */
export function healthOf(node: Pick<Node, "extra" | "health">): Health | null {
  return health.safeParse(node.health).data ?? HARDWARE.read(node)?.health ?? null;
}

/** All that Ironic knows of the machine: our record, with the inventory in its gaps. */
export function storedHardware(node: Node, inventory: Inventory | null | undefined): Hardware {
  const recorded = recordedHardware(node);
  const inspected = inventory ? fromInventory(inventory.inventory, inventory.plugin_data) : undefined;
  const known = { ...overlaid(inspected, recorded), health: healthOf(node) };
  if (recorded?.controllers && hasRecordedVolumes(node)) return known;
  // Only an inspection can be newer than a record that no longer shows the volumes.
  const controllers = inspected?.controllers ?? known.controllers;
  return { ...known, controllers: controllers && withReportedVolumes(controllers, node) };
}

const reportedVolume = z.object({
  ...{ id: z.string(), name: text.catch(null), controller: z.string() },
  ...{ raid_level: z.string(), size_gb: z.number() },
});

/** The volumes that Ironic's Redfish driver saw after its last RAID step. Other drivers report theirs in other shapes. */
export function redfishVolumes({ raid_config }: Pick<Node, "raid_config">) {
  return z.array(reportedVolume).safeParse(raid_config.logical_disks).data ?? [];
}

/** The controllers with the volumes that the node reports, in place of their own. */
export function withReportedVolumes(controllers: readonly Controller[], node: Pick<Node, "raid_config">): Controller[] {
  const volumesOn = (controller: string): Volume[] =>
    redfishVolumes(node)
      .filter((each) => each.controller === controller)
      // Ironic rounds the size down, so this is the middle of what it may be.
      .map(({ id, name, raid_level, size_gb }) => ({
        id,
        name,
        level: parseLevel(raid_level) ?? raid_level,
        size: (size_gb + 0.5) * 2 ** 30,
        drives: [],
        wwn: null,
      }));
  const unknown = [...new Set(redfishVolumes(node).map((each) => each.controller))]
    .filter((id) => !controllers.some((known) => known.id === id))
    .map((id): Controller => ({ id, name: null, levels: null, declines_raid: false, drives: [], volumes: [] }));
  return [...controllers, ...unknown].map((each) => ({ ...each, volumes: each.volumes && volumesOn(each.id) }));
}

/** The keys of `driver_info` by which Ironic reaches a BMC, and logs in. */
export const ACCESS_KEY =
  /^(redfish|ipmi|drac|ilo|irmc|ibmc|client)_(address|port|system_id|username|password|verify_ca)$/;
export const LOGIN_KEY = /_(username|password)$/;

/** `caFile` is a path on Ironic's conductor, which this machine may have too. */
export type RedfishSettings = Access & { caFile?: string };

/** How to read the BMC that a node's `driver_info` names, or why that is not done. */
export function redfishSettings(driver: string, driverInfo: JsonObject): RedfishSettings | string {
  const setting = (name: string) => {
    const value = entry(driverInfo, `redfish_${name}`);
    return value === null || typeof value === "object" || value === "" ? undefined : value?.toString();
  };
  const address = setting("address")?.trim();
  if (!address || !["redfish", "idrac"].includes(driver)) return "Its BMC is not addressed by Redfish";
  const url = URL.parse(address.includes("://") ? address : `https://${bracketed(address)}`);
  if (!url || !/^https?:$/.test(url.protocol)) return "Its redfish_address is no URL";
  const [username, password, verify = "true"] = [setting("username"), setting("password"), setting("verify_ca")];
  if (password === MASK || (username && !password)) return "Its BMC's password was not given";
  if (setting("auth_type") === "session") return "Its BMC takes only sessions, and opening one is a write";

  const verifies = parseBoolean(verify);
  return {
    root: url.origin + (url.pathname === "/" ? "/redfish/v1/" : url.pathname),
    system: setting("system_id"),
    username,
    password,
    ...(verifies === false && { ca: false }),
    ...(verifies === undefined && url.protocol === "https:" && { caFile: verify }),
  };
}
