import * as z from "zod";
import { readRecord, RECORD_KEY, RECORD_VERSION } from "./records";
import type { Node } from "./replies";
import { movedSince } from "./states";

/** Kept in `instance_info`, which Ironic empties when the node is undeployed. */
const claimSchema = z.object({
  version: z.literal(RECORD_VERSION),
  phase: z.enum(["deploying", "ready"]),
  id: z.string(),
  /** Of what is installed, or is about to be. Absent when that is not known. */
  fingerprint: z.string().optional(),
  /** The keys of `instance_info` that we set. */
  keys: z.array(z.string()),
  /** While deploying: the node's `provision_updated_at` before the verb. */
  since: z.string().nullable().optional(),
});
export type Claim = z.infer<typeof claimSchema>;

export const CLAIM_PATH = `/instance_info/${RECORD_KEY}`;

export function readClaim(node: Pick<Node, "instance_info">): Claim | undefined {
  return readRecord(node.instance_info, claimSchema);
}

/**
 * Whether a run died, or failed, while it deployed this node. OpenTofu and remote backends save state at most every
 * 20 seconds, so the node and allocation that such a run had just finished are usually in no state either.
 */
export function isHalfDeployed(node: Pick<Node, "instance_info">): boolean {
  return readClaim(node)?.phase === "deploying";
}

/** Whether the verb that an unfinished claim announces has reached the node. */
export function hasStarted(claim: Claim, node: Pick<Node, "provision_updated_at" | "last_error">): boolean {
  return claim.phase === "ready" || movedSince(node, claim.since ?? null);
}

/** Keys of `instance_info` that Ironic derives from the image, or rewrites, while it deploys. */
export const DERIVED_KEYS = [
  "image_url",
  "image_type",
  "image_checksum",
  "image_os_hash_algo",
  "image_os_hash_value",
  "image_disk_format",
];
