import {
  awaitsFencing,
  BRIEF_RETIREMENT,
  failed,
  holdOn,
  holdsSystem,
  inBriefRetirement,
  isIn,
  isRetired,
  isTakenByAnother,
  owesErase,
  readClaim,
  UNDEPLOY,
  type Node,
  type PatchOp,
  type UndeployRecord,
} from "../../model";
import { patchOf, setField, verb, WAIT, type Action } from "../action";
import { sent } from "../attempts";
import { awaitOtherRun } from "../deployment/ownership";
import type { DeployGoal, Situation, UndeployGoal } from "../goal";
import { leaveMaintenance } from "../node/maintenance";
import { leavingOps } from "../rollout/membership";

// An undeploy makes Ironic delete the node's allocation, and offer the node to anybody. So the allocation goes on the
// undeploy's record, which every placement of ours respects. For other clients the node is retired while it is cleaned.

type Undeploy = Situation<DeployGoal | UndeployGoal>;

const isReinstall = ({ goal }: Undeploy) => goal.kind === "deploy" || goal.staysMember === true;

/** The patch that puts an undeploy on record, with all that it takes to give the node back to its host. */
export function holdingOps(situation: Undeploy): PatchOp[] {
  const { node, goal } = situation;
  const found = UNDEPLOY.read(node);
  const earlier = found?.id === goal.owner.id || !holdsSystem(node) ? found : { automatedClean: found?.automatedClean };
  const ops = UNDEPLOY.ops(node, {
    ...earlier,
    phase: "undeploying",
    id: goal.owner.id,
    ...(goal.allocation && { allocation: goal.allocation }),
    reinstall: isReinstall(situation) || undefined,
  });

  // Ironic allocates no node without a class, and makes even a retired one available if it does not clean it.
  const helps = isReinstall(situation) && node.resource_class && node.automated_clean !== false && holdsSystem(node);
  if (!helps || !goal.mayRetire || node.retired) return ops;
  return [...ops, setField("/retired", true), setField("/retired_reason", BRIEF_RETIREMENT)];
}

const unretiringOps = (node: Node) => (inBriefRetirement(node) ? [setField("/retired", false)] : []);

/** What comes first on a node without a system. One whose erase has ended is to become available without another. */
export function endRetirement({ node }: Situation): Action | undefined {
  const record = UNDEPLOY.read(node);
  if (!inBriefRetirement(node)) return undefined;
  if (!record || !isIn(node, "manageable") || owesErase(node)) return patchOf(unretiringOps(node));
  return patchOf([...unretiringOps(node), ...borrowingOps(node, record)]);
}

/** The patch that turns automated cleaning off for the length of an undeploy. */
export function borrowingOps(node: Node, record: UndeployRecord): PatchOp[] {
  return [UNDEPLOY.op({ automatedClean: node.automated_clean, ...record }), setField("/automated_clean", false)];
}

/** So many reservations may fail, for a lock or for another client's that is given back. */
const MOST_TRIES = 3;

const TAKEN = failed(
  "was undeployed, and its allocation could not be put back",
  "Another client may have taken the node. The next run makes a new allocation.",
);

/** The next step in giving an erased node back to its host. */
export function giveBack(situation: Undeploy): Action | undefined {
  const { node, goal, attempts } = situation;
  const record = UNDEPLOY.read(node);
  if (isRetired(node) || !(record ?? sent(attempts, "deleted"))) return undefined;
  if (isIn(node, "manageable")) return record && (leaveMaintenance(node) ?? verb("provide"));
  if (isTakenByAnother(node))
    return awaitOtherRun(situation) ?? patchOf([...undeployClosingOps(node), ...leavingOps(node)]);

  const allocation = goal.allocation ?? record?.allocation;
  if (!allocation || !isIn(node, "available") || node.instance_uuid === allocation.uuid) return undefined;
  const tries = attempts.filter(({ kind }) => kind === "allocate").length;
  return tries < MOST_TRIES ? (leaveMaintenance(node) ?? { kind: "allocate", allocation }) : TAKEN;
}

/** The patch that gives back what an undeploy has borrowed. The rest of its record stays. */
export function returningOps(node: Node): PatchOp[] {
  const automatedClean = UNDEPLOY.read(node)?.automatedClean;
  if (automatedClean === undefined) return [];
  return [setField("/automated_clean", automatedClean), { op: "remove", path: `${UNDEPLOY.path}/automatedClean` }];
}

export function undeployClosingOps(node: Node): PatchOp[] {
  return [...unretiringOps(node), ...returningOps(node), ...UNDEPLOY.ops(node, undefined)];
}

/** Left beside another's system, the record of our undeploy would one day pass their erase off as ours. */
export function withdrawRecord({ node, goal }: Undeploy): Action | undefined {
  if (UNDEPLOY.read(node)?.id !== goal.owner.id) return undefined;
  return isIn(node, "wait call-back") ? WAIT : patchOf(undeployClosingOps(node));
}

/** The patch for an idle node whose allocation is gone for good: nothing holds it any more, and no group waits for it. */
export function releasingOps(node: Node, allocation: string): PatchOp[] {
  if (holdOn(node)?.allocation?.uuid === allocation) return [...undeployClosingOps(node), ...leavingOps(node)];
  const isFree = isIn(node, "available") && !node.instance_uuid && !UNDEPLOY.read(node) && !readClaim(node);
  return isFree && !awaitsFencing(node) ? leavingOps(node) : [];
}
