import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { stringify } from "lossless-json";
import { asJson, isObject, type Json, type JsonObject } from "../../../json";
import { IronicError } from "../errors/errors";
import type { PatchOp } from "../wire/requests";
import type * as z from "zod";

/** The key of our first record in one of Ironic's free-form maps. */
export const RECORD_KEY = "terraform";

const FURTHER_RECORDS = ["undeploy", "member", "turn", "drain", "failover", "hardware"] as const;
/** Several resources write to one node's `extra`, and Ironic patches it key by key, so each record has its own. */
export const RECORD_KEYS: readonly string[] = [RECORD_KEY, ...FURTHER_RECORDS.map((name) => `${RECORD_KEY}_${name}`)];

/** The format of every record. Raise it only together with a migration. */
const VERSION = 1;

/** One kind of record, at its place on a node or an allocation. Nothing else reads or writes one. */
export class RecordKind<Value extends { phase: string }, Field extends "extra" | "instance_info"> {
  readonly key: string;
  readonly path: string;

  constructor(
    private readonly schema: z.ZodType<Value>,
    private readonly field: Field,
    name?: (typeof FURTHER_RECORDS)[number],
  ) {
    this.key = name ? `${RECORD_KEY}_${name}` : RECORD_KEY;
    this.path = `/${field}/${this.key}`;
  }

  /** Somebody else's value under the same key reads as none. */
  read(holder: Record<Field, JsonObject>): Value | undefined {
    const record = holder[this.field][this.key];
    if (!isObject(record) || typeof record.version !== "number" || !("phase" in record)) return undefined;
    if (record.version <= VERSION) return this.schema.safeParse(record).data;
    throw new IronicError(
      `The "${this.key}" record on this object has format ${record.version}, and this release reads up to ` +
        `${VERSION}. Upgrade terraform-provider-ironic.`,
    );
  }

  /** A map that holds just this record. */
  entry(value: Value | undefined): JsonObject {
    return value ? { [this.key]: this.#stored(value) } : {};
  }

  /** The patch that gives the holder this record, or none. Empty if it has that already. */
  ops(holder: Record<Field, JsonObject>, value: Value | undefined): PatchOp[] {
    return isDeepStrictEqual(this.entry(this.read(holder)), this.entry(value)) ? [] : [this.op(value)];
  }

  /** The same, whatever is there. */
  op(value: Value | undefined): PatchOp {
    return value ? { op: "add", path: this.path, value: this.#stored(value) } : { op: "remove", path: this.path };
  }

  #stored(value: Value): Json {
    return asJson({ version: VERSION, ...value });
  }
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
