import { type IronicClient, isApiError } from "../../api";
import type { Allocation } from "../../model";
import { NodeFacts } from "./facts";
import { type AllocationRequest, isLeftToIronic, isPlain, objectionTo } from "../../planner";
import { Line } from "./line";
import { type Choices, Pool } from "./pool";

/** Asks Ironic for this node, or else for any that it finds. Returns the settled allocation, and removes one that failed. */
export type Reserve = (node?: string) => Promise<Allocation>;

/** An active allocation, or the words for why there is none. */
export type Outcome = { allocation: Allocation } | { failure: string };

/** One request, on its way to a node. */
interface Search {
  request: AllocationRequest;
  reserve: Reserve;
  signal: AbortSignal;
  /** When it last joined the line. */
  joined: number;
  /** The node of each reservation that failed. */
  losses: string[];
  /** What Ironic said when it was left to choose, and found nothing. */
  refusal?: string;
}

/** One look at the pool, with when it was taken and, while nobody is in line, since when. */
interface Look {
  pool: Pool;
  at: number;
  idleSince?: number | undefined;
}

/** Milliseconds for which one look at the pool serves a line that never empties. A large pool gets that for each part. */
const POOL_LIFETIME = 30_000;
/** Up to so many nodes, a pool is cheap to list again. */
const SMALL_POOL = 500;
/** A look at a large pool outlasts an empty line by so many milliseconds, for requests that come one at a time. */
const IDLE_LIFETIME = 3000;
/** Milliseconds between looks while a node is being cleaned. */
const POLL = 3000;
/** A request leaves nodes to so many of those behind it. */
const LOOK_AHEAD = 16;
/** Clients that all want the first node keep colliding. After so many losses Ironic chooses, at random, if it can. */
const MOST_LOSSES = 3;

/** Chooses the node for each request. The reservation itself stays Ironic's, which is what makes it atomic. */
export class Placement {
  readonly facts: NodeFacts;
  readonly #line: Line<AllocationRequest>;
  #look: Look | undefined;
  #healthLook: Look | undefined;

  constructor(
    private readonly client: IronicClient,
    private readonly returning: () => Allocation[],
  ) {
    this.facts = new NodeFacts(client);
    this.#line = new Line(client.session.clock, () => {
      if (this.#look) this.#look.idleSince = client.session.clock.now();
    });
  }

  /** A new look at the nodes. Its `choices` tells which free ones fit a request, best first, and if none does, why. */
  pool(): Pool {
    return new Pool(this.client, this.facts, this.returning);
  }

  /** Reserves the best node for the request. While none is free, it waits for any that is being cleaned and would fit. */
  async place(request: AllocationRequest, reserve: Reserve, signal: AbortSignal): Promise<Outcome> {
    const { clock } = this.client.session;
    const search: Search = { request, reserve, signal, joined: 0, losses: [] };
    if (isLeftToIronic(request) && !(await this.#mayChooseSickNode(search))) {
      const outcome = await this.#leaveToIronic(search);
      if (request.node || "allocation" in outcome) return outcome;
    }
    for (;;) {
      search.joined = clock.now();
      const outcome = await this.#line.join(request, () => this.#turn(search), signal);
      if (outcome) return outcome;
      // All who wait wake at the same moment, so that the line can put them in order again.
      await clock.sleep(POLL - (clock.now() % POLL), signal);
    }
  }

  /** Requests that come together share one look. */
  async #mayChooseSickNode({ request, signal }: Search): Promise<boolean> {
    if (request.node || request.candidate_nodes?.length === 1) return false;
    const now = this.client.session.clock.now();
    if (!this.#healthLook || now - this.#healthLook.at > IDLE_LIFETIME)
      this.#healthLook = { pool: this.pool(), at: now };
    try {
      return await this.#healthLook.pool.offersSickNode(request, signal);
    } catch (error) {
      if (isApiError(error, "forbidden", "invalid")) return false;
      throw error;
    }
  }

  async #turn(search: Search): Promise<Outcome | undefined> {
    try {
      return await this.#choose(search);
    } catch (error) {
      // A policy may allow an allocation, and forbid listing the nodes or naming one.
      if (!isPlain(search.request) || !isApiError(error, "forbidden", "invalid")) throw error;
      return this.#leaveToIronic(search);
    }
  }

  /** Undefined when a node is worth waiting for. */
  async #choose(search: Search): Promise<Outcome | undefined> {
    const { request, losses } = search;
    for (;;) {
      const { pool, at } = this.#currentLook();
      const isOlder = at < search.joined;
      const choices = await this.#choices(pool, search);
      const [best] = choices.nodes;
      if (isOlder && !(best && (await this.#stillFits(best.uuid, search)))) {
        this.#look = undefined;
        continue;
      }
      const ironicMayChoose = async () => isPlain(request) && !(await pool.offersSickNode(request, search.signal));
      if (!best) return choices.coming.length > 0 ? undefined : this.#giveUp(search, choices, await ironicMayChoose());

      const leavesChoice = losses.length >= MOST_LOSSES && (await ironicMayChoose());
      const allocation = await search.reserve(leavesChoice ? undefined : best.uuid);
      if (allocation.state === "active") {
        pool.take(allocation.node_uuid ?? best.uuid, request);
        return { allocation };
      }
      losses.push(best.uuid);
      this.#look = undefined;
    }
  }

  #currentLook(): Look {
    const now = this.client.session.clock.now();
    const kept = this.#look && isFresh(this.#look, now) ? this.#look : { pool: this.pool(), at: now };
    return (this.#look = { ...kept, idleSince: undefined });
  }

  #choices(pool: Pool, { request, losses, signal }: Search): Promise<Choices> {
    // A node that was only locked for a moment gets a second try.
    const refused = losses.filter((uuid, index) => losses.indexOf(uuid) < index);
    return pool.choices(request, signal, { refused, later: this.#line.waiting.slice(0, LOOK_AHEAD) });
  }

  /** The same apply may have changed the node since the look. Ironic checks all but our own conditions again. */
  async #stillFits(uuid: string, { request, signal }: Search): Promise<boolean> {
    if (isPlain(request)) return true;
    const node = await this.client.nodes.find(uuid, { signal });
    if (!node || objectionTo(node, request)) return false;
    return !(await this.facts.shortfall(request.selector, node, signal));
  }

  /** Ironic has the last word on a request that it understands: it may have nodes that this caller cannot see. */
  async #giveUp(search: Search, { shortage }: Choices, ironicMayChoose: boolean): Promise<Outcome> {
    if (ironicMayChoose && !search.refusal) {
      const outcome = await this.#leaveToIronic(search);
      if ("allocation" in outcome) return outcome;
    }
    return { failure: [search.refusal, shortage].filter(Boolean).join("\n") };
  }

  async #leaveToIronic(search: Search): Promise<Outcome> {
    const allocation = await search.reserve();
    if (allocation.state !== "active") {
      search.refusal = allocation.last_error ?? "Ironic found no node.";
      return { failure: search.refusal };
    }
    if (allocation.node_uuid) this.#look?.pool.take(allocation.node_uuid, search.request);
    return { allocation };
  }
}

function isFresh({ pool, at, idleSince }: Look, now: number): boolean {
  const parts = Math.ceil(pool.size / SMALL_POOL);
  if (now - at > POOL_LIFETIME * parts) return false;
  return idleSince === undefined || (parts > 1 && now - idleSince <= IDLE_LIFETIME);
}
