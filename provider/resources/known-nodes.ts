import { setTimeout as sleep } from "node:timers/promises";
import { isDeployed, isHalfDeployed, isIn, type Node, readJournal } from "../../lib/ironic/model";
import { type Connection, perConnection } from "../connection";

/** What a UUID or a name stands for, once the changes that have been planned so far are made. */
export interface KnownNode {
  /** Null for a node that has yet to be created. */
  uuid: string | null;
  deployed: boolean;
  /** A deployment would first make it available, as under the old provider. */
  unprovided: boolean;
}

/** Terraform plans the removal of a node and of its deployment in any order, so the one waits a moment for the other. */
const GRACE = { checks: 10, milliseconds: 50 };

/** What one run of the CLI has learnt about nodes. Terraform plans a node before whatever refers to it. */
class KnownNodes {
  readonly #nodes = new Map<string, KnownNode>();
  readonly #undeployed = new Set<string>();
  /** Whether this plan has a node that is `unprovided`, which a UUID that is not known yet may turn out to be. */
  anyUnprovided = false;

  get(ident: string): KnownNode | undefined {
    return this.#nodes.get(ident);
  }

  saw(node: Node): KnownNode {
    const unprovided = isIn(node, "enroll", "manageable") && readJournal(node).provideOnDeploy === true;
    const known = { uuid: node.uuid, deployed: isDeployed(node) && !isHalfDeployed(node), unprovided };
    this.expect(node.name, known);
    return known;
  }

  expect(name: string | null, known: KnownNode): void {
    for (const ident of [name, known.uuid]) if (ident) this.#nodes.set(ident, known);
    this.anyUnprovided ||= known.unprovided;
  }

  /** Notes that this run undeploys the node, or plans to. */
  undeploys(uuid: string): void {
    this.#undeployed.add(uuid);
  }

  isUndeployed(uuid: string): boolean {
    return this.#undeployed.has(uuid);
  }

  async willBeUndeployed(uuid: string): Promise<boolean> {
    for (let check = 0; check < GRACE.checks && !this.isUndeployed(uuid); check++) await sleep(GRACE.milliseconds);
    return this.isUndeployed(uuid);
  }
}

export const knownNodes = perConnection(() => new KnownNodes());

/** The node that a UUID or name stands for. Ironic is asked only if this run has not met it. */
export async function resolveNode(connection: Connection, ident: string, signal: AbortSignal) {
  const known = knownNodes(connection).get(ident);
  if (known || connection.pending) return known;
  const node = await connection.engine.client.nodes.find(ident, { signal });
  return node && knownNodes(connection).saw(node);
}
