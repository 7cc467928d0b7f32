import type * as z from "zod";
import { SingleFlight } from "../../../single-flight";
import { type Collection, fieldsAt, type IronicClient, isTransient } from "../../api";
import { type Allocation, allocationReply, type Node, nodeReply, type Port, portReply } from "../../model";

/** So many objects of a kind are read one by one before any list is. */
const DIRECT_READS = 8;
const PAGE = 500;
/** Each object asked for pays for so many rows. Beyond that, the fleet is mostly other people's. */
const ROWS_PER_READ = 25;
/** Milliseconds after which what was read is too old to serve. */
const LIFETIME = 120_000;

/**
 * Reads for a refresh, which asks for every object of a workspace within moments. What it answers may be as old as the
 * refresh, so nothing may be changed on its word. That an object is missing always comes from a request for that object.
 */
export class Snapshot {
  #current: ReturnType<typeof listings> | undefined;
  #expires = -Infinity;

  constructor(private readonly client: IronicClient) {}

  /** Its `allocation_uuid` is not to be relied on, and it may lack `driver_internal_info`. */
  async node(uuid: string, signal: AbortSignal): Promise<Node | undefined> {
    return this.#listings().nodes.find(uuid, signal);
  }

  async allocation(uuid: string, signal: AbortSignal): Promise<Allocation | undefined> {
    return this.#listings().allocations.find(uuid, signal);
  }

  async port(uuid: string, signal: AbortSignal): Promise<Port | undefined> {
    return this.#listings().ports.find(uuid, signal);
  }

  /** A node's ports with these MAC addresses, and perhaps its others. */
  async ports(node: string, addresses: readonly string[], signal: AbortSignal): Promise<Port[]> {
    const { ports } = this.#listings();
    const pick = () => {
      const found = addresses.flatMap((address) => ports.rows.get(address) ?? []);
      return found.filter((port) => port.node_uuid === node).length === addresses.length ? found : undefined;
    };
    return (await ports.search(node, pick, signal)) ?? this.client.ports.list({ node }, { signal });
  }

  #listings() {
    const now = this.client.session.clock.now();
    if (this.#current && now < this.#expires) return this.#current;
    this.#expires = now + LIFETIME;
    return (this.#current = listings(this.client));
  }
}

/**
 * Ironic answers 500 to a list whose `fields` name `allocation_uuid`, which would also cost it a query for each node.
 * `driver_internal_info` holds every step that the agent offers, and would make the list several times as long.
 */
const listedNode = nodeReply.omit({ allocation_uuid: true, driver_internal_info: true, updated_at: true });
const asNode = listedNode.transform((node): Node => ({ ...node, allocation_uuid: null }));

function listings(client: IronicClient) {
  const byUuid = ({ uuid }: { uuid: string }) => [uuid];
  // Left to itself, Ironic also works out each node's conductor and chassis, and a dozen links.
  const fields = async (signal: AbortSignal) =>
    fieldsAt(await client.session.require([], signal), Object.keys(listedNode.shape));
  return {
    nodes: new Listing(client.nodes, asNode, byUuid, async (signal) => ({ fields: await fields(signal) })),
    ports: new Listing(
      client.ports,
      portReply,
      ({ uuid, address }) => [uuid, address],
      () => ({ detail: true }),
    ),
    allocations: new Listing(client.allocations, allocationReply, byUuid, () => ({})),
  };
}

type Selection = { fields?: string; detail?: true };

/** One kind of object, listed page by page for as long as that is cheaper than asking for each. */
class Listing<T extends { uuid: string }> {
  readonly rows = new Map<string, T>();
  readonly #askers = new Set<string>();
  /** The single reads that are under way. A node and its allocation often ask for the node at the same moment. */
  readonly #reading = new Map<string, SingleFlight<T | undefined>>();
  #listed = 0;
  /** Undefined when there is no further page. */
  #next: SingleFlight<void> | undefined = this.#page(undefined);

  constructor(
    private readonly collection: Collection<T>,
    private readonly schema: z.ZodType<T>,
    private readonly keysOf: (row: T) => string[],
    private readonly selection: (signal: AbortSignal) => Selection | Promise<Selection>,
  ) {}

  async find(uuid: string, signal: AbortSignal): Promise<T | undefined> {
    const listed = await this.search(uuid, () => this.rows.get(uuid), signal);
    const row = listed ?? (await this.#read(uuid, signal));
    // A node is asked for again by its deployment.
    if (row) this.rows.set(uuid, row);
    return row;
  }

  /** What `pick` finds in the rows, with as many more pages as are worth fetching. */
  async search<R>(asker: string, pick: () => R | undefined, signal: AbortSignal): Promise<R | undefined> {
    this.#askers.add(asker);
    for (;;) {
      const found = pick();
      const { size } = this.#askers;
      if (found || !this.#next || size <= DIRECT_READS || this.#listed > size * ROWS_PER_READ) return found;
      await this.#next.get(signal);
    }
  }

  #read(uuid: string, signal: AbortSignal): Promise<T | undefined> {
    const find = (signal: AbortSignal) => this.collection.find(uuid, { signal });
    const reading = this.#reading.get(uuid) ?? new SingleFlight(find);
    this.#reading.set(uuid, reading);
    return reading.get(signal).finally(() => this.#reading.delete(uuid));
  }

  #page(marker: string | undefined): SingleFlight<void> {
    return new SingleFlight(async (signal) => {
      try {
        const query = { ...(await this.selection(signal)), limit: PAGE, marker };
        const { items, more } = await this.collection.page(query, this.schema, { signal });
        for (const row of items) for (const key of this.keysOf(row)) this.rows.set(key, row);
        this.#listed += items.length;
        this.#next = more ? this.#page(items.at(-1)?.uuid) : undefined;
      } catch (error) {
        if (signal.aborted || isTransient(error)) throw error;
        // A policy may forbid the list, and somebody else's object may be unreadable. Single reads get past both.
        this.#next = undefined;
      }
    });
  }
}
