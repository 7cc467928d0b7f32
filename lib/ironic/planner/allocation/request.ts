import type { JsonObject, Optional } from "../../../json";

/** What a node must have. Each fact comes from its `properties` or, where they lack it, its inventory. */
export type Selector = Optional<{
  /** In GiB. A node may report up to 5% less. */
  min_memory_gb: number;
  min_cpus: number;
  /** The root disk in GiB. A node may report 1 GiB less. */
  min_disk_gb: number;
  min_gpus: number;
  cpu_arch: string;
  /** Values that the node's `extra` must have. */
  labels: Readonly<Record<string, string | null>>;
}>;

/** Spreads the allocations of a group over the values of their nodes' `extra[by]`. */
export interface Spread {
  group: string;
  by: string;
}

/** A reservation to make. Ironic's own arguments go by the API's names. */
export interface AllocationRequest {
  name?: string | null | undefined;
  resource_class?: string | null | undefined;
  traits?: readonly string[] | null | undefined;
  candidate_nodes?: readonly string[] | null | undefined;
  owner?: string | null | undefined;
  extra?: JsonObject | null | undefined;
  /** Reserves this deployed node, instead of picking an available one. */
  node?: string | null | undefined;
  selector?: Selector | null | undefined;
  spread?: Spread | null | undefined;
  /** UUIDs or names of nodes that must not be chosen. */
  exclude_nodes?: readonly string[] | null | undefined;
}

/** Whether Ironic understands all that the request asks, and so could choose the node itself. */
export function isPlain({ selector, spread, exclude_nodes }: AllocationRequest): boolean {
  return !selector && !spread && !exclude_nodes?.length;
}

/** Whether there is nothing to choose, or no order to keep, so that Ironic is asked without a look at the pool. */
export function isLeftToIronic(request: AllocationRequest): boolean {
  const hasNoOrder = !request.name || request.candidate_nodes?.length === 1;
  return Boolean(request.node) || (isPlain(request) && hasNoOrder);
}

/** The request for any node but this one. */
export function leaving(request: AllocationRequest, node: string): AllocationRequest {
  return { ...request, exclude_nodes: [...(request.exclude_nodes ?? []), node] };
}
