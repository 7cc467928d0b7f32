import { sleepToBeat } from "../../../clock";
import { isApiError } from "../../api";
import type { Allocation } from "../../model";
import {
  type AllocationRequest,
  isLeftToIronic,
  isPlain,
  mayIronicChoose,
  nextPlacement,
  objectionTo,
  poolNodeReply,
  refusedNodes,
  type Search,
} from "../../planner";
import type { Site } from "../site";
import { Line } from "./line";
import { Pool } from "./pool";

/** Asks Ironic for this node, or else for any that it finds. Returns the settled allocation, and removes one that failed. */
export type Reserve = (node?: string) => Promise<Allocation>;

/** An active allocation, or the words for why there is none. */
export type Outcome = { allocation: Allocation } | { failure: string };

/** One request, on its way to a node. */
interface Applicant extends Search {
  request: AllocationRequest;
  reserve: Reserve;
  signal: AbortSignal;
  /** When it last joined the line. */
  joined: number;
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

/** Takes each request to the node that the planner chooses. The reservation itself stays Ironic's, which is what makes it atomic. */
export class Placement {
  readonly #line: Line;
  #look: Look | undefined;

  constructor(private readonly site: Site) {
    this.#line = new Line(site.clock, () => {
      if (this.#look) this.#look.idleSince = site.clock.now();
    });
  }

  /** Reserves the best node for the request. While none is free, it waits for any that is being cleaned and would fit. */
  async place(request: AllocationRequest, reserve: Reserve, signal: AbortSignal): Promise<Outcome> {
    const { clock } = this.site;
    const search: Applicant = { request, reserve, signal, joined: 0, losses: [] };
    if (isLeftToIronic(request) && (await this.#ironicMayChoose(search))) {
      const outcome = await this.#reserve(search);
      if (request.node || "allocation" in outcome) return outcome;
    }
    for (;;) {
      search.joined = clock.now();
      const outcome = await this.#line.join(request, () => this.#turn(search), signal);
      if (outcome) return outcome;
      // All who wait wake at the same moment, so that the line can put them in order again.
      await sleepToBeat(clock, POLL, signal);
    }
  }

  /** Requests that come together share one look. */
  async #ironicMayChoose({ request, signal }: Applicant): Promise<boolean> {
    if (request.node || request.candidate_nodes?.length === 1) return true;
    const query = { resource_class: request.resource_class ?? undefined };
    try {
      const nodes = await this.site.reader.nodes(poolNodeReply, query, { signal, maxAge: IDLE_LIFETIME });
      return mayIronicChoose(nodes, request);
    } catch (error) {
      if (isApiError(error, "forbidden", "invalid")) return true;
      throw error;
    }
  }

  async #turn(search: Applicant): Promise<Outcome | undefined> {
    try {
      return await this.#choose(search);
    } catch (error) {
      // A policy may allow an allocation, and forbid listing the nodes or naming one.
      if (!isPlain(search.request) || !isApiError(error, "forbidden", "invalid")) throw error;
      return this.#reserve(search);
    }
  }

  /** Undefined when a node is worth waiting for. */
  async #choose(search: Applicant): Promise<Outcome | undefined> {
    const { request, signal } = search;
    for (;;) {
      const { pool, at } = this.#currentLook();
      const later = this.#line.waiting.slice(0, LOOK_AHEAD);
      const choices = await pool.choices(request, signal, later, refusedNodes(search));
      const [best] = choices.nodes;
      if (at < search.joined && !(best && (await this.#stillFits(best.uuid, search)))) {
        this.#look = undefined;
        continue;
      }

      const step = nextPlacement(choices, search);
      search.wasWaiting = choices.coming.length > 0;
      if (step.kind === "wait") return undefined;
      if (step.kind === "give up") return { failure: [search.refusal, choices.shortage].filter(Boolean).join("\n") };
      const node = step.kind === "reserve" ? step.node : undefined;
      const outcome = await this.#reserve(search, node);
      if ("allocation" in outcome) return outcome;
      if (node) this.#look = undefined;
    }
  }

  /** Without a node, the choice is left to Ironic. */
  async #reserve(search: Applicant, node?: string): Promise<Outcome> {
    const allocation = await search.reserve(node);
    if (allocation.state === "active") {
      const taken = node ?? allocation.node_uuid;
      if (taken) this.#look?.pool.take(taken, search.request);
      return { allocation };
    }
    const failure = allocation.last_error ?? "Ironic found no node.";
    if (node) search.losses.push(node);
    else search.refusal = failure;
    return { failure };
  }

  #currentLook(): Look {
    const now = this.site.clock.now();
    const kept = this.#look && isFresh(this.#look, now) ? this.#look : { pool: new Pool(this.site.reader), at: now };
    return (this.#look = { ...kept, idleSince: undefined });
  }

  /** The same apply may have changed the node since the look. Ironic checks all but our own conditions again. */
  async #stillFits(uuid: string, { request, signal }: Applicant): Promise<boolean> {
    if (isPlain(request)) return true;
    const node = await this.site.client.nodes.find(uuid, { signal });
    if (!node || objectionTo(node, request)) return false;
    return !(await this.site.reader.shortfall(request.selector, node, signal));
  }
}

function isFresh({ pool, at, idleSince }: Look, now: number): boolean {
  const parts = Math.ceil(pool.size / SMALL_POOL);
  if (now - at > POOL_LIFETIME * parts) return false;
  return idleSince === undefined || (parts > 1 && now - idleSince <= IDLE_LIFETIME);
}
