import { Mutex } from "../../../mutex";
import { MEMBER, nodeReply } from "../../model";
import { conditionOf, isPeer, isUpInIronic, type Peer, PEER_FIELDS, type Standing, ticketOf } from "../../planner";
import type { Site } from "../site";

const peerReply = nodeReply.pick(PEER_FIELDS);

/** How long one reading serves all who wait, in milliseconds. On a large site it is as long as the reading took. */
const SHARED_FOR = 800;

/** Reads one group for all the calls of a process.  */
export class GroupWatch {
  /** The tickets that were seen at work. If one of them fails, that happens during this run. */
  readonly seenAtWork = new Set<string>();
  readonly #mutex = new Mutex();

  #latest: { standings: Standing[]; until: number } | undefined;

  constructor(
    private readonly site: Site,
    private readonly group: string | undefined,
    private readonly isAttended: (uuid: string) => boolean,
  ) {}

  /** A recent reading, which is good enough to wait on. */
  recent(signal?: AbortSignal): Promise<Standing[]> {
    const latestOrNew = async () => {
      const latest = this.#latest;
      return latest && this.site.clock.now() < latest.until ? latest.standings : this.read(signal);
    };
    return this.#mutex.run(latestOrNew, signal);
  }

  /** This process has changed a ticket. */
  outdate(): void {
    this.#latest = undefined;
  }

  async read(signal?: AbortSignal): Promise<Standing[]> {
    const { clock, reader } = this.site;
    const began = clock.now();
    const all = await reader.nodes(peerReply, {}, { signal, maxAge: 0 });
    const peers = all.filter((peer) => isPeer(peer, this.group));
    const listed = clock.now();
    const standings = await Promise.all(peers.map((peer) => this.#standingOf(peer, began, signal)));
    this.#latest = { standings, until: clock.now() + Math.max(SHARED_FOR, listed - began) };
    return standings;
  }

  async #standingOf(peer: Peer, began: number, signal?: AbortSignal): Promise<Standing> {
    const { uuid, provision_state, power_state } = peer;
    const ticket = ticketOf(peer);

    const evidence = {
      ticketAge: this.site.runs.stillFor(`ticket of ${uuid}`, ticket?.id ?? "", began),
      stateAge: this.site.runs.stillFor(`state of ${uuid}`, [ticket?.id, provision_state, power_state].join(), began),
      attended: this.isAttended(uuid),
      seenAtWork: ticket !== undefined && this.seenAtWork.has(ticket.id),
    };

    // A system that is starting may let each try run into its time limit, so it is not asked while that decides nothing.
    const worksAnyway = conditionOf(peer, { ...evidence, answers: true }) === "working";
    const probe = isUpInIronic(peer) && !worksAnyway ? MEMBER.read(peer)?.probe : undefined;
    const answer = probe && (await this.site.client.findProbeProblem(probe, signal))?.text;
    const condition = conditionOf(peer, { ...evidence, answers: probe && !answer });
    if (ticket && condition === "working") this.seenAtWork.add(ticket.id);
    return { peer, condition, answer, seenAtWork: evidence.seenAtWork };
  }
}
