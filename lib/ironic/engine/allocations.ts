import { backoff } from "../../clock";
import { type JsonObject, withoutBlanks } from "../../json";
import { type IronicClient, isApiError } from "../api";
import {
  type Allocation,
  fingerprint,
  IronicError,
  isDeployed,
  isIn,
  mapOps,
  NameTakenError,
  type Node,
  NodeError,
  nodeLabel,
  RECORD_KEY,
  RECORD_VERSION,
} from "../model";
import { type AllocatedSystem, FOREIGN, isDeployedUnder } from "../planner";
import { AllocationClaims, claimOf } from "./allocation-claims";
import { inTime, type RunOptions } from "./options";
import type { PartChanges } from "./parts";
import type { Resumption } from "./resumption";

/** A reservation to make, under the API's own names. */
export interface AllocationRequest {
  name?: string | null | undefined;
  resource_class?: string | null | undefined;
  traits?: readonly string[] | null | undefined;
  candidate_nodes?: readonly string[] | null | undefined;
  owner?: string | null | undefined;
  extra?: JsonObject | null | undefined;
  /** Reserves this deployed node, instead of picking an available one. */
  node?: string | null | undefined;
}

/** Runs once a node is reserved, while a crash would still leave the allocation to be resumed. */
export type BeforeFinish = (allocation: Allocation) => Promise<void>;

/** Where an allocation that was deleted under a running system belongs. */
export interface Repair {
  node: string;
  system: AllocatedSystem;
}

/** Ironic found no node. The failed allocation has been removed. */
export class AllocationError extends IronicError {
  override name = "AllocationError";

  constructor(
    message: string,
    /** Finished allocations of the same request, from other runs. One may be what a killed run did not save. */
    readonly alike: readonly Allocation[] = [],
  ) {
    super(message);
  }
}

/** Allocations are not nodes, and have no state machine: each is made, awaited and marked finished. */
export class Allocations {
  readonly #claims: AllocationClaims;
  /** Allocations that an undeploy has deleted, and that are about to be put back. */
  readonly #returning = new Map<Promise<unknown>, Allocation>();

  constructor(
    private readonly client: IronicClient,
    private readonly parts: PartChanges,
    resumption: Resumption,
  ) {
    this.#claims = new AllocationClaims(client, resumption);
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

  /** Changes an allocation's name and `extra`. With `repair`, first puts it back on its deployed node if it is gone. */
  update(uuid: string, request: AllocationRequest, previous: AllocationRequest, options: RunOptions, repair?: Repair) {
    return this.#inTime(options, async (signal) => {
      const gone = repair && !(await this.client.allocations.find(uuid, { signal }));
      return gone ? this.#backfill(uuid, request, repair, signal) : this.#relabel(uuid, request, previous, signal);
    });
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
    const wish = withoutBlanks<unknown>({ ...request, extra: null });
    const claim = { version: RECORD_VERSION, phase: "creating", fingerprint: fingerprint(wish) };
    const body = { ...(wish as JsonObject), extra: { ...withoutBlanks(request.extra ?? {}), [RECORD_KEY]: claim } };
    const rivals = [...this.#returning].filter(([, { resource_class }]) => resource_class === request.resource_class);
    await Promise.allSettled(rivals.map(([returned]) => returned));

    for (;;) {
      const { allocation, resumed } = await this.#claims.begin(body, claim.fingerprint, signal);
      const settled = await this.#settled(allocation, signal);
      if (settled.state === "active") {
        await beforeFinish?.(settled);
        const wanted = { ...body.extra, [RECORD_KEY]: { ...claim, phase: "ready" } };
        const ops = mapOps("extra", { actual: settled.extra, wanted });
        return ops.length > 0 ? this.client.allocations.patch(settled.uuid, ops, { signal }) : settled;
      }
      await this.client.allocations.delete(settled.uuid, { signal });
      if (resumed || (await this.#awaitCandidate(settled, signal))) continue;
      throw new AllocationError(
        `${settled.last_error ?? "Ironic found no node"}\nA candidate must be available, out of maintenance, ` +
          "not reserved, of known power state, and have the resource class and traits.",
        request.name ? [] : await this.#claims.finishedAlike(claim.fingerprint, signal),
      );
    }
  }

  /** The allocation of this name, finished and with the request's `extra`. One of ours that failed is removed. */
  async #takeExisting(request: AllocationRequest & { name: string }, signal: AbortSignal) {
    const { allocations, nodes } = this.client;
    const found = await allocations.find(request.name, { signal });
    if (!found) return undefined;
    const allocation = await this.#settled(found, signal);
    const claim = claimOf(allocation);
    if (allocation.state === "error" && claim) {
      await allocations.delete(allocation.uuid, { signal });
      return undefined;
    }

    const node = allocation.node_uuid ? await nodes.find(allocation.node_uuid, { signal }) : undefined;
    const misfit = node ? misfitOf(request, allocation, node) : "holds no node";
    if (misfit) throw new NameTakenError("allocation", allocation, `It ${misfit}. Release it, or use another name.`);
    const finished = claim && { [RECORD_KEY]: { ...claim, version: RECORD_VERSION, phase: "ready" } };
    const wanted = { ...withoutBlanks(request.extra ?? {}), ...finished };
    const ops = mapOps("extra", { actual: allocation.extra, wanted });
    return ops.length > 0 ? allocations.patch(allocation.uuid, ops, { signal }) : allocation;
  }

  /** Renames the allocation, and changes the keys of `extra` that either request names. */
  async #relabel(uuid: string, request: AllocationRequest, previous: AllocationRequest, signal: AbortSignal) {
    const allocation = await this.client.allocations.get(uuid, { signal });
    const [wanted, before] = [withoutBlanks(request.extra ?? {}), withoutBlanks(previous.extra ?? {})];
    const ops = mapOps("extra", { actual: allocation.extra, wanted, previous: before });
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
    const { name, resource_class, traits, owner, extra } = request;
    const body = withoutBlanks<unknown>({ uuid, node, name, resource_class, traits, owner, extra }) as JsonObject;
    return this.#settled(await this.client.allocations.create(body, { signal }), signal);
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

  async #settled(allocation: Allocation, signal?: AbortSignal): Promise<Allocation> {
    for (let poll = 0; allocation.state === "allocating"; poll++) {
      if (poll > 0) await this.client.session.clock.sleep(backoff(poll - 3, 1000), signal);
      allocation = await this.client.allocations.get(allocation.uuid, { signal });
    }
    return allocation;
  }

