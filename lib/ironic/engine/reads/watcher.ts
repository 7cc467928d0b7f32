import type * as z from "zod";
import { fieldsAt, type IronicClient, isTransient } from "../../api";
import { currentStep, factsOf, isIn, isSettled, type Node, nodeReply } from "../../model";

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

/** What a waiter wants to hear about. Locks come and go with every heartbeat, and are not news. */
function news(node: StatusRow): string {
  const abortable = isIn(node, "clean wait", "inspect wait", "wait call-back");
  return JSON.stringify([node.provision_state, isSettled(node), currentStep(node), abortable && !node.reservation]);
}

interface Member {
  seen: Node;
  /** Ends the membership: with the node's progress, or with nothing when the lists cannot tell. */
  resolve(row: StatusRow | undefined): void;
  reject(error: unknown): void;
}

/** Polls Ironic for everyone who waits on a node: with a request each while they are few, and else with lists. */
export class Watcher {
  readonly #waiters = new Set<{ state: string }>();
  /** The waiters that the lists serve. */
  readonly #members = new Set<Member>();
  /** What the lists have answered. A waiter that comes back with one of these is in the midst of slow work. */
  readonly #listed = new WeakSet<Node>();
  #rounds: AbortController | undefined;
  #nextRound = -Infinity;
  #listsWork = true;

  constructor(private readonly client: IronicClient) {}

  /** The node, once it differs from `seen` in a way that matters. Null when it is gone. */
  async changed(seen: Node, signal: AbortSignal): Promise<Node | null> {
    const waiter = { state: seen.provision_state };
    this.#waiters.add(waiter);
    try {
      // Most waits are for a lock, or for a step that ends at once. The others take minutes.
      for (let pause = 40; ; pause = Math.min(pause * 1.4, 1000)) {
        if (this.#shouldJoin(seen, pause)) {
          const row = await this.#join(seen, signal);
          if (row) {
            const node = { ...seen, ...row };
            this.#listed.add(node);
            return node;
          }
        } else await this.client.session.clock.sleep(pause, signal);
        const node = await this.client.nodes.find(seen.uuid, { signal });
        if (!node || news(node) !== news(seen)) return node ?? null;
      }
    } finally {
      this.#waiters.delete(waiter);
    }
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

  #join(seen: Node, signal: AbortSignal): Promise<StatusRow | undefined> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leaving =
        <T>(settle: (value: T) => void) =>
        (value: T) => {
          signal.removeEventListener("abort", abort);
          this.#members.delete(member);
          if (this.#members.size === 0) this.#stop();
          settle(value);
        };
      const member: Member = { seen, resolve: leaving(resolve), reject: leaving(reject) };
      const abort = () => member.reject(signal.reason);
      signal.addEventListener("abort", abort);
      this.#members.add(member);
      if (!this.#rounds) void this.#poll((this.#rounds = new AbortController()).signal);
    });
  }

  #stop(): void {
    this.#rounds?.abort();
    this.#rounds = undefined;
  }

  async #poll(signal: AbortSignal): Promise<void> {
    const { clock } = this.client.session;
    try {
      while (!signal.aborted) {
        await clock.sleep(Math.max(0, this.#nextRound - clock.now()), signal);
        await this.#round(signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      // An outage has had all the patience that it gets. Anything else, such as a policy, may spare single reads.
      this.#listsWork = isTransient(error);
      for (const member of [...this.#members]) {
        if (this.#listsWork) member.reject(error);
        else member.resolve(undefined);
      }
    }
  }

  async #round(signal: AbortSignal): Promise<void> {
    const { nodes, session } = this.client;
    // Whoever joins later has seen its node later than these lists have.
    const members = [...this.#members];
    const states = new Set(members.map(({ seen }) => seen.provision_state));
    const fields = fieldsAt(await session.require([], signal), Object.keys(statusRowSchema.shape));
    const began = session.clock.now();
    const rows = new Map<string, StatusRow>();
    let requests = 0;
    const list = async (provision_state: string) => {
      for await (const page of nodes.pages({ provision_state, fields }, statusRowSchema, { signal })) {
        requests++;
        for (const row of page) rows.set(row.uuid, row);
      }
    };
    await Promise.all([...states].map(list));
    this.#nextRound = began + Math.max(SHORTEST_ROUND, requests * PER_REQUEST);

    for (const member of members.filter((member) => this.#members.has(member))) {
      const row = rows.get(member.seen.uuid);
      if (!row || news(row) !== news(member.seen)) member.resolve(row);
    }
  }
}
