import {
  blocked,
  bootsLive,
  DRAIN,
  groupOf,
  holdsSystem,
  isIn,
  isTakenByAnother,
  mapOps,
  owesErase,
  readClaim,
  RECORD_KEY,
  UNDEPLOY,
  type Node,
  type PatchOp,
} from "../../model";
import { DONE, patchOf, setField, verb, WAIT, type Action, type Write } from "../action";
import { unlessDead } from "../allocation/failover";
import {
  borrowingOps,
  endRetirement,
  giveBack,
  holdingOps,
  undeployClosingOps,
  withdrawRecord,
} from "../allocation/hold";
import { attempted, sent, transitions } from "../attempts";
import type { DeployGoal, DetachGoal, Situation, UndeployGoal } from "../goal";
import { leaveMaintenance } from "../node/maintenance";
import { drainFirst, resumeNow } from "../rollout/drain";
import { leavingOps, turnUnlessTaken } from "../rollout/membership";
import { recordDamage } from "./built-arrays";
import { announcingOps, claimedHints, skipListOps } from "./instance-info";
import { checkNewSystem, refusalToReuse } from "./new-system";
import { owns, refusalOfOwner } from "./ownership";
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
  const isGone = sent(attempts, "deleted", "provide");
  if (!owns(goal.owner, node)) return withdrawRecord(situation) ?? (isGone ? DONE : refusalOfOwner(goal.owner));
  if (isGone) return DONE;
  if (node.protected && !goal.unprotect) return PROTECTED;
  const inTurn = goal.turn !== undefined && groupOf(node) !== undefined;
  return (
    unlessDead(situation) ??
    (inTurn ? turnUnlessTaken(attempts, { work: "installation", atOnce: goal.turn === "at once" }) : undefined) ??
    recordDamage(node) ??
    checkSuccessor(situation) ??
    leaveMaintenance(node) ??
    validateSuccessor(situation) ??
    drainFirst(situation) ??
    recordUndeploy(situation, inTurn ? [] : leavingOpsOf(situation)) ??
    spareDisks(situation) ??
    verb("deleted")
  );
};

export function detach(situation: Situation<DetachGoal>): Action {
  const { node, goal } = situation;
  if (!owns(goal.owner, node)) return DONE;
  if (goal.from === "VIFs") return nextVifAction(situation, []) ?? DONE;
  const ops = holdsSystem(node) ? [...leavingOps(node), ...undeployClosingOps(node)] : [];
  return ops.length > 0 && isIn(node, "wait call-back") ? WAIT : (patchOf(ops) ?? DONE);
}

/** A system that goes for good leaves its group at once, so that its erase holds up no other member. */
function leavingOpsOf({ node, goal }: Situation<UndeployGoal>): PatchOp[] {
  return goal.staysMember ? [] : leavingOps(node);
}

/** A live ISO has not written to the disks, so they are cleaned only for a reinstall. */
function spareDisks({ node, goal }: Situation<UndeployGoal>): Write | undefined {
  const record = UNDEPLOY.read(node);
  const isLive = bootsLive(node.instance_info) && !goal.staysMember && !goal.cannotSkipCleaning;
  return isLive && record && node.automated_clean !== false ? patchOf(borrowingOps(node, record)) : undefined;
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
export function recordUndeploy(
  situation: Situation<DeployGoal | UndeployGoal>,
  also: PatchOp[] = [],
): Write | undefined {
  const { node } = situation;
  if (isIn(node, "wait call-back")) return undefined;
  const ops = [...holdingOps(situation), ...skipListOps(node), ...also];
  return patchOf(node.protected ? [...ops, setField("/protected", false)] : ops);
}

/** The next step that the owner's undeploy still owes a node without a system: its erase, and its return to its host. */
export function finishUndeploy(situation: Situation<DeployGoal | UndeployGoal>): Action | undefined {
  return endRetirement(situation) ?? retireAgain(situation) ?? finishErase(situation) ?? giveBack(situation);
}

function finishErase({ node, attempts }: Situation): Action | undefined {
  const record = UNDEPLOY.read(node);
  const recovering = transitions(attempts).at(-1)?.transition.target === "manage" && !record?.retirement?.isErased;
  if (!record || (!owesErase(node) && !recovering)) return undefined;
  if (!isIn(node, "manageable")) return leaveMaintenance(node) ?? verb("manage");
  if (!node.retired) return leaveMaintenance(node) ?? verb("provide");
  // Only the site knows its own clean steps, and runs them only on the way to available, which is closed to a retired node.
  const retirement = { reason: node.retired_reason ?? null };
  return leaveMaintenance(node) ?? patchOf([UNDEPLOY.op({ ...record, retirement }), setField("/retired", false)]);
}

/** Takes a node out of the pool again that was let in only to be cleaned. */
function retireAgain({ node }: Situation): Action | undefined {
  const record = UNDEPLOY.read(node);
  const { retirement } = record ?? {};
  if (!record || !retirement || node.retired || isTakenByAnother(node)) return undefined;
  if (isIn(node, "available")) {
    return patchOf(UNDEPLOY.ops(node, { ...record, retirement: { ...retirement, isErased: true } })) ?? verb("manage");
  }
  return retirement.isErased
    ? patchOf([setField("/retired", true), setField("/retired_reason", retirement.reason)])
    : undefined;
}

/** For a node without a system. */
export const afterSystem: Undeployer = (situation) => {
  const { node, goal } = situation;
  if (!owns(goal.owner, node)) return (UNDEPLOY.read(node) ? undefined : giveBack(situation)) ?? DONE;
  return (
    patchOf(skipListOps(node)) ??
    finishUndeploy(situation) ??
    nextVifAction(situation, readClaim(node)?.hasVifs && []) ??
    (goal.hasMoved ? resumeNow(situation, goal) : undefined) ??
    patchOf([...withdrawingOps(node), ...closingOps(situation)]) ??
    DONE
  );
};

/** A reinstall that has yet to begin its installation keeps its hold. A successor resumes what its predecessor drained. */
function closingOps({ node, goal: { staysMember, successor } }: Situation<UndeployGoal>): PatchOp[] {
  if (staysMember) return successor || !UNDEPLOY.read(node)?.reinstall ? undeployClosingOps(node) : [];
  return [...undeployClosingOps(node), ...leavingOps(node), ...DRAIN.ops(node, undefined)];
}

/** What a deployment wrote before it failed to start must not leak into the next one. */
function withdrawingOps(node: Node): PatchOp[] {
  const claim = readClaim(node);
  if (!claim) return [];
  // Ironic notes the image's type before it validates the deployment.
  const previous = Object.fromEntries([...claim.keys, "image_type", RECORD_KEY].map((key) => [key, null]));
  return mapOps("instance_info", { actual: node.instance_info, wanted: {}, previous });
}
