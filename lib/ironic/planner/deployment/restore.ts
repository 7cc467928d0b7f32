import { type JsonObject, pick } from "../../../json";
import {
  bootsLive,
  CLAIM,
  type Claim,
  factsOf,
  fastTrackOf,
  imageMark,
  isDeployed,
  isIn,
  JOURNAL,
  mapOps,
  MEMBER,
  type Node,
  type PatchOp,
  readClaim,
  readJournal,
  refused,
} from "../../model";
import { type Action, DONE, patchOf, verb, WAIT } from "../action";
import { patchedPaths } from "../attempts";
import type { DeployGoal, NodeGoal, Situation } from "../goal";
import { allocationOf, instanceOps } from "./instance-info";
import { FOREIGN } from "./ownership";

// Putting back the records that Ironic has lost. Nothing here boots or cleans a machine.

/**
 * The state for a node that has been put back as far as `manageable`. `was` is its last known one, and a system may have
 * been installed since. So a machine that is on for no other reason stays out of the pool, for its deployment to adopt.
 */
export function stateAfterRestoring(node: Node, { was, goal }: { was: string; goal: NodeGoal }): NodeGoal["state"] {
  if (goal.state === "adopted") return "adopted";
  const mayIdleOn = goal.power === "power on" || (fastTrackOf(node) ?? goal.serverHasFastTrack);
  const isIdle = was === "available" && (node.power_state !== "power on" || mayIdleOn);
  return isIdle ? "available" : "manageable";
}

/** Whether the node has been put back, and no system has been claimed on it since. */
export function awaitsItsSystem(node: Node): boolean {
  return readJournal(node).restored === true && !readClaim(node);
}

export function restoredClosingOps(node: Node): PatchOp[] {
  const { restored, mayBeInUse, ...journal } = readJournal(node);
  return restored ? [JOURNAL.op(journal)] : [];
}

/** Adopts the system that the machine runs, and claims it again. */
export function restoreSystem(situation: Situation<DeployGoal>): Action {
  const { node, goal, attempts } = situation;
  if (factsOf(node)?.motion === "busy") return WAIT;
  if (readClaim(node)?.id === goal.owner.id) return DONE;
  if (!awaitsItsSystem(node)) return isDeployed(node) ? FOREIGN : NOT_RESTORED;
  if (isIn(node, "active")) return patchOf(claimingOps(situation)) ?? DONE;
  if (!isIn(node, "manageable")) return verb("manage");

  // Adoption acts on `instance_info`: it may reboot for secure boot, and it ejects all media but a live ISO.
  const wanted: JsonObject = bootsLive(goal.instanceInfo)
    ? pick(goal.instanceInfo, ["boot_iso", "deploy_interface"])
    : {};
  const written = patchedPaths(attempts);
  return patchOf(mapOps("instance_info", { actual: node.instance_info, wanted, written })) ?? verb("adopt");
}

const NOT_RESTORED = refused("has been enrolled anew since its record was lost", "Refresh, and plan again.");

function claimingOps({ node, goal }: Situation<DeployGoal>): PatchOp[] {
  const claim: Claim = {
    phase: "ready",
    id: goal.owner.id,
    ...pick(goal, ["fingerprint", "digests", "caller"]),
    keys: Object.keys(goal.instanceInfo),
    allocation: allocationOf(node),
    image: imageMark(goal.instanceInfo),
  };
  return [
    ...instanceOps(node, goal),
    CLAIM.op(claim),
    ...MEMBER.ops(node, goal.member ?? undefined),
    ...restoredClosingOps(node),
  ];
}
