import { randomUUID } from "node:crypto";
import { asJson } from "../../../json";
import { Mutex } from "../../../mutex";
import type { IronicClient } from "../../api";
import {
  groupOf,
  isIn,
  type Node,
  NodeError,
  NodeTimeoutError,
  readMember,
  RECORD_VERSION,
  type Ticket,
  TURN_PATH,
  type TurnWork,
} from "../../model";
import {
  conditionOf,
  judgeTurn,
  needsNoWait,
  refusalOfTurn,
  type Standing,
  ticketOf,
  type TurnRequest,
  type TurnVerdict,
} from "../../planner";
import { GroupWatch } from "./group-watch";

export const POLL = 250;
const LEASE_SECONDS = 20;
/** The part of a lease in which its holder may act. The rest is for its request to arrive. */
const USABLE_PART = 0.75;
/** How long the call that mends a member may take to arrive, in milliseconds. Terraform starts its calls in any order. */
export const GRACE = 10_000;
/** Calls that are stuck give up this far apart, because the first one's place may go to the call that mends. */
const BETWEEN_REFUSALS = 500;

/** A ticket that this process has written, and until when it may start work under it. */
export interface Lease {
  ticket: Ticket;
  usableUntil: number;
}

/** What the queue needs to know of its process. */
export interface Caller {
  id: string | undefined;
  isAttending(uuid: string): boolean;
}

/** The calls of one process that want a turn in one group. */
export class TurnQueue {
  readonly watch: GroupWatch;
  /** They ask one at a time, and so never have to give way to each other. */
  readonly #asking = new Mutex();
  readonly #waiting = new Set<string>();
  /** The IDs of the failed tickets that no longer stop this process. */
  readonly #excused = new Set<string>();
  #stuck: { on: string; since: number } | undefined;
  #nextRefusal = -Infinity;
  #leaseSeconds = LEASE_SECONDS;

  constructor(
    private readonly client: IronicClient,
    group: string | undefined,
    private readonly caller: Caller,
  ) {
    this.watch = new GroupWatch(client, group, (uuid) => caller.isAttending(uuid) && !this.#waiting.has(uuid));
  }

  get #now(): number {
    return this.client.session.clock.now();
  }

  /**
   * Waits for a turn. Throws when none can come, or when the same members hold it up for `seconds`.
   * `held` is the turn that the same change has taken already.
   */
  async take(node: Node, request: TurnRequest, seconds: number, held?: Lease, signal?: AbortSignal): Promise<Lease> {
    if (needsNoWait(node, request)) {
      // A reinstall asks again once it has undeployed its node. That is no repair, for which the others would wait.
      const mending = held ? held.ticket.mending === true : ticketOf(node) !== undefined || !request.harmless;
      return this.#begin(node, this.#newLease(request.work), mending, signal);
    }
    this.#waiting.add(node.uuid);
    try {
      return await this.#queue(node, request.work, seconds, signal);
    } finally {
      this.#waiting.delete(node.uuid);
    }
  }

  /** Puts this ticket on the node, or none. */
  async write(uuid: string, ticket: Ticket | undefined, signal?: AbortSignal): Promise<Node> {
    const op = ticket
      ? ({ op: "add", path: TURN_PATH, value: asJson(ticket) } as const)
      : ({ op: "remove", path: TURN_PATH } as const);
    const node = await this.client.nodes.patch(uuid, [op], { signal });
    this.watch.outdate();
    // The reply shows the lock that the patch itself took.
    return { ...node, reservation: null };
  }

