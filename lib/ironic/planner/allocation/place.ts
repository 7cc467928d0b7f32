import { holdOn } from "../../model";
import { isComing, type Objection, objectionTo, type PoolNode } from "./fit";
import { sicknessOf } from "./order";
import { type AllocationRequest, isPlain } from "./request";

// Each decision on the way from a request to a node.

/** How one node stands with a request. */
export interface Judgement {
  node: PoolNode;
  objection: Objection | undefined;
}

/** The judgement of a listed node, once some have been `given` away and Ironic has `refused` others. */
export function judgedNow(
  { node, objection }: Judgement,
  request: AllocationRequest,
  { given, refused }: Record<"given" | "refused", (uuid: string) => boolean>,
): Judgement {
  if (given(node.uuid)) return { node, objection: objectionTo({ ...node, instance_uuid: "given" }, request) };
  if (objection) return { node, objection };
  if (refused(node.uuid)) return { node, objection: { criterion: "refused", reason: "that Ironic would not reserve" } };
  return { node, objection: isComing(node) ? { criterion: "cleaning", reason: "still being cleaned" } : undefined };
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

export interface Offer {
  /** The free nodes that fit, best first. */
  nodes: PoolNode[];
  /** Those that will fit once Ironic has cleaned them. */
  coming: PoolNode[];

  ironicMayChoose: boolean;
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
