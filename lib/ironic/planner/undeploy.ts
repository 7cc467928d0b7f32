import { asJson } from "../../json";
import {
  blocked,
  bootsLive,
  groupOf,
  isHalfUndeployed,
  isIn,
  mapOps,
  type Node,
  type PatchOp,
  readClaim,
  readUndeployRecord,
  RECORD_KEY,
  UNDEPLOY_PATH,
  undeployRecord,
} from "../model";
import { type Action, DONE, patchOf, setField, verb, type Write } from "./action";
import { attempted, sent, transitions } from "./attempts";
import { recordDamage } from "./built-arrays";
import { eraseDisks } from "./erase";
import type { Situation, UndeployGoal } from "./goal";
import { announcingOps, claimedHints } from "./instance-info";
import { leaveMaintenance } from "./maintenance";
import { leavingOps, turnUnlessTaken } from "./rollout/membership";
import { checkNewSystem, refusalToReuse } from "./new-system";
import { type Owner, owns, refusalOfOwner } from "./ownership";
import { skipListOps } from "./skip-list";
import { nextVifAction } from "./vifs";

// An undeploy goal: removing a system, and seeing its erase through.

type Undeployer = (situation: Situation<UndeployGoal>) => Action;

export const PROTECTED = blocked(
  "protected",
  "is protected",
  'Clear "protected" first, in a change of its own.',
  "protected",
);

/** For a node with a system. */
export const tearDown: Undeployer = (situation) => {
  const { node, goal, attempts } = situation;
  // Ours is gone, and somebody has been quick to deploy the node again.
  if (sent(attempts, "deleted", "provide")) return DONE;
  if (!owns(goal.owner, node)) return refusalOfOwner(goal.owner);
  if (node.protected && !goal.unprotect) return PROTECTED;
  const inTurn = goal.takesTurn === true && groupOf(node) !== undefined;
  return (
    (inTurn ? turnUnlessTaken(attempts, { work: "installation" }) : undefined) ??
    recordDamage(node) ??
    checkSuccessor(situation) ??
    leaveMaintenance(node) ??
    validateSuccessor(situation) ??
    recordUndeploy(node, goal.owner, inTurn ? [] : leavingOpsOf(situation)) ??
    spareDisks(situation) ??
    verb("deleted")
  );
};

/** A system that goes for good leaves its group at once, so that its erase holds up no other member. */
function leavingOpsOf({ node, goal }: Situation<UndeployGoal>): PatchOp[] {
  return goal.staysMember ? [] : leavingOps(node);
}

/** A live ISO has not written to the disks, so they are cleaned only for a reinstall. */
function spareDisks({ node, goal }: Situation<UndeployGoal>): Write | undefined {
  const record = readUndeployRecord(node);
  const isLive = bootsLive(node.instance_info) && !goal.staysMember && !goal.cannotSkipCleaning;
  if (!isLive || !record || node.automated_clean === false) return undefined;
  const borrowed = asJson({ ...record, automatedClean: node.automated_clean });
  return patchOf([setField(UNDEPLOY_PATH, borrowed), setField("/automated_clean", false)]);
}

function checkSuccessor(situation: Situation<UndeployGoal>): Action | undefined {
  const { successor } = situation.goal;
  // An undeploy that has failed half-way has no system left to spare.
  if (!successor || isIn(situation.node, "error")) return undefined;
  return (
    refusalToReuse(situation.node) ??
    (successor === "any system" ? undefined : checkNewSystem(situation, successor, {}))
  );
}

/** Ironic validates only what is on the node's record, so the new system is put there first. */
function validateSuccessor(situation: Situation<UndeployGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  const nothingToLose = isIn(node, "wait call-back", "deploy failed", "error");
  if (typeof goal.successor !== "object" || nothingToLose || attempted(attempts, "validate")) return undefined;
  // The old system may yet stay, and then needs the hints that found its disk.
  const system = { ...goal.successor, instanceInfo: { ...claimedHints(node), ...goal.successor.instanceInfo } };
  // The claim has no fingerprint, because nothing is ever installed under it.
  return patchOf(announcingOps(situation, system, { id: goal.owner.id, change: "rebuild" })) ?? { kind: "validate" };
}

/** Ironic takes no patch while it waits for the agent, so an undeploy from there goes on record only if it fails. */
export function recordUndeploy(node: Node, { id }: Owner, also: PatchOp[] = []): Write | undefined {
  if (isIn(node, "wait call-back")) return undefined;
  const record = readUndeployRecord(node);
  const ops = record?.id === id ? [] : [setField(UNDEPLOY_PATH, asJson({ ...record, ...undeployRecord(id) }))];
  ops.push(...skipListOps(node), ...also);
  return patchOf(node.protected ? [...ops, setField("/protected", false)] : ops);
}

/** The next step of an erase that the owner's undeploy still owes a node without a system. */
export function finishErase({ node, attempts }: Situation, owner: Owner): Action | undefined {
  const recovering = transitions(attempts).at(-1)?.transition.target === "manage" && readUndeployRecord(node);
  if (!owns(owner, node) || !(isHalfUndeployed(node) || recovering)) return undefined;
  return leaveMaintenance(node) ?? (isIn(node, "manageable") ? eraseAgain(node) : verb("manage"));
}

/** Ironic does not provide a retired node, so its erase is asked for by name. */
function eraseAgain({ retired }: Node): Write {
  return retired ? eraseDisks("full") : verb("provide");
}

/** For a node without a system. */
export const afterSystem: Undeployer = (situation) => {
  const { node, goal } = situation;
  if (!owns(goal.owner, node)) return DONE;
  return (
    patchOf(skipListOps(node)) ??
    finishErase(situation, goal.owner) ??
    nextVifAction(situation, readClaim(node)?.hasVifs && []) ??
    patchOf([...withdrawingOps(node), ...undeployClosingOps(node), ...leavingOpsOf(situation)]) ??
    DONE
  );
};

/** What a deployment wrote before it failed to start must not leak into the next one. */
function withdrawingOps(node: Node): PatchOp[] {
  const claim = readClaim(node);
  if (!claim) return [];
  // Ironic notes the image's type before it validates the deployment.
  const previous = Object.fromEntries([...claim.keys, "image_type", RECORD_KEY].map((key) => [key, null]));
  return mapOps("instance_info", { actual: node.instance_info, wanted: {}, previous });
}

export function undeployClosingOps(node: Node): PatchOp[] {
  const record = readUndeployRecord(node);
  if (!record) return [];
  const borrowed = record.automatedClean === undefined ? [] : [setField("/automated_clean", record.automatedClean)];
  return [...borrowed, { op: "remove", path: UNDEPLOY_PATH }];
}
