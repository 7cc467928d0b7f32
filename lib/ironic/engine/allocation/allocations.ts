import { withoutBlanks } from "../../../json";
import { isApiError, orHidden } from "../../api";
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
  RESERVATION,
  spreadGroupOf,
} from "../../model";
import {
  type AllocatedSystem,
  allocationBody,
  type AllocationRequest,
  FOREIGN,
  isDeployedUnder,
  isLeftToIronic,
  leaving,
  misfitOf,
  type PlannedEffect,
  releasingOps,
} from "../../planner";
import { inTime, type RunOptions } from "../options";
import type { Site } from "../site";
import { AllocationClaims, extraFor, requestDigest, SAVED } from "./claims";
import { type Departure, Failover } from "./failover";
import { Placement } from "./placement";
import { Pool } from "./pool";

/** Runs once a node is reserved, while a crash would still leave the allocation to be resumed. */
export type BeforeFinish = (allocation: Allocation) => Promise<void>;

/** Where an allocation that was deleted under a running system belongs. */
export interface Repair {
  node: string;
  system: AllocatedSystem;
}

/** Allocations are not nodes, and have no state machine: each is made, awaited and marked finished. */
export class Allocations {
  readonly #placement: Placement;
  readonly failover: Failover;
  readonly #claims: AllocationClaims;

  #underWay = 0;