  async #queue(node: Node, work: TurnWork, seconds: number, signal?: AbortSignal): Promise<Lease> {
    let heldUp = { by: "", since: this.#now };
    for (;;) {
      const { verdict } = this.#judge(node, await this.watch.recent(signal));
      if (verdict.kind === "go") {
        const lease = await this.#ask(node, work, signal);
        if (lease) return lease;
      } else {
        const by = keyOf(verdict.blockers);
        if (by !== heldUp.by) heldUp = { by, since: this.#now };
        const refusal = (waited?: number) => refusalOfTurn(work, verdict.blockers, limitOf(node), waited);
        if (verdict.kind === "stuck" && this.#givesUp(verdict.blockers)) throw new NodeError(node, refusal());
        if (this.#now - heldUp.since >= seconds * 1000) throw new NodeTimeoutError(node, refusal(seconds));
      }
      await this.client.session.clock.sleep(POLL, signal);
    }
  }

  /** Announces the node, reads the group, and then takes the turn or withdraws. */
  async #ask(node: Node, work: TurnWork, signal?: AbortSignal): Promise<Lease | undefined> {
    const release = await this.#asking.lock(signal);
    try {
      // Those that asked first may have taken the last turn.
      if (this.#judge(node, await this.watch.recent(signal)).verdict.kind !== "go") return undefined;
      const lease = this.#newLease(work);
      await this.write(node.uuid, lease.ticket, signal);
      let { own, verdict } = this.#judge(node, await this.watch.read(signal));
      while (verdict.kind === "insist" && this.#now < lease.usableUntil) {
        await this.client.session.clock.sleep(POLL, signal);
        ({ own, verdict } = this.#judge(node, await this.watch.read(signal)));
      }
      if (verdict.kind === "go") {
        const taken = await this.#begin(node, lease, own.condition === "failed", signal);
        if (this.#now < lease.usableUntil) return taken;
        this.#leaseSeconds *= 2;
      }
      await this.write(node.uuid, failureOn(node), signal);
      return undefined;
    } finally {
      release();
    }
  }

  #newLease(work: TurnWork): Lease {
    const lease_seconds = this.#leaseSeconds;
    const ticket: Ticket = {
      version: RECORD_VERSION,
      phase: "asking",
      id: randomUUID(),
      work,
      lease_seconds,
      caller: this.caller.id,
    };
    return { ticket, usableUntil: this.#now + lease_seconds * 1000 * USABLE_PART };
  }

  async #begin(node: Node, lease: Lease, mending: boolean, signal?: AbortSignal): Promise<Lease> {
    const ticket: Ticket = { ...lease.ticket, phase: "taken", mending: mending || undefined };
    this.watch.witnessed.add(ticket.id);
    await this.write(node.uuid, ticket, signal);
    return { ...lease, ticket };
  }

  #judge(node: Node, standings: Standing[]): { own: Standing; verdict: TurnVerdict } {
    const others = standings.filter(({ peer }) => peer.uuid !== node.uuid);
    const excused = others.filter(({ peer }) => this.#excused.has(ticketOf(peer)?.id ?? ""));
    const own = ownStanding(node, standings);
    const verdict = judgeTurn(own, others, limitOf(node), excused);
    if (own.condition === "up" && verdict.kind !== "stuck") this.#stuck = undefined;
    return { own, verdict };
  }

  /** A call that waits holds one of the CLI's few places, and the call that would mend the blocker may need it. */
  #givesUp(blockers: Standing[]): boolean {
    const attended = ({ peer }: Standing) => this.caller.isAttending(peer.uuid);
    const tickets = blockers.filter((blocker) => !attended(blocker)).map(({ peer }) => ticketOf(peer));
    if (tickets.some((ticket) => ticket?.phase === "failed" && this.watch.witnessed.has(ticket.id))) return true;
    if (blockers.some(attended)) return false;

    const on = keyOf(blockers);
    if (this.#stuck?.on !== on) this.#stuck = { on, since: this.#now };
    if (this.#now - this.#stuck.since < GRACE || this.#excuse(tickets) || this.#now < this.#nextRefusal) return false;
    this.#nextRefusal = this.#now + BETWEEN_REFUSALS;
    return true;
  }

  /**
   * When an earlier run of this caller left the failure, its repair is probably queued behind the calls that wait.
   * Those then go on, as far as the group can spare them beside it.
   */
  #excuse(tickets: (Ticket | undefined)[]): boolean {
    const isOwn = (ticket: Ticket | undefined): ticket is Ticket =>
      ticket?.caller !== undefined && ticket.caller === this.caller.id;
    if (this.#waiting.size < 2 || !tickets.every(isOwn) || tickets.every(({ id }) => this.#excused.has(id)))
      return false;
    for (const { id } of tickets) this.#excused.add(id);
    return true;
  }
}

const limitOf = (node: Node) => readMember(node)?.rollout?.max_unavailable ?? 1;

/** Changes whenever other members, or other turns of theirs, are in the way. */
const keyOf = (blockers: Standing[]) => blockers.map(({ peer }) => peer.uuid + (ticketOf(peer)?.id ?? "")).join();

/** A failure stays on record until its member has been mended. */
export function failureOn(node: Node): Ticket | undefined {
  const ticket = ticketOf(node);
  return ticket?.phase === "failed" ? ticket : undefined;
}

/** The node as it was before it asked, with what its probe answers now. A ticket on it is a dead run's. */
function ownStanding(node: Node, standings: Standing[]): Standing {
  const { answer } = standings.find(({ peer }) => peer.uuid === node.uuid) ?? {};
  const answers = readMember(node)?.probe && isIn(node, "active") ? !answer : undefined;
  const condition = conditionOf(node, { answers, ticketAge: Infinity, stateAge: Infinity, attended: false });
  // Outside a group a machine is never taken for down, since nothing says that it should be up.
  return { peer: node, condition: condition === "down" && groupOf(node) === undefined ? "up" : condition };
}
