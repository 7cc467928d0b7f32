import { isObject, type JsonObject, matches } from "../../json";
import { checkRootDevice } from "../../raid";
import {
  type Claim,
  DERIVED_KEYS,
  hasStarted,
  isDeployed,
  isIn,
  isSettled,
  mapOps,
  type Node,
  parseCapabilities,
  type PatchOp,
  readClaim,
  readJournal,
  RECORD_KEY,
  RECORD_VERSION,
  refuse,
  stampBefore,
} from "../model";
import { type Action, type Attempts, type Observation, patchedPaths, sent, verb } from "./action";
import { checked, disksOf, inventoryIsCurrent } from "./checks";
import type { DeployGoal, UndeployGoal } from "./goal";
import { leaveMaintenance } from "./maintenance";

const CLAIM_PATH = `/instance_info/${RECORD_KEY}`;
const PROTECTED = refuse("is protected", 'Clear "protected" first, in a change of its own.', "protected");

export function nextForDeploy(observation: Observation, goal: DeployGoal, attempts: Attempts): Action {
  const { node } = observation;
  const claim = readClaim(node);
  if (goal.install === "never") {
    return isDeployed(node) ? finish(node, goal, claim) : refuse("is no longer deployed", "Deploy it again.");
  }
  if (isIn(node, "available")) return install(observation, goal, attempts, "active");
  if (isIn(node, "enroll", "manageable") && readJournal(node).provideOnDeploy) {
    return leaveMaintenance(node) ?? verb(isIn(node, "enroll") ? "manage" : "provide");
  }
  if (!isDeployed(node)) return refuse("is not available", "Only an available node can be deployed. Provide it first.");

  const same = claim?.fingerprint === goal.fingerprint;
  const resumable = claim?.phase === "deploying" && (same || isIn(node, "deploy failed"));
  if (!(claim?.id === goal.id || resumable || goal.install === "again")) {
    const advice = "It was left as it is. Take it over, or undeploy it first.";
    return { kind: "fail", code: "occupied", reason: "is already deployed", advice };
  }
  const started = sent(attempts, "active") || sent(attempts, "rebuild") || (claim && hasStarted(claim, node));
  if (isIn(node, "deploy failed")) return install(observation, goal, attempts, "active");
  if (same && started && !isIn(node, "error")) return finish(node, goal, claim, true);
  if (goal.install === "once" || !isIn(node, "active", "error")) {
    return refuse("cannot be deployed over", "Bring it back to active and rebuild it, or undeploy it first.");
  }
  return install(observation, goal, attempts, "rebuild");
}

function install(observation: Observation, goal: DeployGoal, attempts: Attempts, target: "active" | "rebuild"): Action {
  const { node, inventory } = observation;
  if (node.protected && goal.protected !== false) return PROTECTED;
  const hints = goal.instanceInfo.root_device ?? node.properties.root_device;
  if (isObject(hints) && Object.keys(hints).length > 0 && inventoryIsCurrent(node)) {
    if (inventory === undefined) return { kind: "read", part: "inventory" };
    const { refusal } = checked("root_device", () => checkRootDevice(hints, disksOf(inventory)));
    if (refusal) return refusal;
  }
  const blocked = leaveMaintenance(node);
  if (blocked) return blocked;

  const written = patchedPaths(attempts);
  const ops = instanceOps(node, goal, written);
  const since = stampBefore(node, readClaim(node)?.since);
  const claim: Claim = { ...claimFor(node, goal), phase: "deploying", since };
  if (!matches(claim, node.instance_info[RECORD_KEY])) ops.push({ op: "add", path: CLAIM_PATH, value: claim });
  if (node.protected) ops.push({ op: "add", path: "/protected", value: false });
  if (ops.length > 0) return { kind: "patch", ops };
  return { kind: "transition", transition: { target, configdrive: goal.configDrive, deploy_steps: goal.deploySteps } };
}

function finish(node: Node, goal: DeployGoal, claim: Claim | undefined, installed = false): Action {
  const ops: PatchOp[] = [];
  if (claim && (claim.phase === "deploying" ? !isIn(node, "deploy failed") : installed && claim.id !== goal.id)) {
    // A rebuild that was announced and never sent leaves the old system, and we no longer know its fingerprint.
    const abandoned = !installed && !hasStarted(claim, node);
    if (abandoned) ops.push(...instanceOps(node, goal, new Set()));
    const { since, fingerprint, ...rest } = claim;
    const value = { ...rest, ...(!abandoned && fingerprint && { fingerprint }), id: goal.id, phase: "ready" };
    ops.push({ op: "add", path: CLAIM_PATH, value });
  }
  if (goal.name !== undefined) {
    const wanted: JsonObject = goal.name === null ? {} : { display_name: goal.name };
    ops.push(...mapOps("instance_info", { actual: node.instance_info, wanted, previous: { display_name: "" } }));
  }
  if (goal.protected !== undefined && goal.protected !== node.protected) {
    ops.push({ op: "add", path: "/protected", value: goal.protected });
  }
  return ops.length > 0 ? { kind: "patch", ops } : { kind: "done" };
}

function instanceInfoFor(node: Node, goal: DeployGoal): JsonObject {
  const info = { ...goal.instanceInfo, ...(goal.name && { display_name: goal.name }) };
  // Ironic turns secure boot on only when the instance asks for it too.
  if (!matches(true, parseCapabilities(node.properties.capabilities).secure_boot)) return info;
  return { ...info, capabilities: { secure_boot: "true", ...parseCapabilities(goal.instanceInfo.capabilities) } };
}

function instanceOps(node: Node, goal: DeployGoal, written: Set<string>): PatchOp[] {
  const earlier = readClaim(node)?.keys ?? goal.previousKeys ?? [];
  // What Ironic worked out for the last image would be taken as the truth about the new one.
  const stale = [...earlier, ...(isDeployed(node) ? DERIVED_KEYS : [])];
  const previous = Object.fromEntries(stale.map((key) => [key, null]));
  return mapOps("instance_info", {
    actual: node.instance_info,
    wanted: instanceInfoFor(node, goal),
    previous,
    written,
  });
}

function claimFor(node: Node, goal: DeployGoal) {
  const keys = Object.keys(instanceInfoFor(node, goal));
  return { version: RECORD_VERSION, id: goal.id, fingerprint: goal.fingerprint, keys } as const;
}

export function nextForUndeploy(node: Node, goal: UndeployGoal): Action {
  // Ironic can undeploy a node that waits for its agent, which may never come.
  if (!isSettled(node) && !(isIn(node, "wait call-back") && !node.reservation)) return { kind: "wait" };
  const claim = readClaim(node);
  const ours = goal.id === undefined || claim?.id === goal.id;
  if (!isDeployed(node) || isIn(node, "adopt failed")) {
    if (!claim || !ours) return { kind: "done" };
    // The deployment never started. What it wrote must not leak into the next one.
    const previous = Object.fromEntries([...claim.keys, RECORD_KEY].map((key) => [key, null]));
    return { kind: "patch", ops: mapOps("instance_info", { actual: node.instance_info, wanted: {}, previous }) };
  }
  if (!ours) return refuse("now carries another deployment", "It was left as it is. Refresh, and plan again.");
  if (node.protected) return PROTECTED;
  return leaveMaintenance(node) ?? verb("deleted");
}
