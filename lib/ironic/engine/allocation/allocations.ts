import { withoutBlanks } from "../../../json";
import { type IronicClient, isApiError, orHidden } from "../../api";
import {
  type Allocation,
  AllocationError,
  holdOn,
  isDeployed,
  isGivenUp,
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
  allocationBody,
  type AllocationRequest,
  type DepartGoal,
  FOREIGN,
  isDeployedUnder,
  isLeftToIronic,
  leaving,
  misfitOf,
  type PlannedEffect,
  releasingOps,
} from "../../planner";
import type { Site } from "../converge";
import type { PartChanges } from "../node/parts";
import { inTime, type RunOptions } from "../options";
import { BatchReader } from "../reads/batch-reader";
import { AllocationClaims, extraFor, fingerprintOf, SAVED } from "./claims";
import { Failover } from "./failover";
import { Placement } from "./placement";
import { AllocationWatcher } from "./watcher";

/** Runs once a node is reserved, while a crash would still leave the allocation to be resumed. */
export type BeforeFinish = (allocation: Allocation) => Promise<void>;

/** Where an allocation that was deleted under a running system belongs. */
export interface Repair {
  node: string;
  system: AllocatedSystem;
}

/** The node that an allocation leaves. */
export interface Departure extends Pick<DepartGoal, "system" | "cause"> {
  node: string;
}

/** Allocations are not nodes, and have no state machine: each is made, awaited and marked finished. */
export class Allocations {
  readonly placement: Placement;
  readonly failover: Failover;
  readonly #claims: AllocationClaims;
  readonly #watcher: AllocationWatcher;
  readonly #reservedNodes: BatchReader<Node>;
  #underWay = 0;

  constructor(
    private readonly client: IronicClient,
    site: Site,
    private readonly parts: PartChanges,
  ) {
    this.failover = new Failover(client, site, parts);
    this.#claims = new AllocationClaims(client, site.resumption);
    this.#watcher = new AllocationWatcher(client);
    const latestFirst = { detail: true, sort_key: "updated_at", sort_dir: "desc" };
    this.#reservedNodes = new BatchReader(client.nodes, nodeReply, latestFirst);
    this.placement = new Placement(client);
  }

  /** Whether a call is changing an allocation now. */
  get isBusy(): boolean {
    return this.#underWay > 0;
  }

  /** Reserves a node, or resumes the reservation that an interrupted run began. */
  allocate(request: AllocationRequest, options: RunOptions = {}, beforeFinish?: BeforeFinish): Promise<Allocation> {
    return this.#inTime(options, (signal) => this.#allocate(request, signal, beforeFinish));
  }

  /** Reserves a node under the request's name, unless an allocation of that name holds a fitting one already. */
  ensure(request: AllocationRequest & { name: string }, options: RunOptions = {}): Promise<Allocation> {
    return this.#inTime(options, async (signal) => {
      const existing = (await this.#takeExisting(request, signal)) ?? (await this.#takeHeld(request, signal));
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
      await (gone ? this.#repair(uuid, request, repair, signal) : this.#relabel(uuid, request, previous, signal));
    });
  }