  constructor(private readonly site: Site) {
    this.failover = new Failover(site);
    this.#claims = new AllocationClaims(site);
    this.#placement = new Placement(site);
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
      const found = repair && (await this.site.client.allocations.find(uuid, { signal }));
      const gone = repair && (!found || (await this.site.watcher.settledOrRemoved(found, signal)).state !== "active");
      await (gone ? this.#repair(uuid, request, repair, signal) : this.#relabel(uuid, request, previous, signal));
    });
  }

  /** Puts back an allocation that was lost with its node's record. False while that node is neither in the pool nor active. */
  restore(uuid: string, request: AllocationRequest, on: string, options: RunOptions): Promise<boolean> {
    return this.#inTime(options, async (signal) => {
      const node = await this.site.client.nodes.get(on, { signal });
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
    return this.#inTime(options, async (signal) => {
      const old = await this.site.client.allocations.find(uuid, { signal });
      if (old?.node_uuid && old.node_uuid !== from.node) return old;

      const extra = { ...old?.extra, ...extraFor(request) };
      let hasLeft = false;
      const reserve = async (chosen?: string) => {
        if (!hasLeft) {
          await this.failover.depart(from, uuid, signal);
          await this.#release(uuid, from.node, signal);
          hasLeft = true;
        }
        return this.#make(request, { uuid, extra, candidate_nodes: chosen ? [chosen] : null }, signal);
      };
      const outcome = await this.#placement.place(leaving(request, from.node), reserve, signal);
      if ("allocation" in outcome) return outcome.allocation;
      throw new AllocationError(`The host has not been moved, because its spare is gone.\n${outcome.failure}`);
    });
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
    return inTime(this.site.clock, "The allocation", options, change).finally(() => this.#underWay--);
  }

  async #allocate(request: AllocationRequest, signal: AbortSignal, beforeFinish?: BeforeFinish): Promise<Allocation> {
    try {
      const allocation = await this.#reserve(request, signal);
      await beforeFinish?.(allocation);
      const wanted = extraFor(request, this.#claims.runOf(allocation));
      const ops = mapOps("extra", { actual: allocation.extra, wanted });
      return ops.length > 0 ? await this.site.client.allocations.patch(allocation.uuid, ops, { signal }) : allocation;
    } catch (error) {
      this.#claims.giveUp(signal);
      throw error;
    }
  }

  /** An active allocation for the request: the one that a dead run left, or else a new one. */
  async #reserve(request: AllocationRequest, signal: AbortSignal): Promise<Allocation> {
    const { name, candidate_nodes, node } = request;
    const print = requestDigest(request);
    // A request that goes straight to Ironic learns from the answer that its name is taken.
    const findsOutItself = name && !node && isLeftToIronic(request);
    const earlier = findsOutItself ? undefined : await this.#claims.resume(name, print, signal);
    const resumed =
      earlier && (await this.#unlessHeld(await this.site.watcher.settledOrRemoved(earlier, signal), signal));
    if (resumed?.state === "active") return resumed;
    if (resumed) return this.#reserve(request, signal);

    const extra = extraFor(request, { phase: "creating" });
    const reserve = async (chosen?: string) => {
      const body = allocationBody(request, { candidate_nodes: chosen ? [chosen] : candidate_nodes, node, extra });
      const made = await this.site.watcher.settledOrRemoved(await this.#claims.create(body, print, signal), signal);
      return chosen ? made : this.#unlessHeld(made, signal);
    };
    const outcome = await this.#placement.place(request, reserve, signal);
    if ("allocation" in outcome) return outcome.allocation;
    throw new AllocationError(outcome.failure, name ? [] : await this.#claims.finishedAlike(print, signal));
  }

  /** Ironic knows nothing of our holds, so a node that it has chosen is given back if it turns out to have one. */
  async #unlessHeld(allocation: Allocation, signal: AbortSignal): Promise<Allocation> {
    const node = allocation.node_uuid ? await this.site.reader.changedNode(allocation.node_uuid, signal) : undefined;
    if (!node || !holdOn({ ...node, instance_uuid: null })) return allocation;
    await this.site.client.allocations.delete(allocation.uuid, { signal });
    return { ...allocation, state: "error", last_error: `Node ${nodeLabel(node)} is held for another host.` };
  }

  /** The allocation of this name, finished and with the request's `extra`. One of ours that failed is removed. */
  async #takeExisting(request: AllocationRequest & { name: string }, signal: AbortSignal) {
    const { allocations, nodes } = this.site.client;
    const found = await allocations.find(request.name, { signal });
    if (!found) return undefined;
    const allocation = await this.site.watcher.settled(found, signal);
    const claim = RESERVATION.read(allocation);
    if (allocation.state === "error" && claim) {
      await allocations.delete(allocation.uuid, { signal });
      return undefined;
    }

    const node = allocation.node_uuid ? await nodes.find(allocation.node_uuid, { signal }) : undefined;
    const shortfall = node && (await this.site.reader.shortfall(request.selector, node, signal));
    const misfit = node ? misfitOf(request, allocation, node, shortfall) : "holds no node";
    if (misfit) throw new NameTakenError("allocation", allocation, `It ${misfit}. Release it, or use another name.`);
    const hasRecord = claim ?? request.spread;
    const wanted = hasRecord ? extraFor(request, { ...claim, phase: "ready" }) : withoutBlanks(request.extra ?? {});
    const ops = mapOps("extra", { actual: allocation.extra, wanted });
    return ops.length > 0 ? allocations.patch(allocation.uuid, ops, { signal }) : allocation;
  }

  /** The allocation of this name that an unfinished undeploy has deleted. Finishing that puts it back. */
  async #takeHeld(request: AllocationRequest, signal: AbortSignal): Promise<Allocation | undefined> {
    const node = await orHidden(new Pool(this.site.reader).heldFor(request, signal));
    const held = node && holdOn(node)?.allocation;
    if (!node || !held) return undefined;
    const { uuid: node_uuid, resource_class } = node;
    return { ...held, node_uuid, resource_class, candidate_nodes: [], state: "active", last_error: null };
  }

  /** Renames the allocation, and changes its group and the keys of `extra` that either request names. */
  async #relabel(uuid: string, request: AllocationRequest, previous: AllocationRequest, signal: AbortSignal) {
    const allocation = await this.site.client.allocations.get(uuid, { signal });
    const regroups = (request.spread ?? previous.spread) && request.spread?.group !== spreadGroupOf(allocation);
    const record = RESERVATION.read(allocation);
    const wanted = regroups ? extraFor(request, record) : withoutBlanks(request.extra ?? {});
    const ops = mapOps("extra", { actual: allocation.extra, wanted, previous: withoutBlanks(previous.extra ?? {}) });
    if (record?.unsavedBy) ops.push(SAVED);
    const name = request.name || null;
    if (name !== allocation.name && (name || previous.name)) ops.push({ op: "add", path: "/name", value: name });
    return ops.length > 0 ? this.site.client.allocations.patch(uuid, ops, { signal }) : allocation;
  }

  /** Puts an allocation that went missing back on its node. Under an unfinished undeploy, that is left to its deployment. */
  async #repair(uuid: string, request: AllocationRequest, { node: on, system }: Repair, signal: AbortSignal) {
    const node = await this.site.client.nodes.get(on, { signal });
    if (holdOn(node)?.allocation?.uuid === uuid || isGivenUp(node)) return;
    if (!isDeployedUnder(uuid, system, node)) throw new NodeError(node, FOREIGN);
    await this.#putBack(uuid, request, node, signal);
  }

  async #putBack(uuid: string, request: AllocationRequest, node: Node, signal: AbortSignal): Promise<void> {
    const place = isDeployed(node) ? { node: node.uuid } : { candidate_nodes: [node.uuid] };
    const made = await this.#make(request, { uuid, extra: extraFor(request), ...place }, signal);
    if (made.state === "active") return;
    throw new AllocationError(`The allocation could not be put back on node ${nodeLabel(node)}: ${made.last_error}`);
  }

  async #release(uuid: string, on: string | undefined, signal: AbortSignal): Promise<void> {
    const { allocations, nodes } = this.site.client;
    const allocation = await allocations.find(uuid, { signal });
    if (allocation) await this.#delete(allocation, signal);
    const ident = allocation?.node_uuid ?? on;
    const node = ident && (await orHidden(nodes.find(ident, { signal })));
    if (node) await this.site.parts.patch(node, releasingOps(node, uuid), signal);
  }

  async #delete(allocation: Allocation, signal: AbortSignal): Promise<void> {
    const { allocations, nodes } = this.site.client;
    const write = (signal: AbortSignal) => allocations.delete(allocation.uuid, { signal });
    try {
      await write(signal);
    } catch (error) {
      if (!isApiError(error, "wrong-state") || !allocation.node_uuid) throw error;
      // Ironic lets go of a node that is in use only while it is in maintenance.
      const node = await nodes.get(allocation.node_uuid, { signal });
      await this.site.parts.make({ node: node.uuid, restricted: isDeployed(node), write }, { signal });
    }
  }

  /** Returns the allocation once it has settled. One that has failed is removed. */
  async #make(request: AllocationRequest, more: Parameters<typeof allocationBody>[1], signal: AbortSignal) {
    const made = await this.site.client.allocations.create(allocationBody(request, more), { signal });
    return this.site.watcher.settledOrRemoved(made, signal);
  }
}
