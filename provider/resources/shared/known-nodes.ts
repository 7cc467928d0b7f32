import type { Clock } from "../../../lib/clock";
import { isDeployed, isHalfDeployed, isIn, type Node, readJournal, withoutBorrowed } from "../../../lib/ironic/model";
import { findNode } from "../../common";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import { isKnown } from "../../plugin";

/** What a UUID or a name stands for, once the changes that have been planned so far are made. */
export interface KnownNode {
  /** Null for a node that has yet to be created. */
  uuid: string | null;
  deployed: boolean;
  /** A deployment would first make it available, as under the old provider. */
  unprovided: boolean;
}

/** The fields that decide whether a node can take a given system. */
const DEPLOYING_FIELDS = ["name", "retired", "deploy_interface", "storage_interface"] as const;
type DeployingFacts = Partial<Pick<Node, (typeof DEPLOYING_FIELDS)[number]>>;

/** Terraform plans the removal of a node and of its deployment in any order, so the one waits a moment for the other. */
const GRACE = { checks: 10, milliseconds: 50 };

/** What one run of the CLI has learnt about nodes. Terraform plans a node before whatever refers to it. */
class KnownNodes {
  readonly #nodes = new Map<string, KnownNode>();
  readonly #seen = new Map<string, Node>();
  readonly #changes = new Map<string, DeployingFacts>();
  /** Those whose RAID, hints or inventory this plan changes, so that their record does not tell the root disk. */
  readonly changingDisks = new Set<string>();
  /** Those that this run undeploys, or plans to. */
  readonly undeployed = new Set<string>();
  /** Those whose host this run moves to a spare, or plans to. */
  readonly abandoned = new Set<string>();
  /** Those whose allocation this plan gives another node, and how their deployment is to follow. */
  readonly vacated = new Map<string, "update" | "replace">();
  /** The names of those that this plan creates, perhaps in place of others. */
  readonly created = new Set<string>();
  /** Whether this plan has a node that is `unprovided`, which a UUID that is not known yet may turn out to be. */
  anyUnprovided = false;

  constructor(private readonly clock: Clock) {}

  get(ident: string): KnownNode | undefined {
    return this.#nodes.get(ident);
  }

  saw(node: Node): KnownNode {
    const unprovided = isIn(node, "enroll", "manageable") && readJournal(node).provideOnDeploy === true;
    const known = { uuid: node.uuid, deployed: isDeployed(node) && !isHalfDeployed(node), unprovided };
    this.expect(node.name, known);
    this.#seen.set(node.uuid, withoutBorrowed(node));
    return known;
  }

  expect(name: string | null, known: KnownNode): void {
    for (const ident of [name, known.uuid]) if (ident) this.#nodes.set(ident, known);
    this.anyUnprovided ||= known.unprovided;
  }

  /** Notes that this plan updates the node. A value that is not known yet counts as null. */
  changes(uuid: string, prior: DeployingFacts, planned: Record<keyof DeployingFacts, unknown>): void {
    const changed = DEPLOYING_FIELDS.filter((name) => planned[name] !== prior[name]);
    this.#changes.set(
      uuid,
      Object.fromEntries(changed.map((name) => [name, isKnown(planned[name]) ? planned[name] : null])),
    );
  }

  isChanging(uuid: string): boolean {
    return this.#changes.has(uuid);
  }

  /** The node as a deployment will find it. One that is retired now counts as retired: it is undeployed before it is updated. */
  asPlanned(uuid: string): Node | undefined {
    const [node, changes] = [this.#seen.get(uuid), this.#changes.get(uuid)];
    return node && { ...node, ...changes, retired: node.retired || changes?.retired };
  }

  /** Whether this plan replaces the node or its allocation. A new node is known only by its name. */
  isReplaced({ uuid, name }: Node): boolean {
    return this.vacated.get(uuid) === "replace" || (name !== null && this.created.has(name));
  }

  /** Whether this plan gives the node's host another, in any way but a failover. */
  isLeft(node: Node): boolean {
    return this.vacated.has(node.uuid) || this.isReplaced(node);
  }

  async willBeUndeployed(uuid: string): Promise<boolean> {
    for (let check = 0; check < GRACE.checks && !this.undeployed.has(uuid); check++)
      await this.clock.sleep(GRACE.milliseconds);
    return this.undeployed.has(uuid);
  }
}

export const knownNodes = perConnection(({ clock }: Connection) => new KnownNodes(clock));

/** The node that a UUID or name stands for. Ironic is asked only if this run has not met it. */
export async function resolveNode(connection: Connection, ident: string, signal: AbortSignal) {
  const known = knownNodes(connection).get(ident);
  if (known) return known;
  const node = await findNode({ connection, signal }, ident);
  return node && knownNodes(connection).saw(node);
}
