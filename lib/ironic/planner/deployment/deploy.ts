import { pick, type JsonObject } from "../../../json";
import {
  CLAIM,
  failed,
  hasInstance,
  hasStarted,
  holdOn,
  holdsSystem,
  imageMark,
  isDeployed,
  isGivenUp,
  isHalfDeployed,
  isIn,
  isRetired,
  keepsImage,
  mapOps,
  MEMBER,
  readClaim,
  readJournal,
  nodeCommand,
  refused,
  type Claim,
  type Failure,
  type Node,
  type PatchOp,
} from "../../model";
import { DONE, isWrite, patchOf, setField, verb, type Action } from "../action";
import { ABANDONED, stayingOps, unlessDead } from "../allocation/failover";
import { returningOps, undeployClosingOps, withdrawRecord } from "../allocation/hold";
import { lastInstallation, sent } from "../attempts";
import type { DeployGoal, Situation, UndeployGoal } from "../goal";
import { refusalIfInUse } from "../node/in-use";
import { leaveMaintenance } from "../node/maintenance";
import { drainFirst } from "../rollout/drain";
import { awaitSystem, turnToInstall } from "../rollout/membership";
import { recordDamage } from "./built-arrays";
import {
  allocationOf,
  announcingOps,
  hasClaimed,
  inheritedInfo,
  instanceOps,
  readdressingOps,
  skipListOps,
} from "./instance-info";
import { checkNewSystem, driveFor, refusalOfLiveIso, refusalToReuse } from "./new-system";
import { awaitOtherRun, OCCUPIED, owns, refusalOfOwner } from "./ownership";
import { enterRescue, leaveRescue, refusalOfRescue, unrescue } from "./rescue";
import { restoredClosingOps } from "./restore";
import { planRootDisk } from "./root-disk";
import { finishUndeploy, PROTECTED, tearDown } from "./undeploy";
import { nextVifAction, refusalOfVifs } from "./vifs";

// A deploy goal: installing a system, and keeping what can change without another installation.

type Deployer = (situation: Situation<DeployGoal>) => Action;

const NO_LONGER_DEPLOYED = refused("is no longer deployed", "Refresh, and plan again.");

/** For a node without a system. A goal that is about an existing system has lost it, unless it undeployed it itself. */
const withoutSystem =
  (handler: Deployer): Deployer =>
  (situation) => {
    const { node, goal, attempts } = situation;
    if (sent(attempts, "active", "rebuild"))
      return failed("was undeployed by somebody else", "Refresh, and plan again.");
    if (goal.install === "once") return refusalIfHeld(situation) ?? handler(situation);
    if (goal.install === "never" || !owns(goal.owner, node)) return NO_LONGER_DEPLOYED;
    const refusal = goal.install === "reinstall" ? refusalToReuse(node) : undefined;
    return refusal ?? finishUndeploy(situation) ?? handler(situation);
  };

function refusalIfHeld({ node, goal }: Situation<DeployGoal>): Failure | undefined {
  if (isGivenUp(node)) return ABANDONED;
  if (!holdOn(node) || owns(goal.owner, node)) return undefined;
  const advice = `It was left as it is. Finish that. If nobody will, run ${nodeCommand("release", node)}.`;
  return refused("is held for a host whose undeploy or reinstall has not finished", advice);
}

const UNAVAILABLE = refused("is not available", "Only an available node can be deployed. Provide it first.");

export const refuseUnavailable = withoutSystem(({ node }) => refusalIfRetired(node) ?? UNAVAILABLE);

function refusalIfRetired(node: Node): Failure | undefined {
  return isRetired(node)
    ? refused("is retired", 'Clear "retired" and make it available, or deploy another node.')
    : undefined;
}

export const provideFirst = (target: "manage" | "provide") =>
  withoutSystem(({ node }) => {
    if (!readJournal(node).provideOnDeploy) return refusalIfRetired(node) ?? UNAVAILABLE;
    return refusalIfRetired(node) ?? leaveMaintenance(node) ?? verb(target);
  });