  /** Puts back an allocation that was lost with its node's record. False while that node is neither in the pool nor active. */
  restore(uuid: string, request: AllocationRequest, on: string, options: RunOptions): Promise<boolean> {
    return this.#inTime(options, async (signal) => {
      const node = await this.client.nodes.get(on, { signal });
      const isPossible = isIn(node, "available", "active");
      if (isPossible) await this.#putBack(uuid, request, node, signal);
      return isPossible;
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

  /** Fences the dead nodes that the allocation has left for `spare`. Returns the failure for each that may still run. */
  fence(nodes: readonly string[], spare: string | undefined, effects: PlannedEffect[], options: RunOptions) {
    return this.#inTime(options, async (signal) => {
      const failures = await Promise.all(nodes.map((node) => this.failover.fence(node, spare, effects, signal)));
      return failures.filter((failure) => failure !== undefined);
    });
  }

  /** Deletes the allocation. A deployed node stays as it is. `on` is its node, which Ironic may no longer tell. */
  release(uuid: string, options: RunOptions = {}, on?: string): Promise<void> {
    return this.#inTime(options, (signal) => this.#release(uuid, on, signal));
  }

  #inTime<T>(options: RunOptions, change: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#underWay++;
    return inTime(this.client.session.clock, "The allocation", options, change).finally(() => this.#underWay--);
  }

  async #allocate(request: AllocationRequest, signal: AbortSignal, beforeFinish?: BeforeFinish): Promise<Allocation> {
    const allocation = await this.#reserve(request, signal);
    await beforeFinish?.(allocation);
    const wanted = extraFor(request, this.#claims.runOf(allocation));
    const ops = mapOps("extra", { actual: allocation.extra, wanted });
    return ops.length > 0 ? this.client.allocations.patch(allocation.uuid, ops, { signal }) : allocation;
  }

  /** An active allocation for the request: the one that a dead run left, or else a new one. */
  async #reserve(request: AllocationRequest, signal: AbortSignal): Promise<Allocation> {
    const { name, candidate_nodes, node } = request;
    const print = fingerprintOf(request);
    // A request that goes straight to Ironic learns from the answer that its name is taken.
    const findsOutItself = name && !node && isLeftToIronic(request);
    const earlier = findsOutItself ? undefined : await this.#claims.resume(name, print, signal);
    const resumed = earlier && (await this.#unlessHeld(await this.#settledOrRemoved(earlier, signal), signal));
    if (resumed?.state === "active") return resumed;
    if (resumed) return this.#reserve(request, signal);

    const extra = extraFor(request, { phase: "creating" });
    const reserve = async (chosen?: string) => {
      const body = allocationBody(request, { candidate_nodes: chosen ? [chosen] : candidate_nodes, node, extra });
      const made = await this.#settledOrRemoved(await this.#claims.create(body, print, signal), signal);
      return chosen ? made : this.#unlessHeld(made, signal);
    };
    const outcome = await this.placement.place(request, reserve, signal);
    if ("allocation" in outcome) return outcome.allocation;
    throw new AllocationError(outcome.failure, name ? [] : await this.#claims.finishedAlike(print, signal));
  }

  /** Ironic knows nothing of our holds, so a node that it has chosen is given back if it turns out to have one. */
  async #unlessHeld(allocation: Allocation, signal: AbortSignal): Promise<Allocation> {
    const node = allocation.node_uuid ? await this.reservedNode(allocation.node_uuid, signal) : undefined;
    if (!node || !holdOn({ ...node, instance_uuid: null })) return allocation;
    await this.client.allocations.delete(allocation.uuid, { signal });
    return { ...allocation, state: "error", last_error: `Node ${nodeLabel(node)} is held for another host.` };
  }

  async #move(uuid: string, request: AllocationRequest, from: Departure, signal: AbortSignal): Promise<Allocation> {
    const { allocations } = this.client;
    const old = await allocations.find(uuid, { signal });
    if (old?.node_uuid && old.node_uuid !== from.node) return old;

    const extra = { ...old?.extra, ...extraFor(request) };
    let hasLeft = false;
    const reserve = async (chosen?: string) => {
      if (!hasLeft) {
        const { node, system, cause } = from;
        await this.failover.depart(node, { kind: "depart", allocation: uuid, system, cause, effects: [] }, signal);
        await this.#release(uuid, node, signal);
        hasLeft = true;
      }
      const body = allocationBody(request, { uuid, extra, candidate_nodes: chosen ? [chosen] : null });
      return this.#settledOrRemoved(await allocations.create(body, { signal }), signal);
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

  /** The allocation of this name that an unfinished undeploy has deleted. Finishing that puts it back. */
  async #takeHeld(request: AllocationRequest, signal: AbortSignal): Promise<Allocation | undefined> {
    const node = await orHidden(this.placement.pool().heldFor(request, signal));
    const held = node && holdOn(node)?.allocation;
    if (!node || !held) return undefined;
    const { uuid: node_uuid, resource_class } = node;
    return { ...held, node_uuid, resource_class, candidate_nodes: [], state: "active", last_error: null };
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

  /** Puts an allocation that went missing back on its node. Under an unfinished undeploy, that is left to its deployment. */
  async #repair(uuid: string, request: AllocationRequest, { node: on, system }: Repair, signal: AbortSignal) {
    const node = await this.client.nodes.get(on, { signal });
    if (holdOn(node)?.allocation?.uuid === uuid || isGivenUp(node)) return;
    if (!isDeployedUnder(uuid, system, node)) throw new NodeError(node, FOREIGN);
    await this.#putBack(uuid, request, node, signal);
  }

  async #putBack(uuid: string, request: AllocationRequest, node: Node, signal: AbortSignal): Promise<void> {
    const place = isDeployed(node) ? { node: node.uuid } : { candidate_nodes: [node.uuid] };
    const body = allocationBody(request, { uuid, extra: extraFor(request), ...place });
    const made = await this.#settledOrRemoved(await this.client.allocations.create(body, { signal }), signal);
    if (made.state === "active") return;
    throw new AllocationError(`The allocation could not be put back on node ${nodeLabel(node)}: ${made.last_error}`);
  }

  async #release(uuid: string, on: string | undefined, signal: AbortSignal): Promise<void> {
    const { allocations, nodes } = this.client;
    const allocation = await allocations.find(uuid, { signal });
    if (allocation) await this.#delete(allocation, signal);
    const ident = allocation?.node_uuid ?? on;
    const node = ident && (await orHidden(nodes.find(ident, { signal })));
    const ops = node ? releasingOps(node, uuid) : [];
    if (!node || ops.length === 0) return;
    await this.parts.make({ node: node.uuid, write: (signal) => nodes.patch(node.uuid, ops, { signal }) }, { signal });
  }

  async #delete(allocation: Allocation, signal: AbortSignal): Promise<void> {
    const { allocations, nodes } = this.client;
    const write = (signal: AbortSignal) => allocations.delete(allocation.uuid, { signal });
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
}
