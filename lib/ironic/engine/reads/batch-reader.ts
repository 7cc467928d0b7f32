import type * as z from "zod";
import { SingleFlight } from "../../../single-flight";
import { type Collection, isTransient, type Query } from "../../api";

/** Fewer callers than this are cheaper to answer one by one. */
const SMALLEST_BATCH = 3;
/** A page has so many rows for each caller, because other objects have changed lately too. */
const ROWS_PER_CALLER = 3;

interface Batch<T> {
  uuids: Set<string>;
  rows: SingleFlight<T[]>;
}

/**
 * Reads objects that have just been made or changed. Callers that come while a read is under way go together after it,
 * and a batch of them shares one page. Every answer is live: its request is sent after the call.
 */
export class BatchReader<T extends { uuid: string }> {
  #underWay: Promise<unknown> | undefined;
  #next: Batch<T> | undefined;

  /** `latestFirst` is the query that lists whole objects, with the likeliest ones on top. */
  constructor(
    private readonly collection: Collection<T>,
    private readonly schema: z.ZodType<T>,
    private readonly latestFirst: Query,
  ) {}

  async get(uuid: string, signal?: AbortSignal): Promise<T> {
    const batch = (this.#next ??= this.#batch());
    batch.uuids.add(uuid);
    const rows = await batch.rows.get(signal);
    return rows.find((row) => row.uuid === uuid) ?? this.#track(this.collection.get(uuid, { signal }));
  }

  #batch(): Batch<T> {
    const uuids = new Set<string>();
    const rows = new SingleFlight(async (signal) => {
      await this.#underWay;
      this.#next = undefined;
      return uuids.size < SMALLEST_BATCH ? [] : this.#track(this.#page(uuids.size * ROWS_PER_CALLER, signal));
    });
    return { uuids, rows };
  }

  async #page(limit: number, signal: AbortSignal): Promise<T[]> {
    try {
      return (await this.collection.page({ ...this.latestFirst, limit }, this.schema, { signal })).items;
    } catch (error) {
      if (signal.aborted || isTransient(error)) throw error;
      // A policy may forbid the list, and somebody else's object may be unreadable. Single reads get past both.
      return [];
    }
  }

  #track<R>(read: Promise<R>): Promise<R> {
    this.#underWay = Promise.allSettled([read]);
    return read;
  }
}
