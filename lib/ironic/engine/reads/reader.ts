import { Cache, type Freshness } from "../../../cache";
import { Collection, IronicClient, isTransient, type Query, type Selection } from "../../api";
import type { Allocation, Node } from "../../model";
import { factsOfInventory, factsOfNode, type PoolNode, type Selector, shortfallOf } from "../../planner";

/** Fewer callers than this are cheaper to answer one by one. */
const SMALLEST_BATCH = 3;
/** A page has so many rows for each caller, because other objects have changed lately too. */
const ROWS_PER_CALLER = 3;

/** A policy may forbid a list, and somebody else's object may be unreadable. Single reads get past both. */
export function orUnlisted<T>(list: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return list.catch((error: unknown) => {
    if (signal.aborted || isTransient(error)) throw error;
    return undefined;
  });
}

/** The reads that many calls need at once. Each caller says how old an answer may be, and shares it with the others. */
export class Reader {
  readonly cache: Cache;

  constructor(readonly client: IronicClient) {
    this.cache = new Cache(client.session.clock);
  }

  /** The schema's fields of all nodes that meet the query. The caller must not change the list. */
  nodes<Row extends { uuid: string }>(schema: Selection<Row>, query: Query, freshness: Freshness): Promise<Row[]> {
    const list = (signal: AbortSignal) => this.client.nodes.select(schema, query, { signal });
    return this.cache.get([Object.keys(schema.shape), query], list, freshness);
  }

  allocations(freshness: Freshness): Promise<Allocation[]> {
    return this.cache.get("allocations", (signal) => this.client.allocations.list({}, { signal }), freshness);
  }

  /** A live read of a node that has just been changed. */
  changedNode(uuid: string, signal?: AbortSignal): Promise<Node> {
    return this.#latest(this.client.nodes, { detail: true, sort_key: "updated_at" }, uuid, signal);
  }

  /** A live read of an allocation that has just been made. */
  newAllocation(uuid: string, signal?: AbortSignal): Promise<Allocation> {
    return this.#latest(this.client.allocations, { sort_key: "created_at" }, uuid, signal);
  }

  /** How the node falls short of the selector. An inventory is read only if that decides, and once for each inspection. */
  async shortfall(selector: Selector | null | undefined, node: PoolNode, signal: AbortSignal) {
    const byProperties = selector ? shortfallOf(selector, node, factsOfNode(node)) : undefined;
    if (!selector || byProperties?.found !== null) return byProperties;
    const read = async (signal: AbortSignal) => {
      const stored = await this.client.nodes.inventory(node.uuid, { signal });
      return stored && factsOfInventory(stored.inventory, stored.plugin_data);
    };
    const inspected = await this.cache.get([node.uuid, node.inspection_finished_at], read, { signal });
    return shortfallOf(selector, node, factsOfNode(node, inspected));
  }

  /** Callers that come together share one page, with the likeliest objects on top. */
  async #latest<T extends { uuid: string }>(
    collection: Collection<T>,
    order: Query,
    uuid: string,
    signal?: AbortSignal,
  ) {
    const read = async (signal: AbortSignal, callers: number): Promise<T[] | undefined> => {
      if (callers < SMALLEST_BATCH) return [await collection.find(uuid, { signal })].filter((row) => row !== undefined);
      const query = { ...order, sort_dir: "desc", limit: callers * ROWS_PER_CALLER };
      return (await orUnlisted(collection.page(query, collection.schema, { signal }), signal))?.items;
    };
    const rows = await this.cache.get(order, read, { signal, maxAge: 0 });
    return rows?.find((row) => row.uuid === uuid) ?? collection.get(uuid, { signal });
  }
}
