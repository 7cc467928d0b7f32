import { asJson, isObject, type JsonObject, matches } from "../../json";
import { checkRootDevice } from "../../raid";
import {
  blocked,
  type Claim,
  CLAIM_PATH,
  DERIVED_KEYS,
  hasStarted,
  isDeployed,
  isIn,
  mapOps,
  type Node,
  parseCapabilities,
  type PatchOp,
  readClaim,
  readJournal,
  RECORD_KEY,
  RECORD_VERSION,
  refused,
  stampBefore,
} from "../model";
import { type Action, DONE, patchOf, setField, verb } from "./action";
import { patchedPaths, sent } from "./attempts";
import { checkInventory } from "./checks";
import type { DeployGoal, Situation } from "./goal";
import { leaveMaintenance } from "./maintenance";

// A deploy goal: installing a system, and keeping its name and protection.

type Deployer = (situation: Situation<DeployGoal>) => Action;

export const PROTECTED = blocked(
  "protected",
  "is protected",
  'Clear "protected" first, in a change of its own.',
  "protected",
);

/** For a node without a system. A goal that installs nothing has lost its deployment. */
const withoutSystem =
  (handler: Deployer): Deployer =>
  (situation) =>
    situation.goal.install === "never" ? refused("is no longer deployed", "Deploy it again.") : handler(situation);

export const refuseUnavailable = withoutSystem(() =>
  refused("is not available", "Only an available node can be deployed. Provide it first."),
);

export const provideFirst = (target: "manage" | "provide") =>
  withoutSystem((situation) => {
    if (!readJournal(situation.node).provideOnDeploy) return refuseUnavailable(situation);
    return leaveMaintenance(situation.node) ?? verb(target);
  });

export const installFirst = withoutSystem((situation) => install(situation, "active"));

/** For a node with a system. Only a goal that may replace that system reaches the handler. */
export const overSystem =
  (handler: Deployer): Deployer =>
  (situation) => {
    const { node, goal } = situation;
    if (goal.install === "never") return finish(situation, false);
    const claim = readClaim(node);
    const same = claim?.fingerprint === goal.fingerprint;
    const resumable = claim?.phase === "deploying" && (same || isIn(node, "deploy failed"));
    if (claim?.id === goal.id || resumable || goal.install === "again") return handler(situation);
    const advice = "It was left as it is. Take it over, or undeploy it first.";
    return { kind: "fail", code: "occupied", reason: "is already deployed", advice };
  };

const CANNOT_REBUILD = refused(
  "cannot be deployed over",
  "Bring it back to active and rebuild it, or undeploy it first.",
);

export const installAgain: Deployer = (situation) => install(situation, "active");

export const rebuild: Deployer = (situation) =>
  situation.goal.install === "again" ? install(situation, "rebuild") : CANNOT_REBUILD;

export const rebuildUnlessInstalled: Deployer = (situation) =>
  isInstalled(situation) ? finish(situation, true) : rebuild(situation);

export const refuseRebuild: Deployer = (situation) =>
  isInstalled(situation) ? finish(situation, true) : CANNOT_REBUILD;

function isInstalled({ node, goal, attempts }: Situation<DeployGoal>): boolean {
  const claim = readClaim(node);
  return claim?.fingerprint === goal.fingerprint && (sent(attempts, "active", "rebuild") || hasStarted(claim, node));
}

function install(situation: Situation<DeployGoal>, target: "active" | "rebuild"): Action {
  const { node, goal, attempts } = situation;
  if (node.protected && goal.protected !== false) return PROTECTED;
  const first = checkRootDisk(situation) ?? leaveMaintenance(node);
  if (first) return first;

  const ops = instanceOps(node, goal, patchedPaths(attempts));
  const claim: Claim = {
    version: RECORD_VERSION,
    id: goal.id,
    fingerprint: goal.fingerprint,
    keys: Object.keys(instanceInfoFor(node, goal)),
    phase: "deploying",
    since: stampBefore(node, readClaim(node)?.since),
  };
  if (!matches(claim, node.instance_info[RECORD_KEY])) ops.push(setField(CLAIM_PATH, claim));
  if (node.protected) ops.push(setField("/protected", false));
  const transition = { target, configdrive: goal.configDrive, deploy_steps: goal.deploySteps };
  return patchOf(ops) ?? { kind: "transition", transition };
}

function checkRootDisk(situation: Situation<DeployGoal>): Action | undefined {
  const hints = situation.goal.instanceInfo.root_device ?? situation.node.properties.root_device;
  if (!isObject(hints) || Object.keys(hints).length === 0) return undefined;
  return checkInventory(situation, "root_device", (disks) => checkRootDevice(hints, disks));
}

function finish({ node, goal }: Situation<DeployGoal>, installed: boolean): Action {
  const ops = closingOps(node, goal, installed);
  if (goal.name !== undefined) {
    const wanted: JsonObject = goal.name === null ? {} : { display_name: goal.name };
    ops.push(...mapOps("instance_info", { actual: node.instance_info, wanted, previous: { display_name: "" } }));
  }
  if (goal.protected !== undefined && goal.protected !== node.protected)
    ops.push(setField("/protected", goal.protected));
  return patchOf(ops) ?? DONE;
}

/** Marks the claim as finished, and as this deployment's. */
function closingOps(node: Node, goal: DeployGoal, installed: boolean): PatchOp[] {
  const claim = readClaim(node);
  if (!claim) return [];
  const due = claim.phase === "deploying" ? !isIn(node, "deploy failed") : installed && claim.id !== goal.id;
  if (!due) return [];

  const closed = { version: claim.version, phase: "ready", id: goal.id, keys: claim.keys };
  if (installed || hasStarted(claim, node)) {
    return [setField(CLAIM_PATH, asJson({ ...closed, fingerprint: claim.fingerprint }))];
  }
  // A rebuild that was announced and never sent leaves the old system, and we no longer know its fingerprint.
  return [...instanceOps(node, goal, new Set()), setField(CLAIM_PATH, closed)];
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
