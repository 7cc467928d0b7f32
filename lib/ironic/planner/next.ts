import { isLocked, refused, stateOf } from "../model";
import { DONE, WAIT, type Action, type Observation } from "./action";
import { depart, fence } from "./allocation/failover";
import { beforeRelease } from "./allocation/release";
import type { Attempts } from "./attempts";
import { refusalIfUnplanned } from "./contract/effects";
import { afterRace } from "./deployment/ownership";
import { endRescueByHand } from "./deployment/rescue";
import { restoreSystem } from "./deployment/restore";
import { detach } from "./deployment/undeploy";
import type { Goal, Situation } from "./goal";
import { LIFECYCLE } from "./lifecycle";
import { bmcCheckBefore, mendOwnParent } from "./node/bmc";
import { seeErase } from "./node/erase";
import { beforeFirstUse } from "./node/in-use";
import { nextForPart } from "./node/maintenance";
import { powerOffBefore } from "./node/power";
import { refusalIfUnbootable } from "./unbootable";
import { verdictOnFailure } from "./outcome";
import { drainBefore, refusalIfUndrained, resumeIfUp } from "./rollout/drain";

/** Decides the one next action. Pure: the same observation, goal and attempts give the same answer. */
export function next(observation: Observation, goal: Goal, attempts: Attempts): Action {
  const situation = { ...observation, goal, attempts };
  const action = seeErase(situation) ?? decide(situation);
  return (
    mendOwnParent(situation, action) ??
    refusalIfUnbootable(situation, action) ??
    bmcCheckBefore(situation, action) ??
    beforeFirstUse(situation, action) ??
    refusalIfUndrained(situation, action) ??
    refusalIfUnplanned(situation, action) ??
    drainBefore(situation, action) ??
    powerOffBefore(situation, action) ??
    action
  );
}

function decide(situation: Situation): Action {
  const { node, goal } = situation;
  if (goal.kind === "part") return nextForPart({ ...situation, goal });
  if (goal.kind === "resume") return resumeIfUp({ ...situation, goal }) ?? DONE;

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
      return beforeRelease({ ...situation, goal }) ?? handlers.undeploy({ ...situation, goal });
    case "unrescue":
      return endRescueByHand(situation);
    case "remove":
      return handlers.remove({ ...situation, goal });
    case "detach":
      return detach({ ...situation, goal });
    case "depart":
      return depart({ ...situation, goal });
    case "fence":
      return fence(situation);
  }
}
