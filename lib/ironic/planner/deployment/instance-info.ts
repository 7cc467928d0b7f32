import { containsMask, isObject, matches, type Json, type JsonObject } from "../../../json";
import {
  addressIn,
  CLAIM,
  DERIVED_KEYS,
  imageMark,
  isDeployed,
  isOverwritten,
  mapOps,
  parseCapabilities,
  readClaim,
  RECORD_KEY,
  stampBefore,
  type Claim,
  type Node,
  type PatchOp,
} from "../../model";
import { setField } from "../action";
import { patchedPaths, type Attempts } from "../attempts";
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

// The agent passes over the devices in a node's `skip_block_devices`, when it looks for the root disk and also when it
// erases. So our entry is there only while a system is being installed.

const PATH = "/properties/skip_block_devices";

/** What each matches. Without the leading slash, they also tell our entry from anybody else's. */
const OUR_NAMES = { arrays: "<in> dev/md", devices: "<in> dev/" };

const isOurs = (entry: Json) => isObject(entry) && Object.values(OUR_NAMES).some((name) => name === entry.name);

/** The devices that the agent must not take for the root disk. */
export interface Skipped {
  kind: keyof typeof OUR_NAMES;
  belowGb: number;
}

/** The patch that hides these from the agent, or without any shows them again. */
export function skipListOps({ properties }: Node, skipped?: Skipped): PatchOp[] {
  const actual = Array.isArray(properties.skip_block_devices) ? properties.skip_block_devices : [];
  const ours = skipped ? [{ name: OUR_NAMES[skipped.kind], size: `< ${skipped.belowGb}` }] : [];
  if (matches(ours, actual.filter(isOurs))) return [];
  const wanted = [...actual.filter((entry) => !isOurs(entry)), ...ours];
  return [wanted.length > 0 ? setField(PATH, wanted) : { op: "remove", path: PATH }];
}