export const installFirst = withoutSystem((situation) => {
  const { node, goal } = situation;
  const claimedByAnother = readClaim(node) !== undefined && !owns(goal.owner, node);
  const first = refusalOfInterfaces(situation) ?? (claimedByAnother ? awaitOtherRun(situation) : undefined);
  return first ?? install(situation, "active");
});

/** For a node with a system. Only a goal that owns that system, and may replace it, reaches the handler. */
export const overSystem =
  (handler: Deployer): Deployer =>
  (situation) => {
    const { node, goal, attempts } = situation;
    if (goal.acceptInstalled && isFinishedAsAsked(situation)) return finish(situation, false);
    const startedByUs = lastInstallation(attempts)?.since ?? goal.owner.startedByUs;
    const first = owns({ ...goal.owner, startedByUs }, node) ? undefined : beforeTakingOver(situation);
    if (first) return first;
    const refusal = refusalOfInterfaces(situation);
    if (refusal) return refusal;
    if (goal.install === "never") return finish(situation, false);
    if (isInstalled(situation)) return finish(situation, true);
    // An installation of this run that is tried again needs no second undeploy.
    const undeploys = goal.install === "reinstall" && hasInstance(node) && !lastInstallation(attempts);
    return unlessDead(situation) ?? turnToInstall(situation) ?? (undeploys ? undeployFirst : handler)(situation);
  };

function refusalOfInterfaces(situation: Situation<DeployGoal>): Failure | undefined {
  return refusalOfVifs(situation) ?? refusalOfRescue(situation);
}

/** A rebuild by hand leaves the claim lying, so the image is compared too. */
function isFinishedAsAsked(situation: Situation<DeployGoal>): boolean {
  const claim = readClaim(situation.node);
  return claim?.phase === "ready" && isInstalled(situation) && keepsImage(claim, situation.node);
}

/** A system that is not ours is taken over only if it is this very one, and the run that began it has died. */
function beforeTakingOver(situation: Situation<DeployGoal>): Action | undefined {
  const { node, goal } = situation;
  if (goal.install !== "once") return withdrawRecord(situation) ?? refusalOfOwner(goal.owner);
  const resumable = isHalfDeployed(node) && readClaim(node)?.fingerprint === goal.fingerprint;
  return resumable ? awaitOtherRun(situation) : OCCUPIED;
}

function isInstalled({ node, goal, attempts }: Situation<DeployGoal>): boolean {
  const claim = readClaim(node);
  if (claim?.fingerprint !== goal.fingerprint || isIn(node, "deploy failed", "error")) return false;
  if (sent(attempts, "active", "rebuild") || claim.phase === "ready") return true;
  // If this run made the claim and sent no verb, whatever has moved the node since was not our installation.
  return !hasClaimed(attempts) && hasStarted(claim, node);
}

function undeployFirst(situation: Situation<DeployGoal>): Action {
  const { goal: successor } = situation;
  const goal: UndeployGoal = {
    ...pick(successor, ["owner", "effects", "drains", "allocation", "mayRetire"]),
    kind: "undeploy",
    successor,
    unprotect: successor.protected === false,
    staysMember: true,
  };
  // A VIF that Neutron does not know must be found out while the old system is still there.
  const vifs = isIn(situation.node, "active") ? nextVifAction(situation, situation.goal.vifs) : undefined;
  const action = tearDown({ ...situation, goal });
  return isWrite(action) ? (vifs ?? action) : action;
}

export const refuseRebuild: Deployer = () =>
  refused("cannot be deployed over", "Bring it back to active and rebuild it, or undeploy it first.");

/** Ironic rebuilds no node in rescue. */
export const unrescueFirst: Deployer = (situation) =>
  (situation.goal.install === "rebuild" ? refusalOfLiveIso(situation.node, situation.goal) : undefined) ??
  checkNewSystem(situation, situation.goal, inheritedInfo(situation.node, situation.goal.previousKeys)) ??
  unrescue(situation) ??
  refuseRebuild(situation);

export const installAgain: Deployer = (situation) => install(situation, "active");

/** A first deployment writes over nothing but its own unfinished attempt. */
export const rebuild: Deployer = (situation) =>
  situation.goal.install === "rebuild" || isHalfDeployed(situation.node) ? install(situation, "rebuild") : OCCUPIED;

