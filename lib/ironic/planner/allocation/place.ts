import { healthOf, holdOn } from "../../model";
import { isComing, objectionTo, type Objection, type PoolNode } from "./fit";
import { isPlain, type AllocationRequest } from "./request";
import { labelOf } from "./selector";

// Which request is served first, and which node it prefers. Pure.

const collator = new Intl.Collator("en", { numeric: true });

/** Puts worker-2 before worker-10, and what has no name last. */
export function naturalOrder(a: string | null | undefined, b: string | null | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}

export function byName(a: PoolNode, b: PoolNode): number {
  return naturalOrder(a.name, b.name) || naturalOrder(a.uuid, b.uuid);
}

/** 0 for a node that is healthy, or not known to be otherwise. */
const sicknessOf = (node: PoolNode) => ({ OK: 0, Warning: 1, Critical: 2 })[healthOf(node) ?? "OK"];

/** Another request that waits for a node, with the free nodes that fit it. */
export interface Rival {
  name: AllocationRequest["name"];
  nodes: readonly PoolNode[];
}

/**
 * The nodes that fit a request, best first. `members` are the nodes that its spread group holds already.
 * Nodes that are equally good keep their order.
 */
export function ranked(
  nodes: readonly PoolNode[],
  { name, spread }: AllocationRequest,
  members: readonly PoolNode[] = [],
  rivals: readonly Rival[] = [],
): PoolNode[] {
  const crowding = spread ? crowdingBy(spread.by, members) : () => 0;
  const needed = new Set(rivals.flatMap((rival) => neededBy(rival, nodes.length, rivals.length)));
  const sickness = new Map(nodes.map((node) => [node, sicknessOf(node)]));
  const isNamesake = (node: PoolNode) => Boolean(name) && node.name === name;
  return nodes.toSorted(
    (a, b) =>
      (sickness.get(a) ?? 0) - (sickness.get(b) ?? 0) ||
      crowding(a) - crowding(b) ||
      Number(isNamesake(b)) - Number(isNamesake(a)) ||
      Number(needed.has(a.uuid)) - Number(needed.has(b.uuid)),
  );
}

/** How many members share a node's value. A node without one may stand beside any of them, so it comes last. */
function crowdingBy(key: string, members: readonly PoolNode[]): (node: PoolNode) => number {
  const counts = new Map<string | undefined, number>();
  for (const value of members.map((member) => labelOf(member, key))) counts.set(value, (counts.get(value) ?? 0) + 1);
  counts.set(undefined, members.length + 1);
  return (node) => counts.get(labelOf(node, key)) ?? 0;
}

/** The nodes to leave to a rival where possible: its namesake, or all of its nodes if it has little choice. */
function neededBy({ name, nodes }: Rival, ownChoices: number, rivals: number): string[] {
  const hasLittleChoice = nodes.length < ownChoices && nodes.length <= rivals;
  return nodes.filter((node) => hasLittleChoice || (name && node.name === name)).map(({ uuid }) => uuid);
}

// Each decision on the way from a request to a node.

/** How one node stands with a request. */
export interface Judgement {
  node: PoolNode;
  objection: Objection | undefined;
}

/** The objection to a listed node, once some have been `given` away and Ironic has `refused` others. */
export function objectionNow(
  { node, objection }: Judgement,
  request: AllocationRequest,
  given: ReadonlyMap<string, unknown>,
  refused: readonly string[],
): Objection | undefined {
  if (given.has(node.uuid)) return objectionTo({ ...node, instance_uuid: "given" }, request);
  if (objection) return objection;
  if (refused.includes(node.uuid)) return { criterion: "refused", reason: "that Ironic would not reserve" };
  return isComing(node) ? { criterion: "cleaning", reason: "still being cleaned" } : undefined;
}

/** Whether Ironic understands all of the request, and could make no bad choice for it among these nodes. */
export function mayIronicChoose(nodes: readonly PoolNode[], request: AllocationRequest): boolean {
  return isPlain(request) && !nodes.some((node) => isBadChoice(node, request));
}

/** Whether Ironic could choose this node for the request although we would not, or not first. It knows less. */
function isBadChoice(node: PoolNode, request: AllocationRequest): boolean {
  const criterion = objectionTo(node, request)?.criterion;
  if (criterion === undefined) return sicknessOf(node) > 0 || holdOn(node) !== undefined;
  return criterion === "health" || criterion === "in use" || criterion === "held";
}

/** How far a request has got. */
export interface Search {
  /** The node of each reservation that failed. */
  losses: string[];
  /** What Ironic said when it was left to choose, and found nothing. */
  refusal?: string | undefined;
  /** The last look found a node to wait for. Its allocation may be about to be released. */
  wasWaiting?: boolean;
}

/** The answer to which free nodes fit a request. */
export interface Offer {
  /** The free nodes that fit, best first. */
  nodes: PoolNode[];
  /** Those that will fit once Ironic has cleaned them. */
  coming: PoolNode[];
  ironicMayChoose: boolean;
  /** When `nodes` is empty: how many nodes each criterion ruled out, and a next step. */
  shortage?: string;
}

export type PlacementStep = { kind: "reserve"; node: string } | { kind: "leave to Ironic" | "wait" | "give up" };

/** Clients that all want the first node keep colliding. After so many losses Ironic chooses, at random, if it can. */
const MOST_LOSSES = 3;

export function nextPlacement({ nodes: [best], coming, ironicMayChoose }: Offer, search: Search): PlacementStep {
  const mayAsk = ironicMayChoose && search.refusal === undefined;
  if (best)
    return mayAsk && search.losses.length >= MOST_LOSSES
      ? { kind: "leave to Ironic" }
      : { kind: "reserve", node: best.uuid };
  if (coming.length > 0 || search.wasWaiting) return { kind: "wait" };
  // Ironic has the last word on a request that it understands: it may have nodes that this caller cannot see.
  return { kind: mayAsk ? "leave to Ironic" : "give up" };
}

/** A node that was only locked for a moment gets a second try. */
export function refusedNodes({ losses }: Search): string[] {
  return losses.filter((uuid, index) => losses.indexOf(uuid) < index);
}
