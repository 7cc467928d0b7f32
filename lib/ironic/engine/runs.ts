import {
  type Allocation,
  type AllocationRecord,
  fingerprint,
  isHalfDeployed,
  isIn,
  isSettled,
  MEMBER,
  type Node,
  progressDigest,
  RESERVATION,
} from "../model";
import type { Following } from "./options";
import { Narrator } from "./report/narrator";
import { WAITS } from "./report/words";
import { lastProbeProblem } from "./rollout/readiness";
import type { Site } from "./site";

/** Remembers which work a caller has begun, beyond the life of its process. */
export interface UnsavedIds {
  /** Called before a node, an allocation or a claim with this ID is made or resumed. */
  begin(id: string): void;
  /** The caller runs this when it ends in good order, and so has saved all of its work. */
  whenSaved?(work: () => Promise<unknown>): void;
  /** Whether the same caller began it, in a run that died. */
  has(id: string): boolean;
  /** A digest that is the same in each of the caller's runs. */
  caller?(): string;
  /** Left out, the caller cannot tell when its work is saved. */
  origin?(): Origin;
}

/** Where a run comes from, in digests that hold on any machine. */
export interface Origin {
  workspace: string;
  run: string;
  /** The workspace's runs share one state, so no other of them is alive. Otherwise it is only configured alike. */
  sharesState: boolean;
}

const NO_UNSAVED_IDS: UnsavedIds = { begin: () => undefined, has: () => false };

/** A live run moves its work on within so many seconds, unless its ticket names another lease. */
const GRACE_SECONDS = 10;
/** The pauses between the looks of a grace, in milliseconds. A live run usually shows within a second or two. */
const PAUSES = [500, 500, 1000, 3000];
const LONGEST_PAUSE = 5000;

/**
 * Tells whether another run is alive. One that is shows it by changing what it has on record, so work that stays as it
 * is for long enough has been left. Only this process's own clock counts, since others' may differ.
 */
export class Runs {
  /** By subject: its last digest, and when that was first seen. */
  readonly #seen = new Map<string, { digest: string; at: number }>();

  constructor(
    private readonly site: Site,
    readonly unsavedIds: UnsavedIds = NO_UNSAVED_IDS,
  ) {}

  /** For how many seconds the subject has surely had this digest, by a read that has just ended and began at `began`. */
  stillFor(subject: string, digest: string, began = this.site.clock.now()): number {
    if (this.#seen.get(subject)?.digest !== digest) this.#seen.set(subject, { digest, at: this.site.clock.now() });
    return Math.max(0, began - (this.#seen.get(subject)?.at ?? began)) / 1000;
  }

  /** Whether the subject keeps its digest for the whole grace. `isAsItWas` looks at it again. */
  async staysStill(subject: string, digest: string, isAsItWas: () => Promise<boolean>, signal: AbortSignal) {
    for (let look = 0; this.stillFor(subject, digest) < GRACE_SECONDS; look++) {
      await this.site.clock.sleep(PAUSES[look] ?? LONGEST_PAUSE, signal);
      if (await isAsItWas()) continue;
      this.#seen.delete(subject);
      return false;
    }
    return true;
  }

  /** Whether nobody moves the work on a settled node on. */
  async hasLeft(node: Node, signal: AbortSignal): Promise<boolean> {
    const digest = progressDigest(node);
    // A live run writes nothing while it waits for its system, so the grace begins when that wait would end.
    const probe = isHalfDeployed(node) && isIn(node, "active") ? MEMBER.read(node)?.probe : undefined;
    if (probe && this.#seen.get(node.uuid)?.digest !== digest) await lastProbeProblem(this.site.client, probe, signal);
    const isAsItWas = async () => {
      const now = await this.site.find(node.uuid, signal);
      return now !== null && progressDigest(now) === digest;
    };
    return this.staysStill(node.uuid, digest, isAsItWas, signal);
  }

  /** The node, if it is still unfinished once Ironic has stopped working on it and the grace is over. */
  async leftNode(
    seen: Node,
    isUnfinished: (node: Node) => boolean,
    { signal, onProgress }: Following,
  ): Promise<Node | undefined> {
    const narrator = new Narrator(onProgress);
    let node: Node | null = seen;
    while (node && isUnfinished(node) && !isSettled(node)) {
      narrator.waits(node, WAITS.otherRun(node));
      const row: Node | null = await this.site.provisioner.changed(node, signal);
      node = row && isSettled(row) ? await this.site.find(seen.uuid, signal) : row;
    }
    if (!node || !isUnfinished(node)) return undefined;
    if (this.#seen.get(node.uuid)?.at !== -Infinity) narrator.waits(node, WAITS.otherRun(node));
    return (await this.hasLeft(node, signal)) ? node : undefined;
  }

  /** Whether the allocation's record is unfinished, and stays so for the whole grace. */
  async hasLeftAllocation(seen: Allocation, isUnfinished: (record: AllocationRecord) => boolean, signal: AbortSignal) {
    const isSo = (allocation: Allocation | undefined) => {
      const record = allocation && RESERVATION.read(allocation);
      return record !== undefined && isUnfinished(record);
    };
    const isAsItWas = async () => isSo(await this.site.client.allocations.find(seen.uuid, { signal }));
    return isSo(seen) && this.staysStill(seen.uuid, fingerprint(seen.extra), isAsItWas, signal);
  }

  /** Notes that this process has itself stopped work on the node, so that it can start again without a grace. */
  gaveUp(node: Node): void {
    this.#seen.set(node.uuid, { digest: progressDigest(node), at: -Infinity });
  }
}
