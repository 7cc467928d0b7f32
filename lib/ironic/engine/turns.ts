import { Mutex } from "../../mutex";
import type { IronicClient } from "../api";
import {
  type Failure,
  isDeployed,
  isIn,
  type Node,
  NodeError,
  nodeLabel,
  nodeReply,
  NodeTimeoutError,
  readJournal,
  refused,
} from "../model";

const peerReply = nodeReply.pick({ uuid: true, name: true, provision_state: true, extra: true });
type Peer = Pick<Node, keyof typeof peerReply.shape>;

const POLL = 1000;
/** How long the call that repairs a failed node may take to arrive. Terraform starts its calls in any order. */
const GRACE = 5000;

export interface Turn {
  end(outcome: "succeeded" | "failed" | "given up"): void;
}

/** Lets running machines reboot one at a time, and none after a failure. */
export class Turns {
  readonly #mutex = new Mutex();
  /** The nodes that a call is changing now. One that has failed may be about to be repaired. */
  readonly #attended = new Set<string>();
  /** The node whose servicing failed last. It may be active all the same, so Ironic alone cannot tell. */
  #failed: string | undefined;

  constructor(private readonly client: IronicClient) {}

  /** Runs a change to the node, which others that wait for a turn then know to be looked after. */
  async attending<T>(uuid: string, change: () => Promise<T>): Promise<T> {
    this.#attended.add(uuid);
    return change().finally(() => this.#attended.delete(uuid));
  }

  /** Waits until no other node is down. Throws when one stays down, or is still being serviced after `seconds`. */
  async take(uuid: string, seconds: number, signal?: AbortSignal): Promise<Turn> {
    const { session, nodes } = this.client;
    await session.require(["servicing"], signal);
    let obstacle: Peer | undefined;
    for (let waited = 0, unattended = 0; ; waited += POLL) {
      const release = await this.#mutex.lock(signal);
      try {
        const node = await nodes.get(uuid, { signal });
        obstacle = await this.#obstacle(node, obstacle, signal);
        if (!obstacle) return this.#turnOf(uuid, release);

        const broken = !isBeingServiced(obstacle);
        unattended = broken && !this.#attended.has(obstacle.uuid) ? unattended + POLL : 0;
        const failedHere = unattended > 0 && obstacle.uuid === this.#failed;
        if (failedHere || unattended > GRACE || waited >= seconds * 1000) {
          throw broken
            ? new NodeError(node, afterFailure(obstacle))
            : new NodeTimeoutError(node, stillBusy(obstacle, seconds));
        }
      } catch (error) {
        release();
        throw error;
      }
      release();
      await session.clock.sleep(POLL, signal);
    }
  }

  #turnOf(uuid: string, release: () => void): Turn {
    return {
      end: (outcome) => {
        if (outcome !== "given up") this.#failed = outcome === "failed" ? uuid : undefined;
        release();
      },
    };
  }

  /** Another node that must be up again first. Asking Ironic also finds what a killed or failed run left. */
  async #obstacle(node: Node, known: Peer | undefined, signal?: AbortSignal): Promise<Peer | undefined> {
    const { nodes } = this.client;
    // Watching one node is cheaper than listing them all.
    const still = known && (await nodes.find(known.uuid, { signal }));
    if (still && this.#holdsUp(still, node)) return still;

    const query = { fields: Object.keys(peerReply.shape).join() };
    for await (const page of nodes.pages(query, peerReply, { signal })) {
      const found = page.find((peer) => this.#holdsUp(peer, node));
      if (found) return found;
    }
    return undefined;
  }

  #holdsUp(peer: Peer, node: Node): boolean {
    if (peer.uuid === node.uuid || !isDeployed(peer)) return false;
    // Two failed nodes must not block each other's repair.
    const down = isIn(peer, "service failed", "service hold") && !isIn(node, "service failed");
    return (isBeingServiced(peer) || down || peer.uuid === this.#failed) && readJournal(peer).phase !== "ready";
  }
}

const isBeingServiced = (peer: Peer) => isIn(peer, "servicing", "service wait");

function afterFailure(peer: Peer): Failure {
  return refused(
    `was not serviced, because the servicing of node ${nodeLabel(peer)} did not succeed`,
    `It was not rebooted. Node ${nodeLabel(peer)} is in "${peer.provision_state}": ` +
      "fix it and repeat its change, or revert that change. Then try again.",
  );
}

function stillBusy(peer: Peer, seconds: number): Failure {
  return refused(
    `was not serviced, because node ${nodeLabel(peer)} was still being serviced after ${seconds} s`,
    "It was not rebooted. Try again, or raise the timeout.",
  );
}
