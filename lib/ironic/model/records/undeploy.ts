import * as z from "zod";
import { allocationReply, type Allocation, type Node } from "../wire/replies";
import { holdsSystem, isIn } from "../wire/states";
import { isRedacted } from "../wire/values";
import { RecordKind } from "./records";

const heldAllocationSchema = allocationReply.pick({ uuid: true, name: true, traits: true, owner: true, extra: true });
/** What it takes to make an allocation again. */
export type HeldAllocation = z.infer<typeof heldAllocationSchema>;

export const heldAllocation = (allocation: Allocation): HeldAllocation => heldAllocationSchema.parse(allocation);

/** Kept in the node's `extra`, because Ironic empties `instance_info`, claim and all, even when undeploying fails. */
const undeploySchema = z.object({
  phase: z.literal("undeploying"),
  /** The ID in the claim of the deployment that is being removed. */
  id: z.string(),
  /** The value to put back, where we have turned automated cleaning off for this undeploy. */
  automatedClean: z.boolean().nullable().optional(),
  /** The node's own retirement, which is lifted so that its failed cleaning can run again. */
  retirement: z.object({ reason: z.string().nullable(), isErased: z.literal(true).optional() }).optional(),
  /** Ironic deletes the node's allocation, which is to be put back. */
  allocation: heldAllocationSchema.optional(),
  /** The same host is to be installed on the node again. */
  reinstall: z.literal(true).optional(),
});
export type UndeployRecord = z.infer<typeof undeploySchema>;

export const UNDEPLOY = new RecordKind(undeploySchema, "extra", "undeploy");

/** Marks a node that is retired only for its cleaning to end in `manageable`, where nobody can allocate it. */
export const BRIEF_RETIREMENT = "terraform-provider-ironic is installing this node again";

type Retirement = Pick<Node, "retired" | "retired_reason">;

export function inBriefRetirement({ retired, retired_reason }: Retirement): boolean {
  return retired === true && retired_reason === BRIEF_RETIREMENT;
}

export function isRetired(node: Retirement): boolean {
  return node.retired === true && !inBriefRetirement(node);
}

/** The node without what an undeploy of ours has changed for its own length. */
export function withoutBorrowed(node: Node): Node {
  const { automatedClean, retirement } = UNDEPLOY.read(node) ?? {};
  return {
    ...node,
    ...(inBriefRetirement(node) && { retired: false, retired_reason: null }),
    ...(retirement && { retired: true, retired_reason: retirement.reason }),
    ...(automatedClean !== undefined && { automated_clean: automatedClean }),
  };
}

type Holdable = Pick<Node, "extra" | "provision_state" | "instance_uuid">;

/** Whether somebody else has reserved the node in the moment that an undeploy of ours had freed it. */
export function isTakenByAnother(node: Holdable): boolean {
  const record = UNDEPLOY.read(node);
  const isReserved = isIn(node, "available") && node.instance_uuid !== null;
  return record !== undefined && isReserved && node.instance_uuid !== record.allocation?.uuid;
}

/** Whether an undeploy that is on record has taken the system away, and has not got to its end. */
export function isHalfUndeployed(node: Holdable): boolean {
  return UNDEPLOY.read(node) !== undefined && !holdsSystem(node) && !isTakenByAnother(node);
}

/** The record of an undeploy whose host is to get the node back, although Ironic shows no reservation. */
export function holdOn(node: Holdable): UndeployRecord | undefined {
  const record = isHalfUndeployed(node) && node.instance_uuid === null ? UNDEPLOY.read(node) : undefined;
  return record?.allocation || record?.reinstall || record?.retirement ? record : undefined;
}

/** Whether such an undeploy has not got to the end of its erase. */
export function owesErase(node: Node): boolean {
  const record = UNDEPLOY.read(node);
  if (!record || record.retirement?.isErased) return false;
  // A retired node ends its cleaning in manageable. One that was taken there from a failure keeps its error.
  if (isIn(node, "manageable")) return isRedacted(node.last_error) ? !node.retired : Boolean(node.last_error);
  return isIn(node, "deleting", "error", "cleaning", "clean wait", "clean hold", "clean failed");
}