function install(situation: Situation<DeployGoal>, target: "active" | "rebuild"): Action {
  const { node, goal } = situation;
  if (node.protected && goal.protected !== false) return PROTECTED;
  const inherited = inheritedInfo(node, goal.previousKeys);
  const first =
    refusalIfInUse(situation) ??
    refusalOfLiveIso(node, goal) ??
    recordDamage(node) ??
    checkNewSystem(situation, goal, inherited) ??
    leaveMaintenance(node);
  if (first) return first;
  const root = planRootDisk(situation, goal, inherited);
  if (root.kind !== "root") return root;
  const drain = drainFirst(situation);
  if (drain) return drain;

  const claim = {
    id: goal.owner.id,
    fingerprint: goal.fingerprint,
    digests: goal.digests,
    caller: goal.caller,
    change: changeOf(situation),
    sparesMembers: root.sparesMembers,
    hasVifs: Boolean(goal.vifs?.length) || undefined,
  };
  const system = { ...goal, instanceInfo: { ...goal.instanceInfo, ...root.instanceInfo } };
  const ops = [
    ...announcingOps(situation, system, claim),
    ...skipListOps(node, root.skipped),
    ...(goal.install === "once" ? undeployClosingOps(node) : returningOps(node)),
    ...restoredClosingOps(node),
    ...MEMBER.ops(node, goal.member ?? undefined),
  ];
  if (node.protected) ops.push(setField("/protected", false));
  const transition = { target, configdrive: driveFor(node, goal), deploy_steps: goal.deploySteps };
  const since = readClaim(node)?.since ?? null;
  return patchOf(ops) ?? nextVifAction(situation, goal.vifs) ?? { kind: "transition", transition, since };
}

function changeOf({ node, goal }: Situation<DeployGoal>): Claim["change"] {
  if (goal.install === "once") return undefined;
  return isDeployed(node) ? "rebuild" : "reinstall";
}

function finish(situation: Situation<DeployGoal>, installed: boolean): Action {
  const { node, goal } = situation;
  // A system cannot answer before it has its network, nor while the rescue ramdisk runs in its place.
  const staysRescued = Boolean(goal.rescue) && !isIn(node, "active");
  const first =
    nextVifAction(situation, goal.vifs) ??
    leaveRescue(situation) ??
    (staysRescued ? undefined : awaitSystem(situation, installed));
  if (first) return first;

  const ops = [...closingOps(node, goal, installed), ...skipListOps(node), ...stayingOps(node)];
  if (holdsSystem(node) && !isIn(node, "deploy failed")) ops.push(...undeployClosingOps(node));
  if (goal.readdress) ops.push(...readdressingOps(situation, goal));
  if (goal.member !== undefined) ops.push(...MEMBER.ops(node, goal.member ?? undefined));
  if (goal.name !== undefined) {
    const wanted: JsonObject = goal.name === null ? {} : { display_name: goal.name };
    ops.push(...mapOps("instance_info", { actual: node.instance_info, wanted, previous: { display_name: "" } }));
  }
  if (goal.protected !== undefined && goal.protected !== node.protected)
    ops.push(setField("/protected", goal.protected));
  return patchOf(ops) ?? enterRescue(situation) ?? DONE;
}

/** Marks the claim as finished, and as this deployment's. */
function closingOps(node: Node, goal: DeployGoal, installed: boolean): PatchOp[] {
  const claim = readClaim(node);
  if (claim?.phase !== "deploying" || isIn(node, "deploy failed")) return [];

  const closed = { phase: "ready", id: goal.owner.id, allocation: allocationOf(node) } as const;

  if (installed || hasStarted(claim, node)) {
    const system = pick(claim, ["keys", "fingerprint", "digests", "caller"]);
    return [CLAIM.op({ ...closed, ...system, image: imageMark(node.instance_info) })];
  }
  if (claim.overwritten) return [];
  // An installation that was announced and never sent leaves the old system, and we no longer know its fingerprint.
  const kept = { ...closed, keys: Object.keys(goal.instanceInfo), image: imageMark(goal.instanceInfo) };
  return [...instanceOps(node, goal), CLAIM.op(kept)];
}
