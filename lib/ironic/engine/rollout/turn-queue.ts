import { randomUUID } from "node:crypto";
import { Mutex } from "../../../mutex";
import { fingerprint, groupOf, isIn, MEMBER, type Node, NodeError, type Ticket, TICKET } from "../../model";
import {
  conditionOf,
  judgeTurn,
  limitOf,
  needsNoWait,
  refusalOfTurn,
  type Standing,
  ticketOf,
  type TurnRequest,
  type TurnVerdict,
} from "../../planner";
import type { Site } from "../site";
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

/** The calls of one process that want a turn in one group. */
export class TurnQueue {
  readonly watch: GroupWatch;
  /** They ask one at a time, and so never have to give way to each other. */
  readonly #asking = new Mutex();
  readonly #waiting = new Set<string>();
  /** Those among them that wait for a repair. Two members that are down may each wait for the other's. */
  readonly #stuckNodes = new Set<string>();
  /** By the members that are in the way. */
  readonly #stuckSince = new Map<string, number>();
  #nextRefusal = -Infinity;
  #leaseSeconds = LEASE_SECONDS;

  constructor(
    private readonly site: Site,
    group: string | undefined,
  ) {
    this.watch = new GroupWatch(site, group, (uuid) => site.turns.attended.has(uuid) && !this.#waiting.has(uuid));
  }

  get #now(): number {
    return this.site.clock.now();
  }

  /** Waits for a turn. Throws when none can come, or when the same members hold it up for `seconds`. */
  async take(node: Node, request: TurnRequest, seconds: number, signal?: AbortSignal): Promise<Lease> {
    if (needsNoWait(node, request)) {
      const mending = ticketOf(node) !== undefined || !request.harmless;
      return this.#begin(node, this.#newLease(request), mending, signal);
    }
    this.#waiting.add(node.uuid);
    try {
      return await this.#queue(node, request, seconds, signal);
    } finally {
      this.#waiting.delete(node.uuid);
      this.#stuckNodes.delete(node.uuid);
    }
  }

  /** Gives a turn a new ticket, so that others see its run to be alive. No more work may start under that. */
  renew(node: Node, { ticket }: Lease, signal?: AbortSignal): Promise<Lease> {
    const renewed = { ticket: { ...ticket, id: randomUUID() }, usableUntil: -Infinity };
    return this.#begin(node, renewed, ticket.mending === true, signal);
  }

  /** Puts this ticket on the node, or none. */
  async write(uuid: string, ticket: Ticket | undefined, signal?: AbortSignal): Promise<Node> {
    const node = await this.site.client.nodes.patch(uuid, [TICKET.op(ticket)], { signal });
    this.watch.outdate();
    // The reply shows the lock that the patch itself took.
    return { ...node, reservation: null };
  }

  async #queue(node: Node, request: TurnRequest, seconds: number, signal?: AbortSignal): Promise<Lease> {
    let heldUp = { by: "", since: this.#now };
    for (;;) {
      const standings = await this.watch.recent(signal);
      const { verdict } = this.#judge(node, standings, request);
      if (verdict.kind === "go") {
        const lease = await this.#asking.run(() => this.#ask(node, request, signal), signal);
        if (lease) return lease;
      } else {
        const by = keyOf(verdict.blockers);
        if (by !== heldUp.by) heldUp = { by, since: this.#now };
        const limit = limitOf([node, ...standings.map(({ peer }) => peer)]);
        const refusal = (waited?: number) => refusalOfTurn(request.work, verdict.blockers, limit, waited);
        const givesUp = request.atOnce
          ? verdict.kind !== "insist"
          : verdict.kind === "stuck" && this.#givesUp(verdict.blockers);
        if (givesUp) throw new NodeError(node, refusal());
        if (this.#now - heldUp.since >= seconds * 1000)
          throw new NodeError(node, { ...refusal(seconds), code: "timeout" });
      }
      await this.site.clock.sleep(POLL, signal);
    }
  }

  /** Announces the node, reads the group, and then takes the turn or withdraws. */
  async #ask(node: Node, request: TurnRequest, signal?: AbortSignal): Promise<Lease | undefined> {
    // Those that asked first may have taken the last turn.
    if (this.#judge(node, await this.watch.recent(signal), request).verdict.kind !== "go") return undefined;
    const lease = this.#newLease(request);
    await this.write(node.uuid, lease.ticket, signal);
    let { own, verdict } = this.#judge(node, await this.watch.read(signal), request);
    while (verdict.kind === "insist" && this.#now < lease.usableUntil) {
      await this.site.clock.sleep(POLL, signal);
      ({ own, verdict } = this.#judge(node, await this.watch.read(signal), request));
    }
    if (verdict.kind === "go") {
      const taken = await this.#begin(node, lease, own.condition === "failed", signal);
      if (this.#now < lease.usableUntil) return taken;
      this.#leaseSeconds *= 2;
    }
    await this.write(node.uuid, failureOn(node), signal);
    return undefined;
  }

  #newLease({ work, image }: TurnRequest): Lease {
    const lease_seconds = this.#leaseSeconds;
    const ticket: Ticket = {
      phase: "asking",
      id: randomUUID(),
      work,
      lease_seconds,
      image: image && fingerprint(image),
    };
    return { ticket, usableUntil: this.#now + lease_seconds * 1000 * USABLE_PART };
  }

  async #begin(node: Node, lease: Lease, mending: boolean, signal?: AbortSignal): Promise<Lease> {
    const ticket: Ticket = { ...lease.ticket, phase: "taken", mending: mending || undefined };
    this.watch.seenAtWork.add(ticket.id);
    await this.write(node.uuid, ticket, signal);
    return { ...lease, ticket };
  }

  #judge(node: Node, standings: Standing[], request: TurnRequest): { own: Standing; verdict: TurnVerdict } {
    const own = ownStanding(node, standings);
    const others = standings.filter(({ peer }) => peer.uuid !== node.uuid);
    const verdict = judgeTurn(own, others, request);
    this.#stuckNodes[verdict.kind === "stuck" ? "add" : "delete"](node.uuid);
    if (own.condition === "up" && verdict.kind !== "stuck") this.#stuckSince.clear();
    return { own, verdict };
  }

  /** A call that waits holds one of the CLI's few places, and the call that would mend the blocker may need it. */
  #givesUp(blockers: Standing[]): boolean {
    const { turns, allocations } = this.site;
    const unattended = blockers.filter(({ peer }) => !turns.attended.has(peer.uuid) || this.#stuckNodes.has(peer.uuid));
    if (unattended.some(({ condition, seenAtWork }) => condition === "failed" && seenAtWork)) return true;
    const on = keyOf(blockers);
    // The call that mends a member may be waiting for its allocation.
    const mayBeMended = unattended.length < blockers.length || allocations.isBusy;
    const since = (mayBeMended ? undefined : this.#stuckSince.get(on)) ?? this.#now;
    this.#stuckSince.set(on, since);
    if (this.#now - since < GRACE || this.#now < this.#nextRefusal) return false;
    this.#nextRefusal = this.#now + BETWEEN_REFUSALS;
    return true;
  }
}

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
  const answers = MEMBER.read(node)?.probe && isIn(node, "active") ? !answer : undefined;
  const condition = conditionOf(node, { answers, ticketAge: Infinity, stateAge: Infinity });
  // Outside a group a machine is never taken for down, since nothing says that it should be up.
  return { peer: node, condition: condition === "down" && groupOf(node) === undefined ? "up" : condition, answer };
}
