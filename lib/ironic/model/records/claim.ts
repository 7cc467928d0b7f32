import * as z from "zod";
import type { Json, JsonObject } from "../../../json";
import { imageUrlIn } from "../deployment/image";
import type { Node } from "../wire/replies";
import { isDeployed, isIn, movedSince } from "../wire/states";
import { fingerprint, RECORD_KEY, RecordKind } from "./records";

const digestsSchema = z.object({
  /** A salted digest of each argument that makes up the system, by the caller's name for it. */
  arguments: z.record(z.string(), z.string()),
  /** The image's own, if it was known. */
  image: z.string().optional(),
});
/** What a system was installed from. The fingerprint tells that two differ, and this tells in what. */
export type Digests = z.infer<typeof digestsSchema>;

/** Kept in `instance_info`, which Ironic empties when the node is undeployed. */
const claimSchema = z.object({
  phase: z.enum(["deploying", "ready"]),
  id: z.string(),
  /** Of what is installed, or is about to be. Absent when that is not known. */
  fingerprint: z.string().optional(),
  digests: digestsSchema.optional(),
  /** A digest that stands for the workspace which installed it. */
  caller: z.string().optional(),
  /** The keys of `instance_info` that we set. */
  keys: z.array(z.string()),
  /** While deploying: the node's `provision_updated_at` before the verb. */
  since: z.string().nullable().optional(),
  /** While deploying: what the installation is, unless it is the deployment's first. */
  change: z.enum(["rebuild", "reinstall"]).optional(),
  /** While deploying: an earlier attempt has started and not been seen to finish, so there is no system to go back to. */
  overwritten: z.literal(true).optional(),
  /** While deploying: the root device hints were found to select no member of the software RAID. */
  sparesMembers: z.literal(true).optional(),
  /** Somebody else's verb has started the node under this claim, which therefore proves nothing. */
  disowned: z.literal(true).optional(),
  /** The allocation that the node was deployed under. Absent, and never null, in claims of the first release. */
  allocation: z.string().nullable().optional(),
  /** Stands for the image as it was announced, and once finished as Ironic left it. */
  image: z.object({ source: z.string(), checksum: z.string().optional() }).optional(),
  /** While deploying: VIFs are attached for it, and must go again if it never starts. */
  hasVifs: z.literal(true).optional(),
  /**
   * From before our rescue begins until the system is back. `since` is `provision_updated_at` before the verb.
   * `revision` is the password's version, under a name that Ironic does not mask.
   */
  rescue: z.object({ since: z.string().nullable(), revision: z.number().nullable() }).optional(),
});
export type Claim = z.infer<typeof claimSchema>;

export const CLAIM = new RecordKind(claimSchema, "instance_info");

/** A claim that has been disowned counts as none. */
export function readClaim(node: Pick<Node, "instance_info">): Claim | undefined {
  const claim = CLAIM.read(node);
  return claim?.disowned ? undefined : claim;
}

/**
 * Whether a first deployment is under way, or a run died or failed in one. OpenTofu and remote backends save state at
 * most every 20 seconds, so the node and allocation that such a run had just finished are usually in no state either.
 */
export function isHalfDeployed(node: Pick<Node, "instance_info">): boolean {
  const claim = readClaim(node);
  if (claim?.phase !== "deploying" || claim.change || !claim.fingerprint) return false;
  return keepsImage(claim, node);
}

/**
 * Whether the node has the image that the claim announced. If not, somebody may have deployed one of their own by hand
 * and left the claim lying. Ironic itself changes the URL of an image that redirects, and the checksum of one it converts.
 */
export function keepsImage(claim: Claim, node: Pick<Node, "instance_info">): boolean {
  const image = imageMark(node.instance_info);
  const sameChecksum = image.checksum !== undefined && image.checksum === claim.image?.checksum;
  return !claim.image || image.source === claim.image.source || sameChecksum;
}

/** Ironic masks parts of a URL's query, so that is left out. */
export function imageMark(info: JsonObject): NonNullable<Claim["image"]> {
  const { image_checksum } = info;
  const digest = (value: Json | undefined) => fingerprint(typeof value === "string" ? value.split("?")[0] : null);
  return { source: digest(imageUrlIn(info)), ...(image_checksum ? { checksum: digest(image_checksum) } : {}) };
}

/** Whether the verb that an unfinished claim announces has reached the node. */
export function hasStarted(claim: Claim, node: Pick<Node, "provision_updated_at" | "last_error">): boolean {
  return claim.phase === "ready" || movedSince(node, claim.since ?? null);
}

/** Whether an installation has begun to write to the node, and has not been seen to finish. */
export function isOverwritten(node: Node): boolean {
  const claim = readClaim(node);
  return claim?.phase === "deploying" && isDeployed(node) && (claim.overwritten ?? hasStarted(claim, node));
}

/** The record of our rescue, if the machine is running the ramdisk that it booted. */
export function runningRescue(node: Node): Claim["rescue"] {
  const rescue = readClaim(node)?.rescue;
  return rescue && isIn(node, "rescue") && movedSince(node, rescue.since) ? rescue : undefined;
}

/** Keys of `instance_info` that Ironic derives from the image, or rewrites, while it deploys. */
export const DERIVED_KEYS = [
  "image_url",
  "image_type",
  "image_checksum",
  "image_os_hash_algo",
  "image_os_hash_value",
  "image_disk_format",
  // A registry's token, which the agent would show to the next image's server.
  "image_request_authorization_secret",
];

/** What identifies a system that carries no claim, because something else installed it. */
export interface SystemMark {
  /** The node's `provision_updated_at`. */
  stamp: string | null;
  /** Of `instance_info`. */
  info: string;
  instance: string | null;
  /** When the agent last listed its deploy steps. */
  agent: string | null;
}

/** Keys of `instance_info` that change while the system stays. */
const PASSING_KEYS = ["display_name", "rescue_password", "hashed_rescue_password", RECORD_KEY];

/** The deploy interfaces that boot the agent for every installation. */
export const AGENT_INTERFACES = ["direct", "custom-agent", "bootc"];

/** `earlier` fills in for a node from a list, which does not tell of the agent. */
export function markOf(node: Node, earlier?: SystemMark): SystemMark {
  const { driver_internal_info: internal } = node;
  const lasting = Object.entries(node.instance_info).filter(([key]) => !PASSING_KEYS.includes(key));
  return {
    stamp: node.provision_updated_at,
    info: fingerprint(Object.fromEntries(lasting)),
    instance: node.instance_uuid,
    agent: (internal === undefined ? earlier?.agent : internal?.agent_cached_deploy_steps_refreshed) ?? null,
  };
}

/** Whether the node's system is the one that was marked. Where that cannot be told, it is not. */
export function bearsMark(node: Node, mark: SystemMark): boolean {
  if (node.provision_updated_at === mark.stamp) return true;
  // Servicing and rescue move the stamp too, so it takes more to tell them from a new installation.
  if (isIn(node, "deploying", "wait call-back", "deploy hold", "deploy failed", "error")) return false;
  const now = markOf(node);
  if (now.agent !== mark.agent || now.info !== mark.info) return false;
  const agentTells = AGENT_INTERFACES.includes(node.deploy_interface ?? "") && !node.driver_internal_info?.redacted;
  return agentTells || (mark.instance !== null && now.instance === mark.instance);
}

/** That of the system which a finished claim stands for. */
export function installedFingerprint(node: Pick<Node, "instance_info">): string | undefined {
  const claim = readClaim(node);
  return claim?.phase === "ready" ? claim.fingerprint : undefined;
}
