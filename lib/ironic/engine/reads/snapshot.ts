import { Cache } from "../../../cache";
import { type CallOptions, type Collection, fieldsAt, type IronicClient, orMissing, type Query } from "../../api";
import { type Allocation, allocationReply, type Node, nodeReply, type Port, portReply } from "../../model";
import { orUnlisted } from "./reader";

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
    // A killed run's delete may take the node away between two reads.
    return (
      (await ports.search(node, pick, signal)) ?? (await orMissing(this.client.ports.list({ node }, { signal }))) ?? []
    );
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
  const { nodes, ports, allocations, session } = client;
  // Left to itself, Ironic also works out each node's conductor and chassis, and a dozen links.
  const nodePage: PageReader<Node> = async (query, options) => {
    const fields = fieldsAt(await session.require([], options.signal), Object.keys(listedNode.shape));
    return nodes.page({ ...query, fields }, asNode, options);
  };
  return {
    nodes: new Listing(client, nodes, nodePage),
    ports: new Listing(client, ports, (query, options) => ports.page({ ...query, detail: true }, portReply, options)),
    allocations: new Listing(client, allocations, (query, options) =>
      allocations.page(query, allocationReply, options),
    ),
  };
}

type PageReader<T> = (query: Query, options: CallOptions) => Promise<{ items: T[]; more: boolean }>;

/** One kind of object, listed page by page for as long as that is cheaper than asking for each. */
class Listing<T extends { uuid: string; address?: string }> {
  /** By UUID, and a port also by its address. */
  readonly rows = new Map<string, T>();
  readonly #askers = new Set<string>();
  readonly #cache: Cache;
  #listed = 0;
  /** The query for the next page, while there is one. */
  #next: Query | undefined = { limit: PAGE };

  constructor(
    { session }: IronicClient,
    private readonly collection: Collection<T>,
    private readonly page: PageReader<T>,
  ) {
    this.#cache = new Cache(session.clock);
  }

  async find(uuid: string, signal: AbortSignal): Promise<T | undefined> {
    const listed = await this.search(uuid, () => this.rows.get(uuid), signal);
    // A node is asked for again by its allocation and its deployment.
    const row = listed ?? (await this.#cache.get(uuid, (signal) => this.collection.find(uuid, { signal }), { signal }));
    if (row) this.rows.set(uuid, row);
    return row;
  }

  /** What `pick` finds in the rows, with as many more pages as are worth fetching. */
  async search<R>(asker: string, pick: () => R | undefined, signal: AbortSignal): Promise<R | undefined> {
    this.#askers.add(asker);
    for (;;) {
      const [found, query, { size }] = [pick(), this.#next, this.#askers];
      if (found || !query || size <= DIRECT_READS || this.#listed > size * ROWS_PER_READ) return found;
      await this.#cache.get(query, (signal) => this.#readPage(query, signal), { signal });
    }
  }

  async #readPage(query: Query, signal: AbortSignal): Promise<void> {
    const { items = [], more } = (await orUnlisted(this.page(query, { signal }), signal)) ?? {};
    for (const row of items) this.rows.set(row.uuid, row).set(row.address ?? row.uuid, row);
    this.#listed += items.length;
    this.#next = more ? { ...query, marker: items.at(-1)?.uuid } : undefined;
  }
}
