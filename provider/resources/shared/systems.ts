import { randomUUID } from "node:crypto";
import {
  isDeployed,
  isHalfUndeployed,
  markOf,
  type Node,
  readClaim,
  type SystemMark,
  UNDEPLOY,
} from "../../../lib/ironic/model";
import type { Owner } from "../../../lib/ironic/planner";
import type { Connection } from "../../connection";
import type { Connected } from "../../plugin";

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
