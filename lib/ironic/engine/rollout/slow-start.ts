import { getOrMake } from "../../../cache";
import { Mutex } from "../../../mutex";
import { fingerprint, isIn, MEMBER, type Node, NodeError, nodeReply, readClaim } from "../../model";
import { castsDoubt, mayBeDown, refusalAfter, type TurnRequest, UPDATE_FIELDS, type Updated } from "../../planner";
import type { Site } from "../site";
import { GRACE, POLL } from "./turn-queue";

const updatedReply = nodeReply.pick(UPDATE_FIELDS);

/** Paces the installations that one process makes over running systems without a rollout group. */
export class SlowStart {
  readonly #line = new Mutex();
  readonly #down = new Set<string>();
  readonly #failed = new Map<string, Node>();
  /** The changes of image against which no earlier run was found to have left a failure. */
  readonly #undoubted = new Set<string>();
  /** Since when each failure of an earlier run has been known. */
  readonly #doubtedSince = new Map<string, number>();
  #cameBack = 0;
  #waiting = 0;

  constructor(private readonly site: Site) {}

  /** Waits until the node may go down, and throws if it may not. One that has nothing to lose is only counted. */
  async take(node: Node, request: TurnRequest, signal?: AbortSignal): Promise<void> {
    if (request.harmless || this.#down.has(node.uuid)) return void this.#down.add(node.uuid);
    const go = async () => {
      while (!(await this.#mayGo(node, request, signal))) await this.site.clock.sleep(POLL, signal);
      this.#down.add(node.uuid);
    };
    this.#waiting++;
    await this.#line.run(go, signal).finally(() => this.#waiting--);
  }

  /** Ends the node's turn, if it has one. */
  end(node: Node, outcome: "back" | "failed" | "untouched"): void {
    if (!this.#down.delete(node.uuid)) return;
    if (outcome === "failed") this.#failed.set(node.uuid, node);
    if (outcome === "back") {
      this.forget(node);
      this.#cameBack++;
    }
    if (this.#down.size + this.#waiting > 0) return;
    // Whatever a long-lived caller does next is another change, and starts slowly again.
    this.#cameBack = 0;
    this.#undoubted.clear();
    this.#doubtedSince.clear();
  }

  /** The node's failure has been dealt with. */
  forget({ uuid }: Node): void {
    this.#failed.delete(uuid);
  }

  async #mayGo(node: Node, request: TurnRequest, signal?: AbortSignal): Promise<boolean> {
    const failed = [...this.#failed.values()].find(({ uuid }) => uuid !== node.uuid && !this.#down.has(uuid));
    if (failed) throw new NodeError(node, refusalAfter(failed));
    if (this.#down.size >= mayBeDown(this.#cameBack)) return false;
    // Whether another's failure counts also depends on the image that the node has now.
    const change = fingerprint([readClaim(node)?.image ?? null, request.image ?? null]);
    if (this.#undoubted.has(change)) return true;

    const doubtful = await this.#findDoubtful(node, request, signal);
    if (!doubtful) {
      this.#undoubted.add(change);
      return this.#mayGo(node, request, signal);
    }
    // The call that mends it may be yet to come.
    const now = this.site.clock.now();
    const since = getOrMake(this.#doubtedSince, doubtful.uuid, () => now);
    if (this.site.turns.attended.has(doubtful.uuid) || now - since < GRACE) return false;
    throw new NodeError(node, refusalAfter(doubtful));
  }

  async #findDoubtful(node: Node, request: TurnRequest, signal?: AbortSignal): Promise<Updated | undefined> {
    const all = await this.site.reader.nodes(updatedReply, {}, { signal, maxAge: 0 });
    for (const other of all.filter((each) => castsDoubt(each, node, request, this.site.runs.unsavedIds.caller?.()))) {
      if (!(await this.#serves(other, signal))) return other;
    }
    return undefined;
  }

  async #serves(node: Updated, signal?: AbortSignal): Promise<boolean> {
    const probe = MEMBER.read(node)?.probe;
    return isIn(node, "active") && !(probe && (await this.site.client.findProbeProblem(probe, signal)));
  }
}
