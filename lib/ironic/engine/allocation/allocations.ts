import { type JsonObject, withoutBlanks } from "../../../json";
import { type IronicClient, isApiError } from "../../api";
import {
  type Allocation,
  AllocationError,
  isDeployed,
  isIn,
  mapOps,
  NameTakenError,
  type Node,
  NodeError,
  nodeLabel,
  nodeReply,
  readAllocationRecord,
  spreadGroupOf,
} from "../../model";
import {
  type AllocatedSystem,
  type AllocationRequest,
  FOREIGN,
  isDeployedUnder,
  isLeftToIronic,
  leaving,
  misfitOf,
} from "../../planner";
import { AllocationClaims, extraFor, fingerprintOf, SAVED } from "./claims";
import { Placement } from "./placement";
import { AllocationWatcher } from "./watcher";
import { CrowdReader } from "../crowd-reader";
import { type Departure, Failover } from "./failover";
import { inTime, type RunOptions } from "../options";
import type { PartChanges } from "../parts";
import type { Resumption } from "../resumption";

/** Runs once a node is reserved, while a crash would still leave the allocation to be resumed. */
export type BeforeFinish = (allocation: Allocation) => Promise<void>;

/** Where an allocation that was deleted under a running system belongs. */
export interface Repair {
  node: string;
  system: AllocatedSystem;
}

/** Allocations are not nodes, and have no state machine: each is made, awaited and marked finished. */
export class Allocations {
  readonly placement: Placement;
  readonly failover: Failover;
  readonly #claims: AllocationClaims;
  readonly #watcher: AllocationWatcher;
  readonly #reservedNodes: CrowdReader<Node>;
  /** Allocations that an undeploy has deleted, and that are about to be put back. */
  readonly #returning = new Map<Promise<unknown>, Allocation>();

