import { type Allocation, holdOn, spreadGroupOf } from "../../model";
import {
  type AllocationRequest,
  byName,
  describeShortage,
  isAmong,
  judgedNow,
  type Judgement,
  mayIronicChoose,
  objectionOf,
  objectionTo,
  type Offer,
  type PoolNode,
  poolNodeReply,
  ranked,
  type RuledOut,
} from "../../planner";
import { Reader } from "../reads/reader";

/** The answer to which free nodes fit a request. */
export interface Choices extends Offer {
  /** When `nodes` is empty: how many nodes each criterion ruled out, and a next step. */
  shortage: string | undefined;
}

export interface ChoiceOptions {
  /** Requests that are served after this one. It leaves them the nodes that they need, where it can. */
  later?: readonly AllocationRequest[];
  /** UUIDs of nodes that Ironic would not reserve for this request. */
  refused?: readonly string[];
}

/** So many inventories are read at once. */
const BATCH = 8;

/** One look at the nodes, which answers any number of requests. Each list is read when it is first needed, and once. */
export class Pool {
  /** Its own, so that all answers go by the same lists. */
  readonly #lists: Reader;
  #size = 0;
  /** The nodes that have been given away since the look, each with its spread group. */
  readonly #taken = new Map<string, string | undefined>();

  constructor(private readonly reader: Reader) {
    this.#lists = new Reader(reader.client);
  }

  /** How many nodes the longest list so far had. */
  get size(): number {
    return this.#size;
  }

  /** Which free nodes fit the request, best first, and if none does, why. It reserves nothing. */
  async choices(request: AllocationRequest, signal: AbortSignal, options: ChoiceOptions = {}): Promise<Choices> {
    const { later = [], refused = [] } = options;
    const judgements = await this.#sift(request, refused, signal);
    const free = freeAmong(judgements);
    const ironicMayChoose = mayIronicChoose(await this.#list(request.resource_class, signal), request);
    const coming = judgements.filter(({ objection }) => objection?.criterion === "cleaning").map(({ node }) => node);
    if (free.length === 0) {
      const others = (await this.#list(undefined, signal)).toSorted(byName).flatMap((node) => {
        const objection = objectionTo(node, request);
        return objection?.criterion === "class" ? { ...objection, node } : [];
      });
      const ruledOut = judgements.flatMap(({ node, objection }): RuledOut[] =>
        objection ? [{ ...objection, node }] : [],
      );
      return { nodes: [], coming, ironicMayChoose, shortage: describeShortage([...others, ...ruledOut]) };
    }

    const rivals = [];
    for (const rival of later.filter(({ resource_class }) => resource_class === request.resource_class)) {
      const isAlike = refused.length === 0 && demandsOf(rival) === demandsOf(request);
      rivals.push({ name: rival.name, nodes: isAlike ? free : freeAmong(await this.#sift(rival, [], signal)) });
    }
    const members = request.spread ? await this.#members(request.spread.group, signal) : [];
    // A member on an excluded node is about to move, and is often the very one that asks.
    const staying = members.filter((node) => !isAmong(node, request.exclude_nodes));
    return { nodes: ranked(free, request, staying, rivals), coming, ironicMayChoose, shortage: undefined };
  }

  /** The node that an unfinished undeploy holds for the allocation of this name. */
  async heldFor({ name, resource_class }: AllocationRequest, signal: AbortSignal): Promise<PoolNode | undefined> {
    return (await this.#list(resource_class, signal)).find((node) => holdOn(node)?.allocation?.name === name);
  }

  /** Counts the node as given to this request in all later answers. */
  take(uuid: string, { spread }: AllocationRequest): void {
    this.#taken.set(uuid, spread?.group);
  }

  async #sift(request: AllocationRequest, refused: readonly string[], signal: AbortSignal): Promise<Judgement[]> {
    const judged = await this.#lists.cache.get(demandsOf(request), (signal) => this.#judge(request, signal), {
      signal,
    });
    const changes = {
      given: (uuid: string) => this.#taken.has(uuid),
      refused: (uuid: string) => refused.includes(uuid),
    };
    return judged.map((judgement) => judgedNow(judgement, request, changes));
  }

  async #judge(request: AllocationRequest, signal: AbortSignal): Promise<Judgement[]> {
    const nodes = (await this.#list(request.resource_class, signal)).toSorted(byName);
    const judge = async (node: PoolNode): Promise<Judgement> => {
      const objection = objectionTo(node, request);
      const shortfall = objection ? undefined : await this.reader.shortfall(request.selector, node, signal);
      return { node, objection: shortfall ? objectionOf(shortfall) : objection };
    };
    const judgements: Judgement[] = [];
    for (let start = 0; start < nodes.length; start += BATCH) {
      judgements.push(...(await Promise.all(nodes.slice(start, start + BATCH).map(judge))));
    }
    return judgements;
  }

  /** A group may span resource classes. */
  async #members(group: string, signal: AbortSignal): Promise<PoolNode[]> {
    const [allocations, nodes] = await Promise.all([
      this.#lists.allocations({ signal }),
      this.#list(undefined, signal),
    ]);
    const groups = new Map([...allocations.map(nodeAndGroup), ...this.#taken]);
    const groupOn = (node: PoolNode) =>
      groups.get(node.uuid) ?? spreadGroupOf(holdOn(node)?.allocation ?? { extra: {} });
    return nodes.filter((node) => groupOn(node) === group);
  }

  /** Without a class, the nodes of all classes. */
  async #list(resource_class: string | null | undefined, signal: AbortSignal): Promise<PoolNode[]> {
    const nodes = await this.#lists.nodes(poolNodeReply, { resource_class: resource_class ?? undefined }, { signal });
    this.#size = Math.max(this.#size, nodes.length);
    return nodes;
  }
}

const nodeAndGroup = (allocation: Allocation) => [allocation.node_uuid, spreadGroupOf(allocation)] as const;

const freeAmong = (judgements: Judgement[]) => judgements.filter(({ objection }) => !objection).map(({ node }) => node);

/** The same for all requests that the same nodes fit. */
function demandsOf({ name, extra, spread, ...demands }: AllocationRequest): string {
  return JSON.stringify(demands);
}
