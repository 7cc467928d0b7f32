import type { IronicClient } from "../api/client";
import type { Node } from "../api/models";
import { currentStep, isIn, isSettled } from "./states";

/** What a waiter wants to hear about. Locks come and go with every heartbeat, and are not news. */
function news(node: Node): string {
  const abortable = isIn(node, "clean wait", "inspect wait", "wait call-back");
  return JSON.stringify([node.provision_state, isSettled(node), currentStep(node), abortable && !node.reservation]);
}

/** Polls Ironic for everyone who waits on a node. */
export class Watcher {
  constructor(private readonly client: IronicClient) {}

  /** The node, once it differs from `seen` in a way that matters. Null when it is gone. */
  async changed(seen: Node, signal: AbortSignal): Promise<Node | null> {
    // Most waits are for a lock, or for a step that ends at once. The others take minutes.
    for (let pause = 40; ; pause = Math.min(pause * 1.4, 1000)) {
      await this.client.session.clock.sleep(pause, signal);
      const node = await this.client.nodes.find(seen.uuid, { signal });
      if (!node || news(node) !== news(seen)) return node ?? null;
    }
  }
}
