import * as z from "zod";
import { readRecord, RECORD_VERSION, UNDEPLOY_KEY } from "./records";
import { isRedacted } from "./redaction";
import type { Node } from "./replies";
import { isIn } from "./states";

/** Kept in the node's `extra`, because Ironic empties `instance_info`, claim and all, even when undeploying fails. */
const undeploySchema = z.object({
  version: z.literal(RECORD_VERSION),
  phase: z.literal("undeploying"),
  /** The ID in the claim of the deployment that is being removed. */
  id: z.string(),
  /** The value to put back, where we have turned automated cleaning off for this undeploy. */
  automatedClean: z.boolean().nullable().optional(),
});
export type UndeployRecord = z.infer<typeof undeploySchema>;

export const UNDEPLOY_PATH = `/extra/${UNDEPLOY_KEY}`;

export function undeployRecord(id: string) {
  return { version: RECORD_VERSION, phase: "undeploying", id } satisfies UndeployRecord;
}

export function readUndeployRecord(node: Pick<Node, "extra">): UndeployRecord | undefined {
  return readRecord(node.extra, undeploySchema, UNDEPLOY_KEY);
}

/** Whether an undeploy that is on record has been started, and has not got to the end of its erase. */
export function isHalfUndeployed(node: Pick<Node, "extra" | "provision_state" | "last_error" | "retired">): boolean {
  if (!readUndeployRecord(node)) return false;
  // A retired node ends its cleaning in manageable. One that was taken there from a failure keeps its error.
  if (isIn(node, "manageable")) return isRedacted(node.last_error) ? !node.retired : Boolean(node.last_error);
  return isIn(node, "deleting", "error", "cleaning", "clean wait", "clean hold", "clean failed");
}