  constructor(
    private readonly client: IronicClient,
    private readonly parts: PartChanges,
    resumption: Resumption,
  ) {
    this.failover = new Failover(client);
    this.#claims = new AllocationClaims(client, resumption);
    this.#watcher = new AllocationWatcher(client);
    const latestFirst = { detail: true, sort_key: "updated_at", sort_dir: "desc" };
    this.#reservedNodes = new CrowdReader(client.nodes, nodeReply, latestFirst);
    this.placement = new Placement(client, () => [...this.#returning.values()]);
  }

  /** Reserves a node, or resumes the reservation that an interrupted run began. */
  allocate(request: AllocationRequest, options: RunOptions = {}, beforeFinish?: BeforeFinish): Promise<Allocation> {
    return this.#inTime(options, (signal) => this.#allocate(request, signal, beforeFinish));
  }

  /** Reserves a node under the request's name, unless an allocation of that name holds a fitting one already. */
  ensure(request: AllocationRequest & { name: string }, options: RunOptions = {}): Promise<Allocation> {
    return this.#inTime(options, async (signal) => {
      const existing = await this.#takeExisting(request, signal);
      if (existing) return existing;
      try {
        return await this.#allocate(request, signal);
      } catch (error) {
        // Another run has made the allocation since the look.
        const theirs = error instanceof NameTakenError && (await this.#takeExisting(request, signal));
        if (!theirs) throw error;
        return theirs;
      }
    });
  }

  /** Changes an allocation's name, `extra` and spread group. With `repair`, first puts it back on its deployed node if it is gone. */
  update(uuid: string, request: AllocationRequest, previous: AllocationRequest, options: RunOptions, repair?: Repair) {
    return this.#inTime(options, async (signal) => {
      const found = repair && (await this.client.allocations.find(uuid, { signal }));
      const gone = repair && (!found || (await this.#settledOrRemoved(found, signal)).state !== "active");
      return gone ? this.#backfill(uuid, request, repair, signal) : this.#relabel(uuid, request, previous, signal);
    });
  }

  /** Puts back an allocation that was lost with its node's record. False while that node is neither in the pool nor active. */
  restore(uuid: string, request: AllocationRequest, on: string, options: RunOptions): Promise<boolean> {
    return this.#inTime(options, async (signal) => {
      const node = await this.client.nodes.get(on, { signal });
      if (!isIn(node, "available", "active")) return false;
      const { name, resource_class, traits, owner } = request;
      const extra = extraFor(request);
      const place = isIn(node, "active") ? { node: on } : { candidate_nodes: [on] };
      const body = withoutBlanks<unknown>({ uuid, name, resource_class, traits, owner, extra, ...place }) as JsonObject;
      const made = await this.#settledOrRemoved(await this.client.allocations.create(body, { signal }), signal);
      if (made.state === "active") return true;
      throw new AllocationError(`The allocation could not be put back on node ${nodeLabel(node)}: ${made.last_error}`);
    });
  }

  /**
   * Gives the allocation a spare in place of its node, which is let go only once a spare has been chosen. The UUID
   * stays, so a later run finds the allocation wherever a crash has left it.
   */
  move(uuid: string, request: AllocationRequest, from: Departure, options: RunOptions = {}): Promise<Allocation> {
    return this.#inTime(options, (signal) => this.#move(uuid, request, from, signal));
  }

  /** A live read of a node that has just been reserved. */
  reservedNode(uuid: string, signal?: AbortSignal): Promise<Node> {
    return this.#reservedNodes.get(uuid, signal);
  }

  /** Deletes the allocation. A deployed node stays as it is. */
  release(uuid: string, options: RunOptions = {}): Promise<void> {
    return this.#inTime(options, (signal) => this.#release(uuid, signal));
  }

  /** Runs `undeploy`, which makes Ironic delete the node's allocation, and then puts that back on the same node. */
  async keeping(node: Node, undeploy: () => Promise<Node | null>, signal?: AbortSignal): Promise<Node | null> {
    const allocation = node.allocation_uuid && (await this.client.allocations.find(node.allocation_uuid, { signal }));
    if (!allocation) return undeploy();
    const restored = undeploy().then(async (idle) => {
      // A retired node ends manageable, where Ironic allocates none.
      const allocatable = idle && isIn(idle, "available") && idle.allocation_uuid !== allocation.uuid;
      if (allocatable) await this.#restore(allocation, idle, signal);
      return idle;
    });
    this.#returning.set(restored, allocation);
    return restored.finally(() => this.#returning.delete(restored));
  }

  #inTime<T>(options: RunOptions, change: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return inTime(this.client.session.clock, "The allocation", options, change);
  }

  async #allocate(request: AllocationRequest, signal: AbortSignal, beforeFinish?: BeforeFinish): Promise<Allocation> {
    const rivals = [...this.#returning].filter(([, { resource_class }]) => resource_class === request.resource_class);
    await Promise.allSettled(rivals.map(([returned]) => returned));

    const allocation = await this.#reserve(request, signal);
    await beforeFinish?.(allocation);
    const wanted = extraFor(request, this.#claims.runOf(allocation));
    const ops = mapOps("extra", { actual: allocation.extra, wanted });
    return ops.length > 0 ? this.client.allocations.patch(allocation.uuid, ops, { signal }) : allocation;
  }

  /** An active allocation for the request: the one that a dead run left, or else a new one. */
  async #reserve(request: AllocationRequest, signal: AbortSignal): Promise<Allocation> {
    const { name, resource_class, traits, candidate_nodes, owner, node } = request;
    const print = fingerprintOf(request);
    // A request that goes straight to Ironic learns from the answer that its name is taken.
    const findsOutItself = name && !node && isLeftToIronic(request);
    const earlier = findsOutItself ? undefined : await this.#claims.resume(name, print, signal);
    const resumed = earlier && (await this.#settledOrRemoved(earlier, signal));
    if (resumed?.state === "active") return resumed;
    if (resumed) return this.#reserve(request, signal);

    const extra = extraFor(request, { phase: "creating" });
    const reserve = async (chosen?: string) => {
      const candidates = chosen ? [chosen] : candidate_nodes;
      const fields = { name, resource_class, traits, candidate_nodes: candidates, owner, node, extra };
      const body = withoutBlanks<unknown>(fields) as JsonObject;
      return this.#settledOrRemoved(await this.#claims.create(body, print, signal), signal);
    };
    const outcome = await this.placement.place(request, reserve, signal);
    if ("allocation" in outcome) return outcome.allocation;
    throw new AllocationError(outcome.failure, name ? [] : await this.#claims.finishedAlike(print, signal));
  }

  async #move(uuid: string, request: AllocationRequest, from: Departure, signal: AbortSignal): Promise<Allocation> {
    const { allocations } = this.client;
    const { name, resource_class, traits, owner } = request;
    const old = await allocations.find(uuid, { signal });
    if (old?.node_uuid && old.node_uuid !== from.node) return old;

    const extra = { ...old?.extra, ...extraFor(request) };
    let hasLeft = false;
    const reserve = async (chosen?: string) => {
      if (!hasLeft) {
        await this.failover.announce(uuid, from, signal);
        await this.#release(uuid, signal);
        hasLeft = true;
      }
      const fields = { uuid, name, resource_class, traits, owner, extra, candidate_nodes: [chosen] };
      const made = await allocations.create(withoutBlanks<unknown>(fields) as JsonObject, { signal });
      return this.#settledOrRemoved(made, signal);
    };
    const outcome = await this.placement.place(leaving(request, from.node), reserve, signal);
    if ("allocation" in outcome) return outcome.allocation;
    throw new AllocationError(`The host has not been moved, because its spare is gone.\n${outcome.failure}`);
  }

  /** The allocation of this name, finished and with the request's `extra`. One of ours that failed is removed. */
  async #takeExisting(request: AllocationRequest & { name: string }, signal: AbortSignal) {
    const { allocations, nodes } = this.client;
    const found = await allocations.find(request.name, { signal });
    if (!found) return undefined;
    const allocation = await this.#watcher.settled(found, signal);
    const claim = readAllocationRecord(allocation);
    if (allocation.state === "error" && claim) {
      await allocations.delete(allocation.uuid, { signal });
      return undefined;
    }

    const node = allocation.node_uuid ? await nodes.find(allocation.node_uuid, { signal }) : undefined;
    const shortfall = node && (await this.placement.facts.shortfall(request.selector, node, signal));
    const misfit = node ? misfitOf(request, allocation, node, shortfall) : "holds no node";
    if (misfit) throw new NameTakenError("allocation", allocation, `It ${misfit}. Release it, or use another name.`);
    const hasRecord = claim ?? request.spread;
    const wanted = hasRecord ? extraFor(request, { ...claim, phase: "ready" }) : withoutBlanks(request.extra ?? {});
    const ops = mapOps("extra", { actual: allocation.extra, wanted });
    return ops.length > 0 ? allocations.patch(allocation.uuid, ops, { signal }) : allocation;
  }

  /** Renames the allocation, and changes its group and the keys of `extra` that either request names. */
  async #relabel(uuid: string, request: AllocationRequest, previous: AllocationRequest, signal: AbortSignal) {
    const allocation = await this.client.allocations.get(uuid, { signal });
    const regroups = (request.spread ?? previous.spread) && request.spread?.group !== spreadGroupOf(allocation);
    const record = readAllocationRecord(allocation);
    const wanted = regroups ? extraFor(request, record) : withoutBlanks(request.extra ?? {});
    const ops = mapOps("extra", { actual: allocation.extra, wanted, previous: withoutBlanks(previous.extra ?? {}) });
    if (record?.unsavedBy) ops.push(SAVED);
    const name = request.name || null;
    if (name !== allocation.name && (name || previous.name)) ops.push({ op: "add", path: "/name", value: name });
    return ops.length > 0 ? this.client.allocations.patch(uuid, ops, { signal }) : allocation;
  }

  /** Puts an allocation that went missing back on its deployed node, under its old UUID. */
  async #backfill(
    uuid: string,
    request: AllocationRequest,
    { node, system }: Repair,
    signal: AbortSignal,
  ): Promise<Allocation> {
    const current = await this.client.nodes.get(node, { signal });
    if (!isDeployedUnder(uuid, system, current)) throw new NodeError(current, FOREIGN);
    const { name, resource_class, traits, owner, spread } = request;
    const extra = spread ? extraFor(request) : request.extra;
    const body = withoutBlanks<unknown>({ uuid, node, name, resource_class, traits, owner, extra }) as JsonObject;
    return this.#watcher.settled(await this.client.allocations.create(body, { signal }), signal);
  }

  async #release(uuid: string, signal: AbortSignal): Promise<void> {
    const { allocations, nodes } = this.client;
    const allocation = await allocations.find(uuid, { signal });
    if (!allocation) return;
    const write = (signal: AbortSignal) => allocations.delete(uuid, { signal });
    try {
      await write(signal);
    } catch (error) {
      if (!isApiError(error, "wrong-state") || !allocation.node_uuid) throw error;
      // Ironic lets go of a node that is in use only while it is in maintenance.
      const node = await nodes.get(allocation.node_uuid, { signal });
      await this.parts.make({ node: node.uuid, restricted: isDeployed(node), write }, { signal });
    }
  }

  async #settledOrRemoved(allocation: Allocation, signal: AbortSignal): Promise<Allocation> {
    const settled = await this.#watcher.settled(allocation, signal);
    if (settled.state !== "active") await this.client.allocations.delete(settled.uuid, { signal });
    return settled;
  }

  async #restore(allocation: Allocation, node: Node, signal?: AbortSignal): Promise<void> {
    const { uuid, name, traits, owner, extra } = allocation;
    const { resource_class } = node;
    const fields = { uuid, name, resource_class, traits, owner, extra, candidate_nodes: [node.uuid] };
    // Only a backfill can have made an allocation without a class, and only another backfill can bring it back.
    if (!resource_class) return;
    const made = await this.client.allocations.create(withoutBlanks<JsonObject[string]>(fields), { signal });
    const { state, last_error } = await this.#watcher.settled(made, signal);
    if (state === "active") return;
    await this.client.allocations.delete(uuid, { signal });
    throw new AllocationError(
      `Node ${nodeLabel(node)} was undeployed, but its allocation ${name ?? uuid} could not be put back: ${last_error}\n` +
        "Another client may have taken the node. The next run makes a new allocation.",
    );
  }
}
