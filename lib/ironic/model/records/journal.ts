import * as z from "zod";
import { isObject, type Json } from "../../../json";
import { parseLevel, sameLayout, type LogicalDisk, type RaidLayout } from "../../../raid";
import type { Node } from "../wire/replies";
import { isIn, movedSince } from "../wire/states";
import { visibleError } from "../wire/values";
import { RecordKind } from "./records";

const stamp = z.string().nullable();
const layout = z.custom<RaidLayout>(isObject);
/** Hardware volumes as they were sent to a Redfish controller, with the drives that were chosen. */
const sent = z.array(z.custom<LogicalDisk>(isObject)).optional();
/** Component to a fingerprint of its URL, which may hold credentials. */
const firmware = z.record(z.string(), z.string());

/** Written before the verb, because `manageable` to `manageable` does not tell whether anything ran. */
const intentSchema = z.object({
  /** The node's `provision_updated_at` before the verb. */
  since: stamp,
  /** No layout means that old arrays are being taken down. `levels` are the volumes to expect afterwards. */
  raid: z.object({ layout: layout.optional(), levels: z.array(z.string()), sent, stamp }).optional(),
  firmware: firmware.optional(),
  /** The RAID steps leave the inventory standing, so no inspection is owed for them. */
  keepsInventory: z.literal(true).optional(),
});

const workSchema = z.object({
  intent: intentSchema.optional(),
  /** RAID steps have started in this change. */
  raidTouched: z.literal(true).optional(),
  /** An inspection is owed: one that finishes at another time than this. */
  inspectAfter: stamp.optional(),
  /** The node was available, and so already clean, when this change began. */
  wasAvailable: z.literal(true).optional(),
  /** Values to put back. */
  automatedClean: z.boolean().nullable().optional(),
  power: z.enum(["power on", "power off"]).optional(),
  fastTrack: z.boolean().nullable().optional(),
  /** We have set `disable_power_off`, for the time of an inspection. */
  keptOn: z.literal(true).optional(),
});

/** Kept in the node's `extra`, because Terraform saves nothing while a call is running. */
const journalSchema = z.object({
  phase: z.enum(["creating", "changing", "ready"]),
  /** Of name, driver and BMC address: which declaration may resume an unfinished creation. */
  fingerprint: z.string().optional(),
  /** The layout last built, with `raid_config.last_updated` as it was then. No stamp: the build did not finish. */
  raid: z.object({ layout, sent, stamp: stamp.optional() }).optional(),
  /** `raid_config.last_updated` of software arrays that a failed deployment may have broken. */
  damagedRaid: stamp.optional(),
  firmware: firmware.optional(),
  work: workSchema.optional(),
  /** The machine was on, or could not be asked, when the node was created. Nothing has shown since that it is free. */
  mayBeInUse: z.literal(true).optional(),
  /** The record was lost and has been put back. A system that the machine runs has yet to be claimed again. */
  restored: z.literal(true).optional(),
  provideOnDeploy: z.literal(true).optional(),
  /** What somebody else kept under our key. */
  displaced: z.custom<Json>().optional(),
});

export type Journal = z.infer<typeof journalSchema>;
export type Work = z.infer<typeof workSchema>;
export type Intent = z.infer<typeof intentSchema>;

export const JOURNAL = new RecordKind(journalSchema, "extra");

/** A node without a journal has nothing unfinished. */
export function readJournal(node: Pick<Node, "extra">): Journal {
  return JOURNAL.read(node) ?? { phase: "ready", displaced: node.extra[JOURNAL.key] };
}

/** Notes work in progress. An undefined value removes its key. */
export function withWork(journal: Journal, change: Work): Journal {
  const work = { ...journal.work, ...change };
  const phase = journal.phase === "ready" ? "changing" : journal.phase;
  return { ...journal, phase, work: Object.values(work).some((value) => value !== undefined) ? work : undefined };
}

/** Whether RAID steps have been announced or run in a change that is not finished. */
export function hasTouchedRaid({ work }: Journal): boolean {
  return Boolean(work?.raidTouched ?? work?.intent?.raid);
}

export function raidStamp(node: Pick<Node, "raid_config">): string | null {
  const { last_updated } = node.raid_config;
  return typeof last_updated === "string" ? last_updated : null;
}

/** Whether we built `wanted`, and no RAID step has run since. */
export function raidIsApplied(journal: Journal, node: Pick<Node, "raid_config">, wanted: RaidLayout): boolean {
  return journal.raid?.stamp === raidStamp(node) && sameLayout(journal.raid.layout, wanted);
}

type Evidence = Pick<
  Node,
  "provision_state" | "provision_updated_at" | "last_error" | "raid_config" | "inspection_finished_at"
>;

/**
 * Turns the intent into fact, or drops it, once a settled node shows that its verb ran.
 * `known` says that this run saw Ironic accept the verb, for databases whose stamps count whole seconds.
 */
export function settleJournal(journal: Journal, node: Evidence, known = false): Journal {
  const intent = journal.work?.intent;
  if (!intent || !(known || movedSince(node, intent.since))) return journal;
  const succeeded = isIn(node, "manageable", "active") && !visibleError(node);
  const settled = withWork(journal, { intent: undefined });
  if (intent.firmware && succeeded) settled.firmware = { ...journal.firmware, ...intent.firmware };
  if (!intent.raid) return settled;

  const { layout, levels, sent, stamp } = intent.raid;
  if (
    succeeded &&
    (levels.length === 0 || (raidStamp(node) !== stamp && agrees(node, levels, known ? layout : undefined)))
  ) {
    settled.raid = layout && { layout, sent, stamp: raidStamp(node) };
  } else {
    const doubtful = layout ?? journal.raid?.layout;
    settled.raid = doubtful && { layout: doubtful };
  }
  const owed = intent.keepsInventory ? {} : { inspectAfter: node.inspection_finished_at };
  return withWork(settled, { raidTouched: true, ...owed });
}

/** The level of each volume in the node's `raid_config`. The iRMC driver nests it, and writes "10" for "1+0". */
export function reportedLevels({ raid_config }: Pick<Node, "raid_config">): string[] {
  const disks = Array.isArray(raid_config.logical_disks) ? raid_config.logical_disks.filter(isObject) : [];
  return disks.flatMap((disk) => {
    const { raid_level } = isObject(disk.irmc_raid_info) ? disk.irmc_raid_info : disk;
    return parseLevel(raid_level) ?? (typeof raid_level === "string" ? raid_level : []);
  });
}

/** Whether nothing in the node's report speaks against these levels. `seenBuilt` is a layout whose steps were seen to end. */
function agrees(
  node: Pick<Node, "raid_config">,
  wanted: readonly string[],
  seenBuilt: RaidLayout | undefined,
): boolean {
  const reported = reportedLevels(node);
  // Ironic leaves out each volume for which the BMC names no level, so a report without any proves nothing.
  if (reported.length === 0 && seenBuilt?.kind === "hardware") return true;
  const count = (levels: readonly unknown[], level: string) => levels.filter((other) => other === level).length;
  return wanted.every((level) => count(reported, level) >= count(wanted, level));
}

/** Whether work on the node takes it out of the pool, or has. */
export function leavesPool(node: Node): boolean {
  return isIn(node, "available") || readJournal(node).work?.wasAvailable === true;
}
