import { healthOf } from "../../model";
import type { PoolNode } from "./fit";
import type { AllocationRequest } from "./request";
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
export const sicknessOf = (node: PoolNode) => ({ OK: 0, Warning: 1, Critical: 2 })[healthOf(node) ?? "OK"];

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
