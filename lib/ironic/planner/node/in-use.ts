import { type Failure, hasInstance, JOURNAL, type Node, readJournal, refused } from "../../model";
import { type Action, isAttempt } from "../action";
import { sent } from "../attempts";
import { effectsOf, isDisruptive } from "../contract/effects";
import type { Goal, Situation } from "../goal";

// A machine that is on when its node is created may run somebody's system. The journal says so until that is ruled out.

export const IN_USE = refused(
  "is a machine that is powered on, and may be in use",
  "It was not touched. To take it over as it runs, set adopt = true. To erase it, set overwrite = true, or power it off.\n" +
    "If you expected it to be off, check the BMC's address.",
  "overwrite",
);

const RESTORED_IN_USE = refused(
  "was powered on when its record was put back, and may run a system",
  "It was not touched. If it runs none, power it off at its BMC, and try again once Ironic has seen that.",
);

/** Whether the goal says what is to become of a system that the machine runs. */
export function consents(goal: Goal): boolean {
  return goal.kind === "node" && (goal.overwrite === true || goal.state === "adopted");
}

export function refusalIfInUse({ node, goal }: Pick<Situation, "node" | "goal">): Failure | undefined {
  if (!mayBeInUse(node) || consents(goal)) return undefined;
  return readJournal(node).restored ? RESTORED_IN_USE : IN_USE;
}

/** Once Ironic knows of the system, the rules of ownership guard it. */
export function mayBeInUse(node: Pick<Node, "extra" | "power_state" | "provision_state">): boolean {
  return readJournal(node).mayBeInUse === true && node.power_state === "power on" && !hasInstance(node);
}

/**
 * The refusal of an action that such a machine would notice. If it is off, the doubt is struck from the journal first,
 * since from then on it may be we who have switched it on.
 */
export function beforeFirstUse({ node, goal }: Situation, action: Action): Action | undefined {
  // Putting a record back tells nothing about the machine, so the doubt stays.
  if ("restores" in goal && goal.restores) return undefined;
  const concludes = consents(goal) && action.kind === "done";
  if (!concludes && !(isAttempt(action) && isFelt(node, action))) return undefined;
  const { mayBeInUse: isInDoubt, ...journal } = readJournal(node);
  if (!isInDoubt || (concludes && journal.restored)) return undefined;
  return refusalIfInUse({ node, goal }) ?? { kind: "patch", ops: [JOURNAL.op(journal)] };
}

/** Making it available counts even without a cleaning, because anybody may then deploy it. */
const isFelt: (...args: Parameters<typeof effectsOf>) => boolean = (node, attempt) =>
  attempt.kind === "power" || sent([attempt], "provide", "adopt") || effectsOf(node, attempt).some(isDisruptive);
