import { DRAIN, type DrainRecord, type Failure, isDeployed, isOverwritten, MEMBER, refused } from "../../model";
import { type Action, isAttempt, patchOf } from "../action";
import { attempted } from "../attempts";
import { effectsOf, isDisruptive } from "../contract/effects";
import type { Goal, ResumeGoal, Situation } from "../goal";
import { isDownInIronic, isUpInIronic } from "./peers";

// A system is drained before it is stopped, and resumed once it is ready again. How is the caller's own business.

const UNDRAINED = refused(
  "is drained before its deployment stops it, and this change has no drain",
  "It was not touched. Give it a drain too.",
  "drain",
);

function drainerOf(goal: Goal): DrainRecord["by"] {
  if (goal.kind !== "node") return "deployment";
  return goal.oneOff ? "action" : "node";
}

function stopsSystem({ node, goal }: Situation, action: Action): boolean {
  return goal.kind !== "fence" && isAttempt(action) && effectsOf(node, action).some(isDisruptive);
}

export function refusalIfUndrained(situation: Situation, action: Action): Failure | undefined {
  const { node, goal } = situation;
  const lacksDrain = goal.kind === "node" && !goal.drains && MEMBER.read(node)?.drain !== undefined;
  return lacksDrain && runsSystem(situation) && stopsSystem(situation, action) ? UNDRAINED : undefined;
}

/** What must come before any action, so that no goal stops a system undrained or ends without resuming it. */
export function drainBefore(situation: Situation, action: Action): Action | undefined {
  if (action.kind === "done") return resumeWhenReady(situation);
  return stopsSystem(situation, action) ? drainFirst(situation) : undefined;
}

/** The next step in draining the system. Nothing, once that is done or if it is down. */
export function drainFirst(situation: Situation): Action | undefined {
  const { node, goal, attempts } = situation;
  if (!goal.drains || !runsSystem(situation) || attempted(attempts, "drain")) return undefined;
  const member = MEMBER.read(node);
  const asked = attempts.find((attempt) => attempt.kind === "probe");
  if (member?.probe && !asked) return { kind: "probe", probe: member.probe };
  if (asked?.isDown) return undefined;
  return patchOf(DRAIN.ops(node, { phase: "drained", by: drainerOf(goal) })) ?? { kind: "drain" };
}

function runsSystem({ node, goal }: Situation): boolean {
  const isBeingAdopted = goal.kind === "node" && goal.state === "adopted" && !isDeployed(node);
  if (isBeingAdopted) return node.power_state === "power on";
  // Only a probe can tell whether an unfinished installation has come up.
  return !isDownInIronic(node) && (!isOverwritten(node) || MEMBER.read(node)?.probe !== undefined);
}

/** A system that stays off or in rescue stays drained. */
function resumeWhenReady(situation: Situation): Action | undefined {
  const { node, goal, attempts } = situation;
  const resume = isUpInIronic(node) ? resumeNow(situation, goal) : undefined;
  const probe = MEMBER.read(node)?.probe;
  return resume && probe && !attempted(attempts, "await-ready") ? { kind: "await-ready", probe } : resume;
}

/** For a change that did not begin. A system that this run has just drained was seen to be up. */
export function resumeIfUp(situation: Situation<ResumeGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  const resume =
    runsSystem({ ...situation, goal: goal.of }) && !isOverwritten(node) ? resumeNow(situation, goal.of) : undefined;
  const probe = goal.inherited ? MEMBER.read(node)?.probe : undefined;
  if (!resume || !probe) return resume;
  const asked = attempts.find((attempt) => attempt.kind === "probe");
  if (!asked) return { kind: "probe", probe };
  return asked.isDown ? undefined : resume;
}

/** The next step in resuming what this kind of goal has drained. An action and a node switch the same power. */
export function resumeNow({ node, attempts }: Situation, goal: Goal): Action | undefined {
  const by = DRAIN.read(node)?.by;
  if (!goal.drains || !by || !mayResume(drainerOf(goal), by)) return undefined;
  return attempted(attempts, "resume") ? patchOf([DRAIN.op(undefined)]) : { kind: "resume" };
}

/** No later run repeats an action, so either resource stands in for one. */
export function mayResume(caller: DrainRecord["by"], by: DrainRecord["by"]): boolean {
  return by === caller || by === "action" || (by === "node" && caller === "action");
}
