import {
  DRAIN,
  FAILOVER,
  hasInstance,
  holdsSystem,
  isAbandoned,
  isIn,
  isSettled,
  isUnderWay,
  type Node,
  nodeCommand,
  readClaim,
  refused,
  UNDEPLOY,
} from "../../model";
import { type Action, DONE, patchOf, WAIT } from "../action";
import { attempted } from "../attempts";
import { awaitOtherRun } from "../deployment/ownership";
import type { Release, Situation, UndeployGoal } from "../goal";
import { leavingOps } from "../rollout/membership";
import { undeployClosingOps } from "./hold";

// Taking a node from a host that will not come back for it. The erase itself is an ordinary undeploy.

/** The goal for the node as a person has just seen it. */
export function releaseGoal(node: Node, mode: Release["mode"]): UndeployGoal {
  const id = UNDEPLOY.read(node)?.id ?? readClaim(node)?.id ?? node.uuid;
  const release = { since: node.provision_updated_at, mode };
  return {
    kind: "undeploy",
    owner: { id, also: "any system" },
    unprotect: isAbandoned(node),
    release,
    effects: "unchecked",
  };
}

const CHANGED = refused(
  "has changed meanwhile",
  "It was not touched. Somebody may be working on it, so look at its status first.",
);

const GIVEN_UP = "Given up before its erase had finished. Its disks may hold data.";

/** What comes before the undeploy of a release. Nothing for any other. */
export function beforeRelease(situation: Situation<UndeployGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  if (!goal.release) return undefined;
  const { since, mode } = goal.release;
  // Its own erase is followed to the end, and a system that somebody installs afterwards stays.
  if (attempted(attempts, "transition")) return holdsSystem(node) && isSettled(node) ? DONE : undefined;
  if (!isSettled(node)) return WAIT;
  if (node.provision_updated_at !== since) return CHANGED;
  const mayBeAtWork =
    isUnderWay(node, "installation", "undeploy") &&
    !attempted(attempts, "patch", "clear-maintenance", "set-maintenance");
  return (
    refusalToRelease(node, mode) ??
    (mayBeAtWork ? awaitOtherRun(situation) : undefined) ??
    (mode === "give up" ? giveUp(node) : takeFromHost(situation))
  );
}

function refusalToRelease(node: Node, mode: Release["mode"]): Action | undefined {
  if (!holdsSystem(node)) return undefined;
  if (mode === "give up") {
    return refused(
      "has a system",
      'To leave it as it is, apply on_destroy = "keep" to its deployment, and then remove that.',
    );
  }
  if (mode === "force" || isAbandoned(node) || isIn(node, "deploy failed")) return undefined;
  const advice = `It was not touched. Destroy its deployment. If it has none, ${nodeCommand("release", node, "--force")} erases it.`;
  return refused("has a system that no failover has left", advice);
}

/** The maintenance comes first, so that no allocation takes the node once nothing holds it. */
function giveUp(node: Node): Action {
  if (node.maintenance_reason !== GIVEN_UP) return { kind: "set-maintenance", reason: GIVEN_UP };
  return patchOf([...undeployClosingOps(node), ...leavingOps(node), ...DRAIN.ops(node, undefined)]) ?? DONE;
}

function takeFromHost({ node, goal, attempts }: Situation<UndeployGoal>): Action | undefined {
  // A machine that is still dead must stay in maintenance.
  if (node.maintenance && !attempted(attempts, "ask-bmc")) return { kind: "ask-bmc" };
  if (node.protected && !goal.unprotect) return undefined;
  const earlier = UNDEPLOY.read(node);
  // Without its allocation on record, the undeploy gives the node back to nobody.
  const record = {
    ...earlier,
    phase: "undeploying",
    id: goal.owner.id,
    allocation: undefined,
    reinstall: undefined,
  } as const;
  const ops = [
    ...(earlier || isIn(node, "clean failed") ? UNDEPLOY.ops(node, record) : []),
    ...(hasInstance(node) ? [] : FAILOVER.ops(node, undefined)),
  ];
  return patchOf(ops) ?? (node.maintenance ? { kind: "clear-maintenance" } : undefined);
}
