import type * as z from "zod";
import { backoff, sleepToBeat } from "../../../clock";
import { type Allocation, currentStep, factsOf, isIn, isSettled, type Node, nodeReply } from "../../model";
import { orUnlisted, Reader } from "./reader";

/** What tells how far Ironic has got. It masks the lock from a project's users unless it is asked for the owners too. */
const statusRowSchema = nodeReply.pick({
  uuid: true,
  owner: true,
  lessee: true,
  provision_state: true,
  target_power_state: true,
  reservation: true,
  clean_step: true,
  deploy_step: true,
  service_step: true,
});
type StatusRow = z.infer<typeof statusRowSchema>;

/** So many waiters may each poll for themselves. */
const FEW = 3;
/** In a batch, a waiter polls for itself only while its pauses are shorter than this, in milliseconds. */
const EAGER = 150;
/** A round of lists takes this long for each of its requests, which makes 2.5 a second at most. */
const PER_REQUEST = 400;
const SHORTEST_ROUND = 800;
/** Ironic lists so many nodes on a page. */
const PAGE = 1000;
/** More than a few allocations are polled together, once in so many milliseconds. */
const ALLOCATION_ROUND = 1000;

/** What a waiter wants to hear about. Locks come and go with every heartbeat, and are not news. */
function news(node: StatusRow): string {
  const abortable = isIn(node, "clean wait", "inspect wait", "wait call-back");
  return JSON.stringify([node.provision_state, isSettled(node), currentStep(node), abortable && !node.reservation]);
}

/** Polls Ironic for everyone who waits on a node or an allocation: with a request each while they are few, and else with lists. */
export class Watcher {
  readonly #waiters = new Set<{ state: string }>();

  /** What the lists have answered. A waiter that comes back with one of these is in the midst of slow work. */
  readonly #listed = new WeakSet<Node>();
  #allocations = 0;
  #listsWork = true;

  constructor(private readonly reader: Reader) {}

  /** The node, once it differs from `seen` in a way that matters. Null when it is gone. */
  async changed(seen: Node, signal: AbortSignal): Promise<Node | null> {
    const { nodes, session } = this.reader.client;
    const waiter = { state: seen.provision_state };
    this.#waiters.add(waiter);
    try {
      // Most waits are for a lock, or for a step that ends at once. The others take minutes.
      for (let pause = 40; ; pause = Math.min(pause * 1.4, 1000)) {
        if (this.#shouldJoin(seen, pause)) {
          const row = await this.#nextRow(seen, signal);
          if (row && news(row) === news(seen)) continue;
          if (row) {
            const node = { ...seen, ...row };
            this.#listed.add(node);
            return node;
          }
        } else await session.clock.sleep(pause, signal);
        const node = await nodes.find(seen.uuid, { signal });
        if (!node || news(node) !== news(seen)) return node ?? null;
      }
    } finally {
      this.#waiters.delete(waiter);
    }
  }

  /** The allocation, once it is active or has failed. */
  async settled(allocation: Allocation, signal?: AbortSignal): Promise<Allocation> {
    const { clock } = this.reader.client.session;
    this.#allocations++;
    try {
      for (let poll = 0; allocation.state === "allocating"; poll++) {
        if (this.#allocations > FEW) await sleepToBeat(clock, ALLOCATION_ROUND, signal);
        else await clock.sleep(backoff(poll - 2, ALLOCATION_ROUND), signal);
        allocation = await this.reader.newAllocation(allocation.uuid, signal);
      }
      return allocation;
    } finally {
      this.#allocations--;
    }
  }

  /** The same, and one that has failed is not left behind. */
  async settledOrRemoved(allocation: Allocation, signal: AbortSignal): Promise<Allocation> {
    const settled = await this.settled(allocation, signal);
    if (settled.state !== "active") await this.reader.client.allocations.delete(settled.uuid, { signal });
    return settled;
  }

  #shouldJoin(seen: Node, pause: number): boolean {
    // The list of a stable state may be the whole fleet.
    if (!this.#listsWork || factsOf(seen)?.motion !== "busy") return false;
    if (this.#listed.has(seen)) return true;
    if (this.#waiters.size <= FEW) return false;
    // A state in which many wait is a slow one, or Ironic is behind. More requests help with neither.
    const alike = [...this.#waiters].filter(({ state }) => state === seen.provision_state);
    return pause > EAGER || alike.length > FEW;
  }

  /** The node in the next round's list of its state. Undefined if it has left that, or if lists cannot tell. */
  async #nextRow({ uuid, provision_state }: Node, signal: AbortSignal): Promise<StatusRow | undefined> {
    const states = new Set([...this.#waiters].map(({ state }) => state));
    const round = Math.max(SHORTEST_ROUND, (states.size + Math.floor(this.#waiters.size / PAGE)) * PER_REQUEST);
    const maxAge = await sleepToBeat(this.reader.client.session.clock, round, signal);
    if (!this.#listsWork) return undefined;
    const rows = await orUnlisted(this.reader.nodes(statusRowSchema, { provision_state }, { signal, maxAge }), signal);
    this.#listsWork = rows !== undefined;
    return rows?.find((row) => row.uuid === uuid);
  }
}
