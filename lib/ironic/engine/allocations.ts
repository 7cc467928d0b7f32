import { randomUUID } from "node:crypto";
import * as z from "zod";
import { backoff, deadline } from "../../clock";
import { type JsonObject, withoutBlanks } from "../../json";
import { SingleFlight } from "../../single-flight";
import { type IronicClient, isApiError } from "../api";
import {
  type Allocation,
  fingerprint,
  IronicError,
  isDeployed,
  isHalfDeployed,
  isIn,
  mapOps,
  NameTakenError,
  type Node,
  nodeLabel,
  readRecord,
  RECORD_KEY,
  RECORD_VERSION,
} from "../model";
import { DEFAULT_TIMEOUT, type RunOptions } from "./options";
import type { PartChanges } from "./parts";

/** A reservation to make, under the API's own names. */
export interface AllocationRequest {
  name?: string | null;
  resource_class?: string | null;
  traits?: readonly string[] | null;
  candidate_nodes?: readonly string[] | null;
  owner?: string | null;
  extra?: JsonObject | null;
  /** Reserves this deployed node, instead of picking an available one. */
  node?: string | null;
}

/** Runs once a node is reserved, while a crash would still leave the allocation to be resumed. */
export type BeforeFinish = (allocation: Allocation) => Promise<void>;

const claimSchema = z.object({ phase: z.enum(["creating", "ready"]), fingerprint: z.string() });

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
  /** Those that this process has made or resumed, so that two equal requests never share one. */
  readonly #taken = new Set<string>();
  /** Allocations that an undeploy has deleted, and that are about to be put back. */
  readonly #returning = new Map<Promise<unknown>, Allocation>();
  /** What earlier runs left. Without a name, only its claim can tell whose an allocation is. */
  readonly #unnamed = new SingleFlight(async (signal) =>
    (await this.client.allocations.list({}, { signal })).filter(({ name }) => !name),
  );

  constructor(
    private readonly client: IronicClient,
    private readonly parts: PartChanges,
  ) {}

  /** Reserves a node, or resumes the reservation that an interrupted run began. */
  allocate(request: AllocationRequest, options: RunOptions = {}, beforeFinish?: BeforeFinish): Promise<Allocation> {
    return this.#inTime(options, (signal) => this.#allocate(request, signal, beforeFinish));
  }

  /** Changes an allocation's name and `extra`. With `node`, first puts it back on that deployed node if it is gone. */
  update(uuid: string, request: AllocationRequest, previous: AllocationRequest, options: RunOptions) {
    return this.#inTime(options, async (signal) => {
      const gone = request.node && !(await this.client.allocations.find(uuid, { signal }));
      return gone ? this.#backfill(uuid, request, signal) : this.#relabel(uuid, request, previous, signal);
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

  async #inTime<T>(options: RunOptions, change: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT;
    const limit = deadline(this.client.session.clock, seconds, options.signal);
    try {
      return await change(limit.signal);
    } catch (error) {
      if (!limit.expired()) throw error;
      throw new IronicError(`The allocation was not ready within ${seconds} s. Try again, or raise the timeout.`);
    } finally {
      limit.cancel();
    }
  }

  async #allocate(request: AllocationRequest, signal: AbortSignal, beforeFinish?: BeforeFinish): Promise<Allocation> {
    const wish = withoutBlanks<unknown>({ ...request, extra: null });
    const claim = { version: RECORD_VERSION, phase: "creating", fingerprint: fingerprint(wish) };
    const body = { ...(wish as JsonObject), extra: { ...withoutBlanks(request.extra ?? {}), [RECORD_KEY]: claim } };
    const rivals = [...this.#returning].filter(([, { resource_class }]) => resource_class === request.resource_class);
    await Promise.allSettled(rivals.map(([returned]) => returned));

    for (;;) {
      const { allocation, resumed } = await this.#begin(body, claim.fingerprint, signal);
      const settled = await this.#settled(allocation, signal);
      if (settled.state === "active") {
        await beforeFinish?.(settled);
        const wanted = { ...body.extra, [RECORD_KEY]: { ...claim, phase: "ready" } };
        return this.client.allocations.patch(settled.uuid, mapOps("extra", { actual: settled.extra, wanted }), {
          signal,
        });
      }
      await this.client.allocations.delete(settled.uuid, { signal });
      if (resumed || (await this.#awaitCandidate(settled, signal))) continue;
      throw new AllocationError(
        `${settled.last_error ?? "Ironic found no node"}\nA candidate must be available, out of maintenance, ` +
          "not reserved, of known power state, and have the resource class and traits.",
        request.name ? [] : await this.#alike(claim.fingerprint, "ready", signal),
      );
    }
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
  async #backfill(uuid: string, request: AllocationRequest, signal: AbortSignal): Promise<Allocation> {
    const { node, name, resource_class, traits, owner, extra } = request;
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

  async #begin(body: JsonObject, print: string, signal: AbortSignal) {
    const resume = (allocation: Allocation) => {
      if (readRecord(allocation.extra, claimSchema)?.fingerprint !== print) return false;
      return !this.#taken.has(allocation.uuid) && Boolean(this.#taken.add(allocation.uuid));
    };
    const earlier = body.name ? undefined : (await this.#alike(print, "creating", signal)).find(resume);
    if (earlier) return { allocation: earlier, resumed: true };

    const uuid = randomUUID();
    this.#taken.add(uuid);
    try {
      return { allocation: await this.client.allocations.create({ ...body, uuid }, { signal }), resumed: false };
    } catch (error) {
      // A backfill that is refused still leaves its record behind.
      if (body.node && isApiError(error, "invalid", "wrong-state"))
        await this.client.allocations.delete(uuid, { signal });
      if (!isApiError(error, "duplicate") || typeof body.name !== "string") throw error;
      const allocation = await this.client.allocations.get(body.name, { signal });
      if ((await this.#isUnfinished(allocation, signal)) && resume(allocation)) return { allocation, resumed: true };
      throw new NameTakenError("allocation", allocation);
    }
  }

  async #alike(print: string, phase: "creating" | "ready", signal: AbortSignal): Promise<Allocation[]> {
    return (await this.#unnamed.get(signal)).filter(({ uuid, extra }) => {
      const claim = readRecord(extra, claimSchema);
      return claim?.fingerprint === print && claim.phase === phase && !this.#taken.has(uuid);
    });
  }

  async #isUnfinished({ extra, node_uuid }: Allocation, signal: AbortSignal): Promise<boolean> {
    if (readRecord(extra, claimSchema)?.phase === "creating") return true;
    return node_uuid !== null && isHalfDeployed(await this.client.nodes.get(node_uuid, { signal }));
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
