import { factsOf, failed, FAILURES, isIn, isSettled, refuse, type Verb } from "../model";
import { type Action, type Attempts, type Observation, transitions } from "./action";
import { nextForDeploy, nextForUndeploy } from "./deployment";
import type { Goal } from "./goal";
import { nextForNode } from "./node";
import { nextForRemove } from "./remove";

/** Decides the one next action. Pure: the same observation, goal and attempts give the same answer. */
export function next(observation: Observation, goal: Goal, attempts: Attempts): Action {
  const { node } = observation;
  const facts = factsOf(node);
  if (!facts) return refuse("is in a state that this release does not know", "Upgrade terraform-provider-ironic.");
  if (facts.motion === "held") return refuse("is held by one of its steps", 'Send it "unhold" or "abort" first.');
  if (goal.kind === "remove") return nextForRemove(node, goal, attempts);
  if (goal.kind === "undeploy") return outcome(observation, attempts) ?? nextForUndeploy(node, goal);
  if (!isSettled(node)) return { kind: "wait" };
  return (
    outcome(observation, attempts) ??
    (goal.kind === "node" ? nextForNode(observation, goal, attempts) : nextForDeploy(observation, goal, attempts))
  );
}

const CONDUCTOR_DIED = /can't be resumed by conductor|due to conductor take ?over/;
const RETRIES = 2;

const FIX_AND_RETRY = "Fix the cause and try again; the node is recovered first.";
const WHAT_FAILED: Record<Verb, [reason: string, advice: string]> = {
  manage: ["failed verification of its BMC", "Check the BMC's address, credentials and certificate, then try again."],
  inspect: ["failed inspection", FIX_AND_RETRY],
  clean: ["failed cleaning", FIX_AND_RETRY],
  provide: ["failed automated cleaning", FIX_AND_RETRY],
  adopt: ["failed adoption", "The machine was not touched. Fix the cause and try again."],
  active: ["failed to deploy", FIX_AND_RETRY],
  rebuild: ["failed to rebuild", FIX_AND_RETRY],
  deleted: ["failed to undeploy", "Its disks may not be erased. Fix the cause, then undeploy or provide it again."],
  service: ["failed servicing", "Fix the cause and try again, or revert the change to return the node to active."],
  abort: ["could not be aborted", FIX_AND_RETRY],
};

/** The verdict on this run's last transition, when it went wrong. */
function outcome({ node }: Observation, attempts: Attempts): Action | undefined {
  const last = transitions(attempts).at(-1);
  if (!last || attempts.findLast(({ kind }) => kind === "transition" || kind === "retry") !== last) return undefined;
  const { target } = last.transition;
  if (!isIn(node, ...FAILURES[target])) return undefined;
  if (!isSettled(node)) return { kind: "wait" };
  // Never by itself a second reboot of a running system, nor a second firmware write.
  const repeatable = target !== "service" && !last.purposes?.some((purpose) => ["firmware", "steps"].includes(purpose));
  const retries = attempts.filter(({ kind }) => kind === "retry").length;
  if (repeatable && retries < RETRIES && CONDUCTOR_DIED.test(node.last_error ?? "")) return { kind: "retry" };
  return failed(...WHAT_FAILED[target]);
}
