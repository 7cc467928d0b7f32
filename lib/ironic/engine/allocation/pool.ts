import { SingleFlight } from "../../../single-flight";
import { fieldsAt, type IronicClient } from "../../api";
import { type Allocation, spreadGroupOf } from "../../model";
import type { NodeFacts } from "./facts";
import {
  type AllocationRequest,
  byName,
  describeShortage,
  isAmong,
  isComing,
  type Objection,
  objectionOf,
  objectionTo,
  type PoolNode,
  poolNodeReply,
  ranked,
  type RuledOut,
  sicknessOf,
} from "../../planner";

/** The answer to which free nodes fit a request. */
export interface Choices {
  /** Best first. */
  nodes: PoolNode[];
  /** Those that will fit once Ironic has cleaned them. */
  coming: PoolNode[];
  /** When `nodes` is empty: how many nodes each condition ruled out, and a next step. */
  shortage: string | undefined;
}

export interface ChoiceOptions {
  /** Requests that are served after this one. It leaves them the nodes that they need, where it can. */
  later?: readonly AllocationRequest[];
  /** UUIDs of nodes that Ironic would not reserve for this request. */
  refused?: readonly string[];
}

interface Verdict {
  node: PoolNode;
  objection: Objection | undefined;
}

/** So many inventories are read at once. */
const BATCH = 8;

/** One look at the nodes, which answers any number of requests. Each list is read when it is first needed, and once. */
export class Pool {
  /** By resource class. Under undefined are the nodes of all classes. */
  readonly #lists = new Map<string | undefined, SingleFlight<PoolNode[]>>();
  readonly #allocations = new SingleFlight((signal) => this.client.allocations.list({}, { signal }));
  /** By what a request asks of a node: the objection to each node of its class, as the list showed them. */
  readonly #verdicts = new Map<string, SingleFlight<Verdict[]>>();
  #size = 0;
  /** The nodes that have been given away since the look, each with its spread group. */
  readonly #taken = new Map<string, string | undefined>();

  /** `returning` gives the allocations that an undeploy has deleted, and that are about to get their nodes back. */
  constructor(
    private readonly client: IronicClient,
    private readonly facts: NodeFacts,
    private readonly returning: () => Allocation[],
  ) {}

  /** How many nodes the longest list so far had. */
  get size(): number {
    return this.#size;
  }

  /** Which free nodes fit the request, best first, and if none does, why. It reserves nothing. */
  async choices(request: AllocationRequest, signal: AbortSignal, options: ChoiceOptions = {}): Promise<Choices> {
    const { later = [], refused = [] } = options;
    const verdicts = await this.#sift(request, refused, signal);
    const free = freeAmong(verdicts);
    const coming = verdicts.filter(({ objection }) => objection?.condition === "cleaning").map(({ node }) => node);
    if (free.length === 0) {
      const others = (await this.#list(undefined, signal)).flatMap((node) => {
        const objection = objectionTo(node, request);
        return objection?.condition === "class" ? { ...objection, node } : [];
      });
      const ruledOut = verdicts.flatMap(({ node, objection }): RuledOut[] =>
        objection ? [{ ...objection, node }] : [],
      );
      return { nodes: [], coming, shortage: describeShortage([...others, ...ruledOut]) };
    }

