import { containsMask, type JsonObject, matches } from "../../../json";
import {
  addressIn,
  CLAIM,
  type Claim,
  DERIVED_KEYS,
  imageMark,
  isDeployed,
  isOverwritten,
  mapOps,
  type Node,
  parseCapabilities,
  type PatchOp,
  readClaim,
  RECORD_KEY,
  stampBefore,
} from "../../model";
import { setField } from "../action";
import { type Attempts, patchedPaths } from "../attempts";
import type { NewSystem, Situation } from "../goal";

// What a deployment writes into a node's `instance_info`.

const INSTANCE_INFO = "/instance_info";

function wantedInfo(node: Node, { instanceInfo, name }: NewSystem): JsonObject {
  const info = { ...instanceInfo, ...(name && { display_name: name }) };
  // Ironic turns secure boot on only when the instance asks for it too.
  if (!matches(true, parseCapabilities(node.properties.capabilities).secure_boot)) return info;
  return { ...info, capabilities: { secure_boot: "true", ...parseCapabilities(instanceInfo.capabilities) } };
}

/** The keys that an earlier system has left, and that the new one must not inherit. */
function staleKeys(node: Node, previousKeys: NewSystem["previousKeys"]): string[] {
  const earlier = readClaim(node)?.keys ?? previousKeys ?? [];
  // What Ironic worked out for the last image would be taken as the truth about the new one.
  return [...earlier, ...(isDeployed(node) ? DERIVED_KEYS : [])];
}

/** What others have put in `instance_info`. A new system inherits it, unless an undeploy comes first. */
export function inheritedInfo(node: Node, previousKeys?: NewSystem["previousKeys"]): JsonObject {
  const ours = [...staleKeys(node, previousKeys), RECORD_KEY];
  return Object.fromEntries(Object.entries(node.instance_info).filter(([key]) => !ours.includes(key)));
}

/** The root device hints of the node's system, as a part of `instance_info`, if it was we who set them. */
export function claimedHints(node: Node): JsonObject | undefined {
  const { root_device } = node.instance_info;
  return root_device && readClaim(node)?.keys.includes("root_device") ? { root_device } : undefined;
}

export function instanceOps(node: Node, system: NewSystem, written = new Set<string>()): PatchOp[] {
  const previous = Object.fromEntries(staleKeys(node, system.previousKeys).map((key) => [key, null]));
  return mapOps("instance_info", { actual: node.instance_info, wanted: wantedInfo(node, system), previous, written });
}

/** The patch that describes the system to Ironic, and claims it. Empty once the node has it. */
export function announcingOps(
  { node, attempts }: Situation,
  system: NewSystem,
  installation: Pick<Claim, "id" | "fingerprint" | "digests" | "caller" | "change" | "sparesMembers" | "hasVifs">,
): PatchOp[] {
  const wanted = wantedInfo(node, system);
  const claim: Claim = {
    phase: "deploying",
    ...installation,
    keys: Object.keys(wanted),
    since: stampBefore(node, readClaim(node)?.since),
    overwritten: isOverwritten(node) || undefined,
    allocation: allocationOf(node),
    image: imageMark(wanted),
  };
  const ops = [...instanceOps(node, system, patchedPaths(attempts)), ...CLAIM.ops(node, claim)];
  if (ops.length === 0 || isDeployed(node)) return ops;

  // Two runs may patch an available node at once. With the whole map in each patch, the later one leaves no mixture.
  const whole = { ...inheritedInfo(node, system.previousKeys), ...wanted, ...CLAIM.entry(claim) };
  return containsMask(whole) ? ops : [setField(INSTANCE_INFO, whole)];
}

/** The patch that records another address for the image that the node runs. Only a system with a claim has our record. */
export function readdressingOps({ node, attempts }: Situation, system: NewSystem): PatchOp[] {
  const claim = readClaim(node);
  if (claim?.phase !== "ready") return [];
  const [actual, wanted] = [node.instance_info, addressIn(system.instanceInfo)];
  const ops = mapOps("instance_info", { actual, wanted, previous: addressIn(actual), written: patchedPaths(attempts) });
  const keys = [...new Set([...claim.keys, ...Object.keys(wanted)])];
  return ops.length > 0 ? [...ops, CLAIM.op({ ...claim, keys, image: imageMark(wanted) })] : [];
}

/** Whether this run has written a claim. */
export function hasClaimed(attempts: Attempts): boolean {
  const paths = patchedPaths(attempts);
  return paths.has(CLAIM.path) || paths.has(INSTANCE_INFO);
}

/** An allocation that was deleted under the system is still the one that it was deployed under. */
export function allocationOf(node: Node): string | null {
  return node.allocation_uuid ?? (isDeployed(node) ? readClaim(node)?.allocation : null) ?? null;
}
