import { isDeepStrictEqual } from "node:util";
import { bmcIdentities, isDeployed, isIn } from "../../model";
import { type Action, type Attempt, type BmcCheck, isAttempt, isWrite, type Write } from "../action";
import { effectsOf, isDisruptive } from "../contract/effects";
import type { Situation } from "../goal";
import { wantedBmc } from "./machine";

/** One machine has one node. The check that must come before this action, if it has not been made yet. */
export function bmcCheckBefore(situation: Situation, action: Action): BmcCheck | undefined {
  const check = isAttempt(action) && isWrite(action) ? neededCheck(situation, action) : undefined;
  if (!check || check.identities.length === 0) return undefined;
  const covers = (made: Attempt) =>
    made.kind === "check-bmc" &&
    isDeepStrictEqual(made.identities, check.identities) &&
    (made.rivals === "any" || check.rivals === "deployed");
  return situation.attempts.some(covers) ? undefined : check;
}

function neededCheck({ node, goal }: Situation, write: Write): BmcCheck | undefined {
  if (["remove", "part", "fence", "detach"].includes(goal.kind)) return undefined;
  const current = bmcIdentities(node);
  const reachesBmc = write.kind === "transition" || write.kind === "power";
  // Ironic leaves a machine alone while its node is in enroll. From then on it keeps the power as the node has it.
  if (isIn(node, "enroll")) return reachesBmc ? { kind: "check-bmc", identities: current, rivals: "any" } : undefined;
  if (goal.kind === "node") {
    const identities = bmcIdentities(wantedBmc({ node, goal }));
    if (!isDeepStrictEqual(identities, current)) return { kind: "check-bmc", identities, rivals: "any" };
  }
  // An installation or an undeploy is checked before its claim, so that nothing slow comes between that and its verb.
  const installs = goal.kind === "deploy" ? goal.install !== "never" : goal.kind === "undeploy" && isDeployed(node);
  const disrupts = write.kind === "power" || effectsOf(node, write).some(isDisruptive);
  return installs || disrupts ? { kind: "check-bmc", identities: current, rivals: "deployed" } : undefined;
}
