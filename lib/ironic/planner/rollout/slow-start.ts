import {
  type Failure,
  hasStarted,
  imageMark,
  isDeployed,
  isIn,
  type Node,
  nodeLabel,
  readClaim,
  refused,
} from "../../model";
import type { TurnRequest } from "../action";

// How fast running systems that have no rollout group are installed again.

/** One at first, and then one for every two that have come back. That is never more than a third of them all. */
export function mayBeDown(cameBack: number): number {
  return Math.max(1, Math.floor(cameBack / 2));
}

/** All that a list must tell of each node. */
export const UPDATE_FIELDS = {
  uuid: true,
  name: true,
  provision_state: true,
  provision_updated_at: true,
  last_error: true,
  instance_info: true,
  extra: true,
} as const;
export type Updated = Pick<Node, keyof typeof UPDATE_FIELDS>;

/**
 * Whether another system was given the image that is asked for, and has not been seen to come back. Other callers' work
 * may be under way, and their failure on an image that this node already runs says nothing about it.
 */
export function castsDoubt(other: Updated, node: Node, { image }: TurnRequest, caller: string | undefined): boolean {
  const claim = readClaim(other);
  const isUpdating = claim?.phase === "deploying" && claim.change && isDeployed(other) && hasStarted(claim, other);
  if (other.uuid === node.uuid || !isUpdating || claim.image?.source !== image?.source) return false;
  if (caller !== undefined && claim.caller === caller) return true;
  return (
    isIn(other, "deploy failed") && (readClaim(node)?.image ?? imageMark(node.instance_info)).source !== image?.source
  );
}

export function refusalAfter(failed: Pick<Node, "uuid" | "name">): Failure {
  return refused(
    `was not installed again, because the installation of node ${nodeLabel(failed)} did not succeed`,
    "It was not touched. Fix that node and repeat its change, revert that change, or undeploy it. Then try again.\n" +
      "If this same run mends it, only try again.",
    "rollout",
  );
}
