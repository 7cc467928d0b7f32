import { randomUUID } from "node:crypto";
import {
  CLAIM,
  DRAIN,
  FAILOVER,
  isDeployed,
  isHalfUndeployed,
  JOURNAL,
  markOf,
  MEMBER,
  readClaim,
  readJournal,
  UNDEPLOY,
  type Node,
  type SystemMark,
} from "../../../lib/ironic/model";
import type { Owner } from "../../../lib/ironic/planner";
import { asJson, pick, withoutBlanks } from "../../../lib/json";
import type { Connection } from "../../connection";
import type { Connected, PrivateState } from "../../plugin";

/** What a resource remembers beside its state, so that its plan comes out the same when Terraform repeats it during apply. */
export function memory<T extends object, Earlier = object>(
  migrate = (stored: Partial<T & Earlier>): Partial<T> => stored,
) {
  const recall = (privateState: PrivateState) => migrate((privateState.get("memory") ?? {}) as Partial<T & Earlier>);
  const remember = (privateState: PrivateState, facts: Partial<T>) =>
    privateState.set("memory", asJson({ ...recall(privateState), ...facts }));
  return { recall, remember };
}

/** What a resource last saw of its node. A field that is left out is blank. */
export type Observed = Partial<Node>;

/** These may hold a secret, or are long and decide nothing about a machine's steps. */
const UNKEPT = [
  ...["driver_info", "driver_internal_info", "properties", "network_data", "description", "traits", "updated_at"],
  ...["target_raid_config", "clean_step", "deploy_step", "service_step"],
  // The same apply may change these first, so a plan checks a system against the node as it is planned.
  ...["deploy_interface", "storage_interface", "network_interface", "rescue_interface"],
];

/** The node without its secrets. Of `extra` and `instance_info` it has only the records that previews go by. */
export function observed(node: Node): Observed {
  const [{ displaced, ...journal }, claim] = [readJournal(node), readClaim(node)];
  const records = [UNDEPLOY, MEMBER, DRAIN, FAILOVER].map(({ key }) => key).filter((key) => key in node.extra);
  return withoutBlanks<unknown>({
    ...Object.fromEntries(Object.entries(node).filter(([name]) => !UNKEPT.includes(name))),
    extra: { ...pick(node.extra, records), ...JOURNAL.entry(journal) },
    // The image's URL is not kept, so there is nothing to compare its mark with.
    instance_info: CLAIM.entry(claim && { ...claim, image: undefined, digests: undefined }),
    // With a fault, the reason is Ironic's error text.
    maintenance_reason: node.fault ? null : node.maintenance_reason,
  });
}

/** How a resource remembers which system on its node is its own. */
export interface SystemMemory {
  /** The ID in our claim on the node, or that the claim will have once we install there. */
  claim: string;
  /** The owner's `startedByUs`, under the name that stored states have. */
  witnessed: string | null;
  /** Only of a system that something else installed, and that carries no claim. */
  mark: SystemMark;
}

export function ownerOf({ claim, witnessed, mark }: Partial<SystemMemory>): Owner {
  // State from the old provider, or imported by the first release, has neither until it is refreshed.
  return claim === undefined
    ? { id: randomUUID(), also: "any unclaimed system" }
    : { id: claim, startedByUs: witnessed, also: mark };
}

/** What to remember of a node that carries the owner's system, or its undeploy. */
export function memoryOfSystem(node: Node, { id, also }: Owner): Partial<SystemMemory> {
  const claim = readClaim(node);
  const unclaimed = !claim && !isHalfUndeployed(node);
  const mark = unclaimed ? markOf(node, typeof also === "object" ? also : undefined) : undefined;
  return { claim: id, witnessed: claim?.id === id ? claim.since : undefined, mark };
}

/** The owner of whatever the node carries, for those who take it as they find it. */
export function ownerFoundOn(node: Node): Owner {
  const undeploy = isHalfUndeployed(node) ? UNDEPLOY.read(node) : undefined;
  const claim = readClaim(node);
  return { id: claim?.id ?? undeploy?.id ?? randomUUID(), startedByUs: claim?.since, also: "any unclaimed system" };
}

/** Reads a node for a refresh. A list tells too little to mark a system by, or to know one again that has moved. */
export async function refreshNode(
  { connection, signal }: Connected<Connection>,
  uuid: string,
  mark: SystemMark | undefined,
) {
  const node = await connection.snapshot.node(uuid, signal);
  if (!node || node.driver_internal_info !== undefined || !isDeployed(node) || readClaim(node)) return node;
  return node.provision_updated_at === mark?.stamp ? node : connection.engine.client.nodes.find(uuid, { signal });
}
