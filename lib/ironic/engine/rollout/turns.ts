import { getOrMake } from "../../../cache";
import {
  factsOf,
  groupOf,
  isDeployed,
  isIn,
  isUnderWay,
  MEMBER,
  type Node,
  type Probe,
  TICKET,
  type Ticket,
} from "../../model";
import type { TurnRequest } from "../../planner";
import { inTime } from "../options";
import type { Site } from "../site";
import { awaitReady } from "./readiness";
import { SlowStart } from "./slow-start";
import { failureOn, type Lease, TurnQueue } from "./turn-queue";

/** Recording how a turn ended is one patch, and must not keep the caller waiting for the error. */
const RECORD_SECONDS = 10;

/** Milliseconds between the tickets of a turn that is kept alive. */
const RENEWAL = 5000;

/** Lets running machines go down only as far as their groups can spare them, and none after a failure. */
export class Turns {
  readonly #queues = new Map<string | undefined, TurnQueue>();
  /** The nodes that a call is changing now. One that has failed may be about to be mended. */
  readonly attended = new Set<string>();
  readonly slowStart: SlowStart;

  constructor(private readonly site: Site) {
    this.slowStart = new SlowStart(site);
  }

  /** Runs a change that may need a turn, and ends that turn with it. */
  async during(node: Node, signal: AbortSignal | undefined, change: (turn: Turn) => Promise<Node>): Promise<Node> {
    const turn = new Turn(this.site, node, signal);
    this.attended.add(node.uuid);
    try {
      return await turn.finish(await change(turn));
    } catch (error) {
      await turn.abandon();
      throw error;
    } finally {
      this.attended.delete(node.uuid);
    }
  }

  queueOf(node: Node): TurnQueue {
    const group = groupOf(node);
    return getOrMake(this.#queues, group, () => new TurnQueue(this.site, group));
  }
}

/** One change's turn, from before it is taken until the system is ready again. */
export class Turn {
  #asked = false;
  #lease: Lease | undefined;
  /** The system has been taken down, or waited for, so an error from here on is the member's failure. */
  #atStake = false;
  #seenReady = false;

  constructor(
    private readonly site: Site,
    /** As the change found it. */
    private readonly found: Node,

    private readonly signal: AbortSignal | undefined,
  ) {}

  async take(node: Node, request: TurnRequest, seconds: number): Promise<void> {
    if (request.work === "servicing") await this.site.client.session.require(["servicing"], this.signal);
    if (request.work === "installation" && groupOf(node) === undefined) {
      await this.site.turns.slowStart.take(node, request, this.signal);
    } else {
      this.#asked = true;
      this.#lease = await this.site.turns.queueOf(node).take(node, request, seconds, this.signal);
    }
  }

  /** Whether others may by now take the turn for a dead run's. Only a node that is down keeps it regardless. */
  hasLapsed(node: Node): boolean {
    return this.#lease !== undefined && isIn(node, "active") && this.site.clock.now() >= this.#lease.usableUntil;
  }

  /** Notes that the machine is about to be erased or rebooted. */
  disrupts(): void {
    this.#atStake = true;
  }

  /**
   * Keeps the turn for as long as a drain or a resume takes. Others may go down meanwhile, so it then counts as lapsed.
   * A failure from here on stops the rollout.
   */
  async renewedDuring(node: Node, work: () => Promise<void>): Promise<void> {
    this.#atStake = true;
    const over = new AbortController();
    const renew = async () => {
      while (this.#lease && !over.signal.aborted) {
        this.#lease = await this.site.turns.queueOf(node).renew(node, this.#lease, this.signal);
        await this.site.clock.sleep(RENEWAL, over.signal);
      }
    };
    // A ticket that could not be renewed only makes others give up sooner.
    const renewing = renew().catch(() => undefined);
    await work().finally(() => (over.abort(), renewing));
  }

  async awaitReady(node: Node, probe: Probe): Promise<void> {
    this.#atStake = true;
    await awaitReady(this.site.client, node, probe, this.signal);
    this.#seenReady = true;
  }

  /** Ends the turn once the system is ready. */
  async finish(node: Node): Promise<Node> {
    this.site.turns.slowStart.end(node, "back");
    // The turn of a replacement goes on until its successor is ready.
    if (!TICKET.read(node) || (this.#lease?.ticket.work === "installation" && !isDeployed(node))) return node;
    const probe = this.#seenReady ? undefined : MEMBER.read(node)?.probe;
    if (this.#lease) {
      const staysOff = node.power_state === "power off" && this.#lease.ticket.work !== "installation";
      if (probe && !staysOff && !isIn(node, "rescue")) await this.awaitReady(node, probe);
    } else {
      // Waiting here could keep the change that mends the system from being made. Its ticket holds the others back.
      const mended = this.#hasInherited(node) && isIn(node, "active", "rescue");
      const mustAnswer = mended && probe && isIn(node, "active");
      if (!mended || (mustAnswer && (await this.site.client.findProbeProblem(probe, this.signal)))) return node;
    }
    return this.site.turns.queueOf(node).write(node.uuid, undefined, this.signal);
  }

  /** Records a failure, or gives back a turn that was not used. If that cannot be done, the ticket is as a crash leaves it. */
  async abandon(): Promise<void> {
    this.site.turns.slowStart.end(this.found, this.#atStake ? "failed" : "untouched");
    if (!this.#asked && !(this.#atStake && TICKET.read(this.found))) return;
    // A run that is stopped has not failed, and Ironic carries on with its work.
    if (this.#atStake && this.signal?.aborted) return;
    const record = async (signal: AbortSignal) => {
      const node = await this.site.client.nodes.get(this.found.uuid, { signal });
      const ticket = TICKET.read(node);
      if (!ticket || factsOf(node)?.motion === "busy") return;
      const left = this.#atStake ? { ...ticket, phase: "failed" as const } : this.#ticketToGiveBack(ticket);
      if (left !== ticket) await this.site.turns.queueOf(node).write(node.uuid, left, signal);
    };
    await inTime(this.site.clock, "The node", { timeoutSeconds: RECORD_SECONDS }, record).catch(() => undefined);
  }

  #ticketToGiveBack(ticket: Ticket): Ticket | undefined {
    const before = TICKET.read(this.found);
    if (ticket.id === before?.id) return ticket;
    return before?.phase === "asking" ? undefined : before;
  }

  /** Whether the node's ticket is that of an earlier run, whose work this change has finished. */
  #hasInherited(node: Node): boolean {
    const { found } = this;
    if (TICKET.read(found)?.id !== TICKET.read(node)?.id) return false;
    const isUnfinished = isUnderWay(found, "enrolment", "change", "installation", "rescue", "drain");
    return isUnfinished || failureOn(found) !== undefined || !isIn(found, "active");
  }
}
