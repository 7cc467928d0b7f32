import type { IronicClient } from "../api";
import { isHalfDeployed, isIn, isSettled, type Node, readMember } from "../model";
import { progressDigest } from "../planner";
import type { Provisioner } from "./provisioner";
import { lastProbeProblem } from "./rollout/readiness";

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

/** The pauses of the grace, in milliseconds. A live run needs a second or two to move its work on. */
const GRACE = [500, 500, 1000, 3000, 5000];

/** Tells work that a dead run has left from work that a live one, perhaps elsewhere, is still doing. */
export class Resumption {
  /** What has outlasted a grace, and need not be waited for again. */
  readonly #abandoned = new Set<string>();

  constructor(
    private readonly provisioner: Provisioner,
    private readonly client: IronicClient,
    readonly unsavedIds: UnsavedIds = NO_UNSAVED_IDS,
  ) {}

  /** Whether a record stays at `digest` for the whole grace. `look` reads it again. */
  async outlastsGrace(digest: string, look: () => Promise<string | undefined>, signal: AbortSignal): Promise<boolean> {
    if (this.#abandoned.has(digest)) return true;
    for (const pause of GRACE) {
      await this.client.session.clock.sleep(pause, signal);
      if ((await look()) !== digest) return false;
    }
    this.#abandoned.add(digest);
    return true;
  }

  /** Whether nobody moves the work on a settled node on. */
  async staysAsItIs(node: Node, signal: AbortSignal): Promise<boolean> {
    // A live run writes nothing while it waits for its system, so the grace begins when that wait would end.
    const probe = isHalfDeployed(node) && isIn(node, "active") ? readMember(node)?.probe : undefined;
    if (probe && !this.#abandoned.has(progressDigest(node))) await lastProbeProblem(this.client, probe, signal);
    const look = async () => {
      const now = await this.provisioner.observe(node.uuid, "node", signal);
      return now ? progressDigest(now) : undefined;
    };
    return this.outlastsGrace(progressDigest(node), look, signal);
  }

  /** The node, if it is still unfinished once Ironic has stopped working on it and the grace is over. */
  async abandonedNode(
    seen: Node,
    isUnfinished: (node: Node) => boolean,
    signal: AbortSignal,
  ): Promise<Node | undefined> {
    let node: Node | null = seen;
    while (node && isUnfinished(node) && !isSettled(node)) {
      const row: Node | null = await this.provisioner.changed(node, signal);
      node = row && isSettled(row) ? await this.provisioner.observe(seen.uuid, "node", signal) : row;
    }
    return node && isUnfinished(node) && (await this.staysAsItIs(node, signal)) ? node : undefined;
  }

  /** Notes that this process has itself stopped work on the node, so that it can start again without a grace. */
  gaveUp(node: Node): void {
    this.#abandoned.add(progressDigest(node));
  }
}