  /** Waits while a node that would do is on its way to available. False when there is none. */
  async #awaitCandidate(
    { resource_class, candidate_nodes, traits }: Allocation,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { nodes, session } = this.client;
    const query = { resource_class: resource_class ?? undefined, associated: false, maintenance: false };
    const coming = (node: Node) =>
      isIn(node, "deleting", "cleaning", "clean wait") && node.target_provision_state !== "manageable";
    for (let poll = 0; ; poll++) {
      const pool = (await nodes.list(query, { signal })).filter(
        (node) =>
          (candidate_nodes.length === 0 || candidate_nodes.includes(node.uuid)) &&
          traits.every((trait) => node.traits.includes(trait)),
      );
      if (poll > 0 && pool.some((node) => isIn(node, "available"))) return true;
      if (!pool.some(coming)) return false;
      await session.clock.sleep(backoff(poll, 5000), signal);
    }
  }

  async #restore(allocation: Allocation, node: Node, signal?: AbortSignal): Promise<void> {
    const { uuid, name, traits, owner, extra } = allocation;
    const { resource_class } = node;
    const fields = { uuid, name, resource_class, traits, owner, extra, candidate_nodes: [node.uuid] };
    // Only a backfill can have made an allocation without a class, and only another backfill can bring it back.
    if (!resource_class) return;
    const made = await this.client.allocations.create(withoutBlanks<JsonObject[string]>(fields), { signal });
    const { state, last_error } = await this.#settled(made, signal);
    if (state === "active") return;
    await this.client.allocations.delete(uuid, { signal });
    throw new AllocationError(
      `Node ${nodeLabel(node)} was undeployed, but its allocation ${name ?? uuid} could not be put back: ${last_error}\n` +
        "Another client may have taken the node. The next run makes a new allocation.",
    );
  }
}

/** How an allocation and its node fall short of a request, if they do. It completes "It ...". */
function misfitOf(request: AllocationRequest, allocation: Allocation, node: Node): string | undefined {
  const holds = `holds node ${nodeLabel(node)}`;
  const named = request.node ? [request.node] : (request.candidate_nodes ?? []);
  if (named.length > 0 && !named.some((ident) => ident.toLowerCase() === node.uuid || ident === node.name)) {
    return `${holds}, which the request does not name`;
  }
  if (request.resource_class && request.resource_class !== node.resource_class) {
    return `${holds}, which is not of the class "${request.resource_class}"`;
  }
  const lacking = request.traits?.find((trait) => !node.traits.includes(trait));
  if (lacking) return `${holds}, which lacks the trait ${lacking}`;
  return request.owner && request.owner !== allocation.owner ? "has another owner" : undefined;
}
