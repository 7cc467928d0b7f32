import * as z from "zod";
import type { Node } from "../wire/replies";
import { DRAIN_KEY, readRecord, RECORD_VERSION } from "./records";

/** What a system is called, for the commands that drain it. Others can write the record, so only such names pass. */
export const hostNamesSchema = z.object({
  hostname: z.hostname().optional().catch(undefined),
  address: z.union([z.ipv4(), z.ipv6(), z.hostname()]).optional().catch(undefined),
});
export type HostNames = z.infer<typeof hostNamesSchema>;

/** Written before a system is drained, and removed once it has been resumed. It never says how. */
const drainSchema = z.object({
  version: z.literal(RECORD_VERSION),
  phase: z.literal("drained"),
  /** Each kind of caller has commands of its own. */
  by: z.enum(["deployment", "node", "action"]),
});
export type DrainRecord = z.infer<typeof drainSchema>;

export const DRAIN_PATH = `/extra/${DRAIN_KEY}`;

export function readDrain(node: Pick<Node, "extra">): DrainRecord | undefined {
  return readRecord(node.extra, drainSchema, DRAIN_KEY);
}
