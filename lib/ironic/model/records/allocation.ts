import * as z from "zod";
import { isObject } from "../../../json";
import type { Allocation } from "../wire/replies";
import { RECORD_KEY, RecordKind } from "./records";

/** Kept in the allocation's `extra`. */
const recordSchema = z.object({
  phase: z.enum(["creating", "ready"]),
  /** Of the request. */
  fingerprint: z.string(),
  /** Of one without a name: the run that made it, or took it over. */
  run: z.string().optional(),
  /** That run's workspace, until the run is known to have saved the allocation. */
  unsavedBy: z.string().optional(),
  /** The spread group that it has joined. */
  group: z.string().optional(),
});
export type AllocationRecord = z.infer<typeof recordSchema>;

export const RESERVATION = new RecordKind(recordSchema, "extra");

/** Everybody's allocations are asked for their group, so a record of a later format is no error. */
export function spreadGroupOf({ extra }: Pick<Allocation, "extra">): string | undefined {
  const record = extra[RECORD_KEY];
  return isObject(record) && typeof record.group === "string" ? record.group : undefined;
}