    const rivals = [];
    for (const rival of later.filter(({ resource_class }) => resource_class === request.resource_class)) {
      const isAlike = refused.length === 0 && demandsOf(rival) === demandsOf(request);
      rivals.push({ name: rival.name, nodes: isAlike ? free : freeAmong(await this.#sift(rival, [], signal)) });
    }
    const members = request.spread ? await this.#members(request.spread.group, signal) : [];
    // A member on an excluded node is about to move, and is often the very one that asks.
    const staying = members.filter((node) => !isAmong(node, request.exclude_nodes));
    return { nodes: ranked(free, request, staying, rivals), coming, shortage: undefined };
  }

  /** Whether Ironic, which knows nothing of health, could choose a node for the request that is not healthy. */
  async offersSickNode(request: AllocationRequest, signal: AbortSignal): Promise<boolean> {
    const nodes = await this.#list(request.resource_class ?? undefined, signal);
    const isOffered = (node: PoolNode) => [undefined, "health"].includes(objectionTo(node, request)?.condition);
    return nodes.some((node) => sicknessOf(node) > 0 && isOffered(node));
  }

  /** Counts the node as given to this request in all later answers. */
  take(uuid: string, { spread }: AllocationRequest): void {
    this.#taken.set(uuid, spread?.group);
  }

  async #sift(request: AllocationRequest, refused: readonly string[], signal: AbortSignal): Promise<Verdict[]> {
    const demands = demandsOf(request);
    const judging = this.#verdicts.get(demands) ?? new SingleFlight((signal) => this.#judge(request, signal));
    this.#verdicts.set(demands, judging);
    const verdicts = await judging.get(signal);

    const held = this.#held();
    const objectionNow = ({ node, objection }: Verdict): Objection | undefined => {
      if (held.has(node.uuid)) return objectionTo({ ...node, instance_uuid: "held" }, request);
      if (objection) return objection;
      if (refused.includes(node.uuid)) return { condition: "refused", reason: "that Ironic would not reserve" };
      return isComing(node) ? { condition: "cleaning", reason: "still being cleaned" } : undefined;
    };
    return verdicts.map((verdict) => ({ node: verdict.node, objection: objectionNow(verdict) }));
  }

  async #judge(request: AllocationRequest, signal: AbortSignal): Promise<Verdict[]> {
    const nodes = await this.#list(request.resource_class ?? undefined, signal);
    const judge = async (node: PoolNode): Promise<Verdict> => {
      const objection = objectionTo(node, request);
      const shortfall = objection ? undefined : await this.facts.shortfall(request.selector, node, signal);
      return { node, objection: shortfall ? objectionOf(shortfall) : objection };
    };
    const verdicts: Verdict[] = [];
    for (let start = 0; start < nodes.length; start += BATCH) {
      verdicts.push(...(await Promise.all(nodes.slice(start, start + BATCH).map(judge))));
    }
    return verdicts;
  }

  /** The nodes that are spoken for although the lists may not show it, each with its spread group. */
  #held(): Map<string | null, string | undefined> {
    return new Map([...this.returning().map(nodeAndGroup), ...this.#taken]);
  }

  /** A group may span resource classes. */
  async #members(group: string, signal: AbortSignal): Promise<PoolNode[]> {
    const [allocations, nodes] = await Promise.all([this.#allocations.get(signal), this.#list(undefined, signal)]);
    const groups = new Map([...allocations.map(nodeAndGroup), ...this.#held()]);
    return nodes.filter(({ uuid }) => groups.get(uuid) === group);
  }

  #list(resource_class: string | undefined, signal: AbortSignal): Promise<PoolNode[]> {
    const list = this.#lists.get(resource_class) ?? new SingleFlight((signal) => this.#read(resource_class, signal));
    this.#lists.set(resource_class, list);
    return list.get(signal);
  }

  async #read(resource_class: string | undefined, signal: AbortSignal): Promise<PoolNode[]> {
    const fields = fieldsAt(await this.client.session.require([], signal), Object.keys(poolNodeReply.shape));
    const nodes: PoolNode[] = [];
    for await (const page of this.client.nodes.pages({ resource_class, fields }, poolNodeReply, { signal })) {
      nodes.push(...page);
    }
    this.#size = Math.max(this.#size, nodes.length);
    return nodes.sort(byName);
  }
}

const nodeAndGroup = (allocation: Allocation) => [allocation.node_uuid, spreadGroupOf(allocation)] as const;

const freeAmong = (verdicts: Verdict[]) => verdicts.filter(({ objection }) => !objection).map(({ node }) => node);

/** The same for all requests that the same nodes fit. */
function demandsOf({ name, extra, spread, ...demands }: AllocationRequest): string {
  return JSON.stringify(demands);
}
