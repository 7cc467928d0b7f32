import { isDeepStrictEqual } from "node:util";
import { asJson } from "../../../json";
import {
  groupOf,
  imageMark,
  isHalfDeployed,
  isIn,
  isOverwritten,
  type Member,
  MEMBER,
  memberOf,
  type Node,
  type PatchOp,
  readClaim,
  TICKET,
} from "../../model";
import { type Action, patchOf, type TurnRequest } from "../action";
import { attempted, type Attempts } from "../attempts";
import type { DeployGoal, Situation } from "../goal";

// A deployment's place in its group: the record of it, its turn, and the wait for its system.

/** The patch that takes a node out of its group for good. */
export function leavingOps(node: Node): PatchOp[] {
  return [...MEMBER.ops(node, undefined), ...TICKET.ops(node, undefined)];
}

export function turnUnlessTaken(attempts: Attempts, request: Omit<TurnRequest, "kind">): Action | undefined {
  return attempted(attempts, "take-turn") ? undefined : { kind: "take-turn", ...request };
}

/** What comes before a system is written over: joining the goal's group, and a turn. */
export function turnToInstall({ node, goal, attempts }: Situation<DeployGoal>): Action | undefined {
  if (attempted(attempts, "take-turn")) return undefined;
  const joining = goal.member === undefined ? undefined : patchOf(MEMBER.ops(node, whileOldSystemRuns(node, goal)));
  if (joining) return joining;
  const image = imageMark(goal.instanceInfo);
  const claim = readClaim(node);
  const keepsImage = claim?.phase === "ready" && isDeepStrictEqual(asJson(claim.image ?? {}), asJson(image));
  if (groupOf(node) !== undefined) return { kind: "take-turn", work: "installation", image, keepsImage };
  if (isHalfDeployed(node)) return undefined;
  const harmless = isOverwritten(node) || isIn(node, "deploy failed", "error");
  return { kind: "take-turn", work: "installation", harmless, image };
}

/** The new system may answer elsewhere, so the old one keeps its probe for as long as it runs. */
function whileOldSystemRuns(node: Node, { member }: DeployGoal): Member | undefined {
  const recorded = MEMBER.read(node);
  if (!member?.rollout && !recorded?.rollout) return recorded;
  return memberOf({ rollout: member?.rollout, ready: recorded?.probe ?? member?.probe, drain: recorded?.drain });
}

/**
 * The wait for a system that has just been installed, or whose probe is new. Its claim stays unfinished until then,
 * so a later run waits again, and installs nothing.
 */
export function awaitSystem({ node, goal, attempts }: Situation<DeployGoal>, installed: boolean): Action | undefined {
  const probe = goal.member?.probe;
  if (!probe || attempted(attempts, "await-ready")) return undefined;
  if (installed && readClaim(node)?.phase === "deploying") {
    const request = { work: "installation", harmless: true, image: imageMark(goal.instanceInfo) } as const;
    return (groupOf(node) !== undefined && turnUnlessTaken(attempts, request)) || { kind: "await-ready", probe };
  }
  const recorded = MEMBER.read(node)?.probe;
  const isNew = recorded?.tcp !== probe.tcp || recorded?.url !== probe.url;
  return isNew ? { kind: "await-ready", probe } : undefined;
}
