import * as z from "zod";
import type { Node } from "../wire/replies";
import { holdsSystem, isIn } from "../wire/states";
import { isHalfDeployed } from "./claim";
import { RecordKind } from "./records";

/** Why a host leaves its node: the machine is `dead`, or its first deployment has `failed`. */
export type FailoverCause = "dead" | "failed";

/** Written before the allocation lets go of a dead node, so that no later run takes the move for a reason to erase it. */
const failoverSchema = z.object({
  phase: z.literal("abandoned"),
  allocation: z.string(),
  /** The node's `provision_updated_at`. The record says nothing about a later system. */
  since: z.string().nullable(),
  /** It has left its group, and the machine has been seen to be off. */
  fenced: z.literal(true).optional(),
});

export const FAILOVER = new RecordKind(failoverSchema, "extra", "failover");

/** Whether an allocation has left this node, and the system on it, for a spare. */
export function isAbandoned(node: Pick<Node, "extra" | "provision_updated_at" | "instance_uuid">): boolean {
  const record = FAILOVER.read(node);
  return record?.since === node.provision_updated_at && node.instance_uuid !== record.allocation;
}

/** Whether a failover has begun to leave this node, and its allocation has not let go. */
export function isBeingLeft(node: Node): boolean {
  return isAbandoned({ ...node, instance_uuid: null }) && !isAbandoned(node);
}

export function awaitsFencing(node: Node): boolean {
  return isAbandoned(node) && !FAILOVER.read(node)?.fenced;
}

/** Whether a failover has left a node between two systems. Its host has nothing there to come back to. */
export function isGivenUp(node: Node): boolean {
  return awaitsFencing(node) && !holdsSystem(node);
}

/** Whether Ironic has given up asking the node's BMC for its power state. The machine itself may be running. */
export function hasPowerFailure({ fault }: Pick<Node, "fault">): boolean {
  return fault === "power failure";
}

export function hasFailedFirstDeployment(node: Node): boolean {
  return isIn(node, "deploy failed") && isHalfDeployed(node);
}
