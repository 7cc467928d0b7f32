import { mapOps, readClaim, RECORD_KEY, refused } from "../model";
import { type Action, DONE, verb } from "./action";
import { PROTECTED } from "./deploy";
import type { Situation, UndeployGoal } from "./goal";
import { leaveMaintenance } from "./maintenance";

type Undeployer = (situation: Situation<UndeployGoal>) => Action;

function isOurs({ node, goal }: Situation<UndeployGoal>): boolean {
  return goal.id === undefined || readClaim(node)?.id === goal.id;
}

/** There is no system to remove. What a deployment wrote before it failed to start must not leak into the next one. */
export const withdrawClaim: Undeployer = (situation) => {
  const { node } = situation;
  const claim = readClaim(node);
  if (!claim || !isOurs(situation)) return DONE;
  const previous = Object.fromEntries([...claim.keys, RECORD_KEY].map((key) => [key, null]));
  return { kind: "patch", ops: mapOps("instance_info", { actual: node.instance_info, wanted: {}, previous }) };
};

export const tearDown: Undeployer = (situation) => {
  const { node } = situation;
  if (!isOurs(situation)) {
    return refused("now carries another deployment", "It was left as it is. Refresh, and plan again.");
  }
  return node.protected ? PROTECTED : (leaveMaintenance(node) ?? verb("deleted"));
};
