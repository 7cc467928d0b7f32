import type { Clock } from "../../../lib/clock";
import {
  isDeployed,
  isHalfDeployed,
  isIn,
  type Node,
  nodeWith,
  readJournal,
  withoutBorrowed,
} from "../../../lib/ironic/model";
import { pick } from "../../../lib/json";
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

/** What else tells where on the node a system would go. */
const RECORD_FIELDS = [
  "instance_info",
  "provision_state",
  "raid_config",
  "properties",
  "extra",
  "inspection_finished_at",
] as const;

/** Terraform plans the removal of a node and of its deployment in any order, so the one waits a moment for the other. */
const GRACE = { checks: 10, milliseconds: 50 };

/** What one run of the CLI has learnt about nodes. Terraform plans a node before whatever refers to it. */
class KnownNodes {
  readonly #nodes = new Map<string, KnownNode>();
  readonly #facts = new Map<string, DeployingFacts & Pick<Node, (typeof RECORD_FIELDS)[number]>>();
  readonly #changes = new Map<string, DeployingFacts>();
  readonly #changingDisks = new Set<string>();
  readonly #undeployed = new Set<string>();
  readonly #vacated = new Map<string, "update" | "replace">();
  readonly #created = new Set<string>();
  readonly #abandoned = new Set<string>();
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
    this.#facts.set(node.uuid, pick(withoutBorrowed(node), [...DEPLOYING_FIELDS, ...RECORD_FIELDS]));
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

  /** Notes that this plan changes the node's RAID, hints or inventory, so that its record does not tell the root disk. */
  changesDisks(uuid: string): void {
    this.#changingDisks.add(uuid);
  }

  isChangingDisks(uuid: string): boolean {
    return this.#changingDisks.has(uuid);
  }

  /** The node as a deployment will find it. One that is retired now counts as retired: it is undeployed before it is updated. */
  asPlanned(uuid: string): Node | undefined {
    const [facts, changes] = [this.#facts.get(uuid), this.#changes.get(uuid)];
    return facts && nodeWith({ ...facts, ...changes, uuid, retired: facts.retired || changes?.retired });
  }

  /** Notes that this run moves the node's host to a spare, or plans to. */
  abandons(uuid: string): void {
    this.#abandoned.add(uuid);
  }

  isAbandoned(uuid: string): boolean {
    return this.#abandoned.has(uuid);
  }

  /** Notes that this plan gives the node's allocation another node, and how its deployment is to follow. */
  vacates(uuid: string, how: "update" | "replace"): void {
    this.#vacated.set(uuid, how);
  }

  isVacated(uuid: string): boolean {
    return this.#vacated.has(uuid);
  }

  /** Notes that this plan creates a node of this name, perhaps in place of another. */
  creates(name: string): void {
    if (name) this.#created.add(name);
  }

  /** Whether this plan replaces the node or its allocation. A new node is known only by its name. */
  isReplaced(uuid: string, name: string | null | undefined): boolean {
    return this.#vacated.get(uuid) === "replace" || this.#created.has(name ?? "");
  }

  /** Notes that this run undeploys the node, or plans to. */
  undeploys(uuid: string): void {
    this.#undeployed.add(uuid);
  }

  isUndeployed(uuid: string): boolean {
    return this.#undeployed.has(uuid);
  }

  async willBeUndeployed(uuid: string): Promise<boolean> {
    for (let check = 0; check < GRACE.checks && !this.isUndeployed(uuid); check++)
      await this.clock.sleep(GRACE.milliseconds);
    return this.isUndeployed(uuid);
  }
}

export const knownNodes = perConnection(({ clock }: Connection) => new KnownNodes(clock));

/** The node that a UUID or name stands for. Ironic is asked only if this run has not met it. */
export async function resolveNode(connection: Connection, ident: string, signal: AbortSignal) {
  const known = knownNodes(connection).get(ident);
  if (known || connection.pending) return known;
  const node = await connection.engine.client.nodes.find(ident, { signal });
  return node && knownNodes(connection).saw(node);
}
