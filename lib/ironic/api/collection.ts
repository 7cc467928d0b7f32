import { randomUUID } from "node:crypto";
import type { Json } from "../../json";
import { IronicError, type PatchOp } from "../model";
import { isApiError, orMissing } from "./errors";
import { path } from "./http/endpoint";
import type { Call, CallOptions, Session } from "./session";
import type { Feature } from "./versions";
import * as z from "zod";

export type Query = NonNullable<Call["query"]>;

export interface CollectionSpec<T> {
  /** The path below `/v1`, and the key of the list in replies. */
  name: string;
  schema: z.ZodType<T>;
  /** The features that a request needs, given the top-level fields that it names. */
  needs?: (fields: readonly string[], method: Call["method"]) => Feature[];
}

export const noReply = z.unknown().transform(() => undefined);

/** The calls that every kind of Ironic object has. Each is safe to repeat after a lost reply. */
export class Collection<T extends { uuid: string }> {
  constructor(
    protected readonly session: Session,
    private readonly spec: CollectionSpec<T>,
  ) {}

  get schema(): z.ZodType<T> {
    return this.spec.schema;
  }

  /** By UUID or name. */
  get(ident: string, options?: CallOptions): Promise<T> {
    return this.#call({ method: "GET", path: path`/${ident}`, ...options }, [], this.spec.schema);
  }

  /** By UUID or name; undefined when there is none. */
  async find(ident: string, options?: CallOptions): Promise<T | undefined> {
    const found = await orMissing(this.get(ident, options));
    // Ironic reads the name "x.json" as "x".
    return ident.endsWith(".json") && found && "name" in found && found.name !== ident ? undefined : found;
  }

  list(query: Query = {}, options?: CallOptions): Promise<T[]> {
    // Allocations are always listed in full, and Ironic refuses to be asked for it.
    const detail = this.spec.name === "allocations" ? undefined : true;
    return this.allPages({ detail, ...query }, this.spec.schema, options);
  }

  protected async allPages<Item extends { uuid: string }>(query: Query, item: z.ZodType<Item>, options?: CallOptions) {
    const all: Item[] = [];
    const markers = new Set<string | undefined>();
    for (let marker: string | undefined; !markers.has(marker); marker = all.at(-1)?.uuid) {
      markers.add(marker);
      const { items, more } = await this.page({ ...query, marker }, item, options);
      all.push(...items);
      if (!more) return all;
    }
    throw new IronicError(`Ironic's list of ${this.spec.name} repeats itself.`);
  }

  /** The page that follows the query's `marker`. */
  async page<Item>(query: Query, item: z.ZodType<Item>, options?: CallOptions) {
    const { name } = this.spec;
    const named = Object.keys(query).filter((key) => query[key] !== undefined);
    const fields = [...named, ...String(query.fields ?? "").split(",")];
    const call: Call = { method: "GET", path: "", query, ...options };
    const reply = await this.#call(call, fields, z.looseObject({ [name]: z.array(item) }));
    const items = reply[name] ?? [];
    // The `next` link drops filters and echoes the Host header, so it only tells that there is more.
    return { items, more: Boolean(reply.next) && items.length > 0 };
  }

  /** The UUID is chosen here, so that a repeated POST can recognise the object that the first one made. */
  async create(fields: Readonly<Record<string, Json | undefined>>, options?: CallOptions): Promise<T> {
    const uuid = typeof fields.uuid === "string" ? fields.uuid : randomUUID();
    const named = Object.keys(fields).filter((key) => fields[key] !== undefined);
    try {
      const call: Call = { method: "POST", path: "", body: { ...fields, uuid }, ...options };
      return await this.#call(call, named, this.spec.schema);
    } catch (error) {
      const made = isApiError(error, "duplicate") && (await this.find(uuid, { signal: options?.signal }));
      if (made) return made;
      throw error;
    }
  }

  patch(ident: string, ops: readonly PatchOp[], options?: CallOptions & { query?: Query }): Promise<T> {
    // Removing a missing key is an error, so add it first: a repeat then does no harm.
    const body = ops.flatMap((op): PatchOp[] =>
      op.op === "remove" && op.path.lastIndexOf("/") > 0 ? [{ op: "add", path: op.path, value: null }, op] : [op],
    );
    const fields = ops.map((op) => op.path.split("/")[1] ?? "");
    return this.#call({ method: "PATCH", path: path`/${ident}`, body, ...options }, fields, this.spec.schema);
  }

  /** Succeeds when the object is already gone. */
  delete(ident: string, options?: CallOptions): Promise<void> {
    return orMissing(this.#call({ method: "DELETE", path: path`/${ident}`, ...options }, [], noReply));
  }

  #call<R>(call: Call, fields: readonly string[], schema: z.ZodType<R>): Promise<R> {
    const needs = this.spec.needs?.(fields, call.method) ?? [];
    return this.session.request({ ...call, path: `/${this.spec.name}${call.path}`, needs }, schema);
  }
}
