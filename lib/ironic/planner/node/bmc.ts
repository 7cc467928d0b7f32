import { isDeepStrictEqual } from "node:util";
import { bmcIdentities, isDeployed, isIn, refused } from "../../model";
import { isAttempt, isWrite, patchOf, type Action, type Attempt, type BmcCheck, type Write } from "../action";
import { patchedPaths } from "../attempts";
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

/** Why Ironic cannot switch such a node's power: it waits for the lock on the parent, which it holds itself. */
export const OWN_PARENT = refused(
  "is its own parent, so Ironic cannot power it on",
  "This Ironic does that to a node at every change, as Debian 13's 29.0.5 is known to. The machine was not touched.\n" +
    "Install an Ironic without that fault. The next apply then mends the node.",
);

/** What must come before such a node is booted. */
export function mendOwnParent({ node, goal, attempts }: Situation, action: Action): Action | undefined {
  if (!node.uuid || node.parent_node !== node.uuid || goal.kind === "fence") return undefined;
  const boots = isAttempt(action) && (action.kind === "power" || effectsOf(node, action).some(isDisruptive));
  if (!boots && action.kind !== "take-turn" && action.kind !== "drain") return undefined;
  return patchedPaths(attempts).has("/parent_node") ? OWN_PARENT : patchOf([{ op: "remove", path: "/parent_node" }]);
}
