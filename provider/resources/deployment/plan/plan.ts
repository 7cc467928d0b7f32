import type { Ability } from "../../../../lib/ironic/backend";
import { isAbandoned, isHalfUndeployed, nodeLabel } from "../../../../lib/ironic/model";
import { show } from "../../../../lib/problem";
import { warnOfEffects, warnOfRefusal } from "../../../common";
import type { Connection } from "../../../connection";
import { isKnown, sameJson, unknown, type ReadArgs } from "../../../plugin";
import { unsavedIds } from "../../../unsaved-ids";
import { knownNodes, resolveNode } from "../../shared/known-nodes";
import { requireRestore, warnOfLostSystem } from "../../shared/lost";
import { renames } from "../../shared/renames";
import { warnOfAbandoned } from "../condition";
import { planFailover } from "../failover";
import {
  holdsNothing,
  installedOf,
  isKept,
  noteInstalled,
  recallInstalled,
  strayOf,
  type Installed,
} from "../installed";
import { recallDeployment, rememberDeployment } from "../memory";
import { FIRST_BOOT_ARGUMENTS, parseDeploySteps } from "../request";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentSchema, DeploymentState } from "../schema";
import { planCreation } from "./creation";
import { claimAddresses, refuseIfUnbootable } from "./first-boot";
import { planInPlace } from "./in-place";
import { mayMove, planMove, warnOfStray } from "./move";
import { previewUndeploy } from "./preview";
import { FINISHES_UNDEPLOY } from "./replacement";

export async function planDeployment(args: DeploymentPlanArgs): Promise<DeploymentDraftState> {
  const { prior, config, privateState } = args;
  args.connection.requireAbilities(abilitiesOf(config));
  const memory = prior ? recallDeployment(privateState) : {};
  const on_destroy = config.on_destroy ?? (memory.keeps ? "keep" : "undeploy");
  const planned: DeploymentDraftState = { ...args.planned, on_destroy };
  if (!prior || FIRST_BOOT_ARGUMENTS.some((name) => !sameJson(prior[name], planned[name]))) refuseIfUnbootable(args);
  // The first plan of a replacement has claimed them.
  if (prior || !recallDeployment(privateState).replacing) claimAddresses(args);
  return prior ? planUpdate({ ...args, planned }, installedOf(prior, memory)) : planCreation({ ...args, planned });
}

function abilitiesOf({ deploy_steps, vifs, rescue }: DeploymentPlanArgs["config"]): Ability[] {
  const abilities: Ability[] = [];
  if (isKnown(deploy_steps) && parseDeploySteps(deploy_steps)?.length) abilities.push("deploy steps");
  if (vifs && vifs !== unknown) abilities.push("VIFs");
  if (rescue && rescue !== unknown) abilities.push("rescue");
  return abilities;
}

async function planUpdate(args: DeploymentPlanArgs, installed: Installed): Promise<DeploymentDraftState> {
  const { planned, connection, privateState } = args;
  const { state: prior, memory } = installed;
  if (memory.lost) requireRestore(connection, nodeLabel(installed.node));
  const sameNode = await staysOnNode(args, installed);
  // Under -replace nothing here tells that a replacement is coming, so its second plan is always prepared for.
  noteInstalled(connection, installed);
  rememberDeployment(privateState, { replacing: { id: prior.id, sameNode } });
  unsavedIds.saved(memory.claim);
  if (sameNode) return planInPlace(args, installed);

  const failover = await planFailover(args, installed);
  if (failover) return failover;
  const isCertain = planned.node_uuid !== unknown || knownNodes(connection).isLeft(installed.node);
  // Where no move is allowed, the plan that Terraform repeats during the apply refuses one.
  return isCertain || mayMove(installed, planned) ? planMove(args, installed, isCertain) : planInPlace(args, installed);
}

/** A node is known by its UUID, so another name for it moves nothing. */
async function staysOnNode(args: DeploymentPlanArgs, installed: Installed): Promise<boolean> {
  const { planned, connection, diagnostics, signal } = args;
  const { state } = installed;
  const { node_uuid } = planned;
  if (node_uuid === unknown) return false;
  if ([state.node_uuid, state.id, installed.node.name].includes(node_uuid)) return true;
  const node = await resolveNode(connection, node_uuid, signal);
  if (node) return node.uuid === state.id;

  // The same apply may give this node that name.
  diagnostics.warn(
    `Ironic has no node ${show(node_uuid)} yet`,
    `The system stays on node ${nodeLabel(installed.node)}. The apply stops unless that node has this name by then.`,
    ["node_uuid"],
  );
  return true;
}

function lossOf({ rollout }: DeploymentState): string {
  const loss = 'Its system is lost. on_destroy = "keep" would leave it running.';
  return rollout ? `${loss}\nA destroy takes no turn in the group ${show(rollout.group)}.` : loss;
}

export async function planUndeploy(args: ReadArgs<DeploymentSchema, Connection>): Promise<void> {
  const { prior, connection, privateState, diagnostics } = args;
  const installed = recallInstalled(prior, privateState);
  if (isAbandoned(installed.node)) warnOfAbandoned(nodeLabel(installed.node), diagnostics);
  const label = nodeLabel(installed.node);
  if (installed.memory.lost) return warnOfLostSystem(diagnostics, label);
  const stray = strayOf(installed);
  if (stray) warnOfStray(diagnostics, stray);
  const hasLoss = () => !holdsNothing(installed);
  await renames(connection).destroys({ type: "deployment", idents: [prior.id, installed.node.name], label, hasLoss });
  if (isKept(installed)) return;
  knownNodes(connection).undeployed.add(prior.id);
  const { effects, refusal } = previewUndeploy(installed);
  if (refusal) warnOfRefusal(diagnostics, label, refusal);
  else warnOfEffects(diagnostics, label, effects, isHalfUndeployed(installed.node) ? FINISHES_UNDEPLOY : lossOf(prior));
}
