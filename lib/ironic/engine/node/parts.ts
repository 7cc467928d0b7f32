import { getOrMake } from "../../../cache";
import { Mutex } from "../../../mutex";
import { type Node, NodeError, type PatchOp } from "../../model";
import { converge } from "../converge";
import type { RunOptions } from "../options";
import type { Site } from "../site";

/** A change to something that belongs to one node: a port, a port group or an allocation. */
export interface PartChange<T> {
  node: string;
  /** Ironic allows it only in maintenance, or before the node is made available. */
  restricted?: boolean;
  /** May be called again after a refusal. */
  write: (signal: AbortSignal) => Promise<T>;
}

/** Lifting maintenance is one request, and must not hold up an interrupt for long. */
const CLEAN_UP_SECONDS = 30;

/** Changes the parts of nodes, one change to each node at a time: two would lift each other's maintenance. */
export class PartChanges {
  readonly #mutexes = new Map<string, Mutex>();

  constructor(private readonly site: Site) {}

  async make<T>(change: PartChange<T>, options: RunOptions = {}): Promise<T> {
    const mutex = getOrMake(this.#mutexes, change.node.toLowerCase(), () => new Mutex());
    return mutex.run(() => this.#converge(change, options), options.signal);
  }

  /** Patches our records on the node, once Ironic has stopped working on it. */
  async patch({ uuid }: Node, ops: readonly PatchOp[], signal: AbortSignal): Promise<void> {
    const write = (signal: AbortSignal) => this.site.client.nodes.patch(uuid, ops, { signal });
    if (ops.length > 0) await this.make({ node: uuid, write }, { signal });
  }

  async #converge<T>({ node: ident, restricted = false, write }: PartChange<T>, options: RunOptions): Promise<T> {
    const node = await this.site.client.nodes.get(ident, { signal: options.signal });
    let result: T | undefined;
    const changePart = async (signal: AbortSignal) => void (result = await write(signal));
    try {
      await converge(this.site, { node }, { kind: "part", restricted, effects: [] }, { ...options, changePart });
      return result as T;
    } catch (error) {
      if (restricted) await this.#liftMaintenance(node.uuid).catch(() => undefined);
      // What Ironic said is about the part, and not about its node.
      throw error instanceof NodeError && error.cause ? error.cause : error;
    }
  }

  /** Without the caller's signal, so that an interrupt lifts it too. */
  async #liftMaintenance(uuid: string): Promise<void> {
    const node = await this.site.client.nodes.get(uuid);
    const goal = { kind: "part", restricted: false, abandoned: true, effects: [] } as const;
    await converge(this.site, { node }, goal, { timeoutSeconds: CLEAN_UP_SECONDS });
  }
}
