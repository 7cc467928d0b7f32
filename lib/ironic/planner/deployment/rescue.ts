import { isDeepStrictEqual } from "node:util";
import {
  CLAIM,
  type Claim,
  type Failure,
  groupOf,
  isIn,
  isSettled,
  MEMBER,
  type Node,
  type PatchOp,
  readClaim,
  refused,
  runningRescue,
  stampBefore,
} from "../../model";
import { type Action, DONE, patchOf, setField, verb, WAIT } from "../action";
import { attempted, sent } from "../attempts";
import type { DeployGoal, Situation } from "../goal";
import { leaveMaintenance } from "../node/maintenance";
import { turnUnlessTaken } from "../rollout/membership";
import { allocationOf } from "./instance-info";

// Running the rescue ramdisk in place of a system, and booting the system again. Neither touches the disks.

const RESCUE_PATH = `${CLAIM.path}/rescue`;

export const isInRescue = (node: Node) => isIn(node, "rescue", "rescue failed", "unrescue failed");

export function refusalOfRescue({ node, goal }: Situation<DeployGoal>): Failure | undefined {
  const rescueInterface = goal.instanceInfo.rescue_interface ?? node.rescue_interface;
  if (!goal.rescue || rescueInterface !== "no-rescue") return undefined;
  const advice = 'Set its "rescue_interface" to "agent". Ironic must enable that, and have a rescue ramdisk.';
  return refused("cannot be rescued, because its rescue interface is no-rescue", advice, "rescue");
}

/** The next step of the goal's rescue. */
export function enterRescue(situation: Situation<DeployGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  if (!goal.rescue || runningRescue(node)?.revision === goal.rescue.revision) return undefined;
  if (sent(attempts, "rescue")) return refused("was taken out of rescue by somebody else", "Refresh, and plan again.");
  if (!isIn(node, "active") && !isInRescue(node)) {
    return refused("cannot be rescued", "Bring it back to active first.", "rescue");
  }
  const { password, revision } = goal.rescue;
  const rescue = { since: stampBefore(node, readClaim(node)?.rescue?.since), revision };
  return (
    turnInGroup(situation, false) ??
    leaveMaintenance(node) ??
    patchOf(recordingOps(situation, rescue)) ?? {
      kind: "transition",
      transition: { target: "rescue", rescue_password: password },
    }
  );
}

function recordingOps({ node, goal }: Situation<DeployGoal>, rescue: NonNullable<Claim["rescue"]>): PatchOp[] {
  const claim = readClaim(node);
  if (claim) return isDeepStrictEqual(claim.rescue, rescue) ? [] : [setField(RESCUE_PATH, rescue)];
  // An imported system is known by its provision stamp, which the rescue is about to move.
  const keys = [...(goal.previousKeys ?? [])];
  return [CLAIM.op({ phase: "ready", id: goal.owner.id, keys, rescue, allocation: allocationOf(node) })];
}

/** The next step in booting the system again, if it is a rescue of ours that keeps it down. */
export function unrescue(situation: Situation<DeployGoal>): Action | undefined {
  const { node } = situation;
  if (!readClaim(node)?.rescue || !isInRescue(node)) return undefined;
  return turnInGroup(situation, true) ?? leaveMaintenance(node) ?? verb("unrescue");
}

/** The next step in ending a rescue that the goal no longer asks for. Its record stays until the system answers. */
export function leaveRescue(situation: Situation<DeployGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  if (goal.rescue !== null || !readClaim(node)?.rescue) return undefined;
  const probe = goal.member === undefined ? MEMBER.read(node)?.probe : goal.member?.probe;
  const awaits = probe && isIn(node, "active") && !attempted(attempts, "await-ready");
  return (
    unrescue(situation) ?? (awaits ? { kind: "await-ready", probe } : patchOf([{ op: "remove", path: RESCUE_PATH }]))
  );
}

const RESCUED_BY_DEPLOYMENT = refused(
  "is in the rescue that its deployment asks for",
  'Remove the rescue block, and apply. In the library, call "unrescue".',
);

/** The system is down already, so this takes no turn. */
export function endRescueByHand({ node }: Situation): Action {
  if (!isSettled(node)) return WAIT;
  if (!isInRescue(node)) return DONE;
  return readClaim(node)?.rescue ? RESCUED_BY_DEPLOYMENT : (leaveMaintenance(node) ?? verb("unrescue"));
}

/** Outside a group, nothing says that two machines must not be down together. */
function turnInGroup({ node, attempts }: Situation, harmless: boolean): Action | undefined {
  return groupOf(node) === undefined ? undefined : turnUnlessTaken(attempts, { work: "rescue", harmless });
}
