import { createHash } from "node:crypto";
import { stringify } from "lossless-json";
import type * as z from "zod";
import { isObject, type JsonObject } from "../../../json";
import { IronicError } from "../errors/error";

/** The key under which we keep our records in Ironic's free-form maps. */
export const RECORD_KEY = "terraform";
/** The key in a node's `extra` for an undeploy, which another resource writes than the node's journal. */
export const UNDEPLOY_KEY = "terraform_undeploy";
/** The keys in a node's `extra` for its deployment's group and probe, and for its turn to be down. */
export const MEMBER_KEY = "terraform_member";
export const TURN_KEY = "terraform_turn";
/** The key in a node's `extra` which says that its system has been drained, and not resumed. */
export const DRAIN_KEY = "terraform_drain";
/** The key in a node's `extra` which says that its host has moved to another node. */
export const FAILOVER_KEY = "terraform_failover";
/** The key in a node's `extra` for what its BMC last showed of the machine. */
export const HARDWARE_KEY = "terraform_hardware";
export const RECORD_KEYS: readonly string[] = [
  RECORD_KEY,
  UNDEPLOY_KEY,
  MEMBER_KEY,
  TURN_KEY,
  DRAIN_KEY,
  FAILOVER_KEY,
  HARDWARE_KEY,
];
/** The format of every record. Raise it only together with a migration. */
export const RECORD_VERSION = 1;

/** Our record in `map`. Somebody else's value under the same key reads as none. */
export function readRecord<T>(map: JsonObject, schema: z.ZodType<T>, key = RECORD_KEY): T | undefined {
  const record = map[key];
  if (!isObject(record) || typeof record.version !== "number" || !("phase" in record)) return undefined;
  if (record.version > RECORD_VERSION) {
    throw new IronicError(
      `The "${key}" record on this object has format ${record.version}, and this release reads up to ` +
        `${RECORD_VERSION}. Upgrade terraform-provider-ironic.`,
    );
  }
  return schema.safeParse(record).data;
}

export function withoutRecords(map: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !RECORD_KEYS.includes(key)));
}

/** A one-way digest that key order does not change. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return createHash("sha256")
    .update(stringify(value, sorted) ?? "")
    .digest("hex")
    .slice(0, 32);
}
