import { Mutex } from "../../../mutex";
import type { IronicClient } from "../../api";
import { nodeReply, readMember } from "../../model";
import { conditionOf, isPeer, isUpInIronic, type Peer, PEER_FIELDS, type Standing, ticketOf } from "../../planner";

const peerReply = nodeReply.pick(PEER_FIELDS);

/** How long one reading serves all who wait, in milliseconds. On a large site it is as long as the reading took. */
const SHARED_FOR = 800;

/** When a value was first seen, as long as it stays the same. */
class FirstSeen {
  readonly #seen = new Map<string, { value: string; at: number }>();

  at(uuid: string, value: string, now: number): number {
    if (this.#seen.get(uuid)?.value !== value) this.#seen.set(uuid, { value, at: now });
    return this.#seen.get(uuid)?.at ?? now;
  }
}

/** Reads one group for all the calls of a process. It goes by its own clock alone, since others' may differ. */
export class GroupWatch {
  /** The tickets that were seen at work. If one of them fails, that happens during this run. */
  readonly seenAtWork = new Set<string>();
  readonly #mutex = new Mutex();
  readonly #tickets = new FirstSeen();
  readonly #states = new FirstSeen();
  #latest: { standings: Standing[]; until: number } | undefined;

  constructor(
    private readonly client: IronicClient,
    private readonly group: string | undefined,
    private readonly isAttended: (uuid: string) => boolean,
  ) {}

  /** A recent reading, which is good enough to wait on. */
  recent(signal?: AbortSignal): Promise<Standing[]> {
    const latestOrNew = async () => {
      const latest = this.#latest;
      return latest && this.client.session.clock.now() < latest.until ? latest.standings : this.read(signal);
    };
    return this.#mutex.run(latestOrNew, signal);
  }

  /** This process has changed a ticket. */
  outdate(): void {
    this.#latest = undefined;
  }

  async read(signal?: AbortSignal): Promise<Standing[]> {
    const { clock } = this.client.session;
    const began = clock.now();
    const peers = (await this.client.nodes.select(peerReply, {}, { signal })).filter((peer) =>
      isPeer(peer, this.group),
    );
    const listed = clock.now();
    const standings = await Promise.all(peers.map((peer) => this.#standingOf(peer, began, listed, signal)));
    this.#latest = { standings, until: clock.now() + Math.max(SHARED_FOR, listed - began) };
    return standings;
  }

  /** An age runs from the end of the list that first showed a value to the start of this one, so it is never too great. */
  async #standingOf(peer: Peer, began: number, listed: number, signal?: AbortSignal): Promise<Standing> {
    const { uuid, provision_state, power_state } = peer;
    const ticket = ticketOf(peer);
    const ageOf = (seen: FirstSeen, value: string) => Math.max(0, began - seen.at(uuid, value, listed)) / 1000;
    const evidence = {
      ticketAge: ageOf(this.#tickets, ticket?.id ?? ""),
      stateAge: ageOf(this.#states, [ticket?.id, provision_state, power_state].join()),
      attended: this.isAttended(uuid),
      seenAtWork: ticket !== undefined && this.seenAtWork.has(ticket.id),
    };

    // A system that is starting may let each try run into its time limit, so it is not asked while that decides nothing.
    const worksAnyway = conditionOf(peer, { ...evidence, answers: true }) === "working";
    const probe = isUpInIronic(peer) && !worksAnyway ? readMember(peer)?.probe : undefined;
    const answer = probe && (await this.client.findProbeProblem(probe, signal))?.text;
    const condition = conditionOf(peer, { ...evidence, answers: probe && !answer });
    if (ticket && condition === "working") this.seenAtWork.add(ticket.id);
    return { peer, condition, answer, seenAtWork: evidence.seenAtWork };
  }
}
