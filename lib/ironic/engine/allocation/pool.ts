import { holdOn, spreadGroupOf, type Allocation } from "../../model";
import {
  byName,
  describeShortage,
  isAmong,
  mayIronicChoose,
  objectionNow,
  objectionOf,
  objectionTo,
  poolNodeReply,
  ranked,
  type AllocationRequest,
  type Judgement,
  type Offer,
  type PoolNode,
} from "../../planner";
import { Reader } from "../reads/reader";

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

  /**
   * Which free nodes fit the request, best first, and if none does, why. It reserves nothing. Where it can, it leaves the
   * `later` requests the nodes that they need. `refused` are the UUIDs of nodes that Ironic would not reserve for it.
   */
  async choices(
    request: AllocationRequest,
    signal: AbortSignal,
    later: AllocationRequest[] = [],
    refused: string[] = [],
  ): Promise<Offer> {
    const judgements = await this.#sift(request, refused, signal);
    const free = freeAmong(judgements);
    const ironicMayChoose = mayIronicChoose(await this.#list(request.resource_class, signal), request);
    const coming = judgements.filter(({ objection }) => objection?.criterion === "cleaning").map(({ node }) => node);
    if (free.length === 0) {
      const all = (await this.#list(undefined, signal)).toSorted(byName);
      const ofOtherClasses = all.filter((node) => node.resource_class !== request.resource_class);
      const others = ofOtherClasses.map((node) => ({ node, objection: objectionTo(node, request) }));
      const ruledOut = [...others, ...judgements].flatMap(({ node, objection }) =>
        objection ? { ...objection, node } : [],
      );
      return { nodes: [], coming, ironicMayChoose, shortage: describeShortage(ruledOut) };
    }

    const rivals = [];
    for (const rival of later.filter(({ resource_class }) => resource_class === request.resource_class)) {
      const isAlike = refused.length === 0 && demandsOf(rival) === demandsOf(request);
      rivals.push({ name: rival.name, nodes: isAlike ? free : freeAmong(await this.#sift(rival, [], signal)) });
    }
    const members = request.spread ? await this.#members(request.spread.group, signal) : [];
    // A member on an excluded node is about to move, and is often the very one that asks.
    const staying = members.filter((node) => !isAmong(node, request.exclude_nodes));
    return { nodes: ranked(free, request, staying, rivals), coming, ironicMayChoose };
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
    const judge = (signal: AbortSignal) => this.#judge(request, signal);
    const judged = await this.#lists.cache.get(demandsOf(request), judge, { signal });
    return judged.map((each) => ({ node: each.node, objection: objectionNow(each, request, this.#taken, refused) }));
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
