import { featuresOf, refusalOfCards } from "../../../../lib/ironic/engine";
import { isDeployed, nodeLabel, type Failure, type Node } from "../../../../lib/ironic/model";
import {
  checkRootDisk,
  deployGoal,
  doubtfulCards,
  inheritedInfo,
  refusalOfMedia,
  refusalToDeploy,
  refusalToReuse,
} from "../../../../lib/ironic/planner";
import { pick, type JsonObject } from "../../../../lib/json";
import { findNode, warnOfRefusal } from "../../../common";
import { argumentOf } from "../../../errors";
import { DiagnosticError, isKnown } from "../../../plugin";
import { knownNodes } from "../../shared/known-nodes";
import { plannedInstanceInfo } from "../image";
import { deploymentOf, FIRST_BOOT_ARGUMENTS, parseDeploySteps } from "../request";
import type { DeploymentPlanArgs } from "../schema";
import { refuseIfUnbootable } from "./first-boot";
import { withDeploymentStandIns } from "./preview";

// What a plan checks of a new system, so that the old one is not erased for nothing.

interface Use {
  /** The node is undeployed for a change that was asked for. */
  reuses: boolean;
  /** Its system is written over, and not undeployed first. */
  rebuilds?: boolean;
}

/** Fails the plan if the node, as far as this run knows it, could not take the system. */
export function refuseIfUndeployable(args: DeploymentPlanArgs, uuid: string, use: Use = { reuses: false }): void {
  const { planned, connection, diagnostics } = args;
  const node = knownNodes(connection).asPlanned(uuid);
  const info = plannedInstanceInfo(planned);
  if (info && !info.image_source) connection.requireAbilities(["deployments without an image"]);
  if (!node || !info) return;
  const undeploysFirst = isDeployed(node) && !use.rebuilds;
  failOn(node, refusalToDeploy(node, info, undeploysFirst ? {} : inheritedInfo(node)));

  const { ssh_authorized_keys: keys, ...others } = pick(planned, FIRST_BOOT_ARGUMENTS);
  const hasDrive =
    (Array.isArray(keys) && keys.length > 0) || Object.values(others).some((value) => value && isKnown(value));
  if (hasDrive) failOn(node, refusalOfMedia(node, { instanceInfo: info, configDrive: {} }));
  // Hints can be mended in the configuration. An error about the arrays themselves would also stop a destroy.
  const refusal = refusalOfRootDisk(args, node, info, undeploysFirst);
  if (use.reuses || refusal?.field === "root_device") failOn(node, refusal);
  else if (refusal) warnOfRefusal(diagnostics, nodeLabel(node), refusal);
}

/**
 * The same before a running system is given up, which is worth a few requests. An undeploy that was not asked for
 * must not fail the plan, because OpenTofu makes one before a destroy.
 */
export async function checkBeforeErasing(args: DeploymentPlanArgs, uuid: string, use: Use) {
  const { planned, connection, signal } = args;
  refuseIfUnbootable(args);
  if (connection.pending) return;
  const nodes = knownNodes(connection);
  const found = nodes.asPlanned(uuid) ? undefined : await findNode(args, uuid);
  if (found) nodes.saw(found);
  const node = nodes.asPlanned(uuid);
  if (node && use.reuses) failOn(node, refusalToReuse(node));
  refuseIfUndeployable(args, uuid, use);
  const goal = deployGoal(uuid, deploymentOf(withDeploymentStandIns(null, planned)), { effects: "unchecked" });
  const { client } = connection.engine;
  await client.session.require(featuresOf(goal), signal);
  // A stand-in says nothing of the cards.
  const cards = node && isKnown([planned.network, planned.network_data]) ? doubtfulCards(node, goal) : [];
  if (node && cards.length > 0) failOn(node, await refusalOfCards(client, node, cards, signal));
}

function failOn(node: Node, refusal: Failure | undefined): void {
  if (refusal)
    throw new DiagnosticError(`Node ${nodeLabel(node)} ${refusal.reason}`, refusal.advice, argumentOf(refusal));
}

/** What the apply will refuse about the root disk, where a plan can tell without the node's inventory. */
export function refusalOfRootDisk(
  args: DeploymentPlanArgs,
  node: Node,
  instanceInfo: JsonObject,
  undeploysFirst: boolean,
): Failure | undefined {
  const { planned, connection } = args;
  if (knownNodes(connection).changingDisks.has(node.uuid) || !isKnown(planned.deploy_steps)) return undefined;
  const system = {
    instanceInfo,
    deploySteps: parseDeploySteps(planned.deploy_steps) ?? undefined,
    install: undeploysFirst ? "reinstall" : "rebuild",
  } as const;
  const verdict = checkRootDisk({ node }, system, undeploysFirst ? {} : inheritedInfo(node));
  return verdict?.kind === "fail" ? verdict : undefined;
}
