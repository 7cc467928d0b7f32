import { isLocked, refused, stateOf } from "../model";
import { type Action, type Observation, WAIT } from "./action";
import type { Attempts } from "./attempts";
import { bmcCheckBefore } from "./bmc";
import { refusalIfUnplanned } from "./contract";
import { powerOffBefore } from "./fast-track";
import type { Goal, Situation } from "./goal";
import { LIFECYCLE } from "./lifecycle";
import { beforeFirstUse } from "./node/in-use";
import { verdictOnFailure } from "./outcome";
import { nextForPart } from "./part";
import { afterRace } from "./race";
import { restoreSystem } from "./restore";

/** Decides the one next action. Pure: the same observation, goal and attempts give the same answer. */
export function next(observation: Observation, goal: Goal, attempts: Attempts): Action {
  const situation = { ...observation, goal, attempts };
  const action = decide(situation);
  return (
    bmcCheckBefore(situation, action) ??
    beforeFirstUse(situation, action) ??
    refusalIfUnplanned(situation, action) ??
    powerOffBefore(situation, action) ??
    action
  );
}

function decide(situation: Situation): Action {
  const { node, goal } = situation;
  if (goal.kind === "part") return nextForPart({ ...situation, goal });

  const state = stateOf(node);
  if (!state) return refused("is in a state that this release does not know", "Upgrade terraform-provider-ironic.");
  if (isLocked(node)) return WAIT;
  const verdict =
    (goal.kind === "deploy" ? afterRace({ ...situation, goal }) : undefined) ?? verdictOnFailure(situation);
  if (verdict) return verdict;

  const handlers = LIFECYCLE[state];
  switch (goal.kind) {
    case "node":
      return handlers.node({ ...situation, goal });
    case "deploy":
      return (goal.restores ? restoreSystem : handlers.deploy)({ ...situation, goal });
    case "undeploy":
      return handlers.undeploy({ ...situation, goal });
    case "remove":
      return handlers.remove({ ...situation, goal });
  }
}
