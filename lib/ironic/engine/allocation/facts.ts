import { SingleFlight } from "../../../single-flight";
import { type IronicClient, orHidden } from "../../api";
import {
  type Facts,
  factsOf,
  factsOfInventory,
  type PoolNode,
  type Selector,
  type Shortfall,
  shortfallOf,
} from "../../planner";

/** Holds nodes against selectors. It reads an inventory only if the answer depends on it, and once for each inspection. */
export class NodeFacts {
  readonly #inspected = new Map<string, SingleFlight<Facts | undefined>>();

  constructor(private readonly client: IronicClient) {}

  /** Undefined when the node fits. */
  async shortfall(selector: Selector | null | undefined, node: PoolNode, signal: AbortSignal) {
    if (!selector) return undefined;
    const byProperties: Shortfall | undefined = shortfallOf(selector, node, factsOf(node));
    if (byProperties?.found !== null) return byProperties;

    const key = `${node.uuid} ${node.inspection_finished_at}`;
    const reading = this.#inspected.get(key) ?? new SingleFlight((signal) => this.#read(node.uuid, signal));
    this.#inspected.set(key, reading);
    return shortfallOf(selector, node, factsOf(node, await reading.get(signal)));
  }

  async #read(uuid: string, signal: AbortSignal): Promise<Facts | undefined> {
    if (!(await this.client.session.supports("inventory", signal))) return undefined;
    // A policy may show a node and hide its inventory.
    const stored = await orHidden(this.client.nodes.inventory(uuid, { signal }));
    return stored && factsOfInventory(stored.inventory, stored.plugin_data);
  }
}
