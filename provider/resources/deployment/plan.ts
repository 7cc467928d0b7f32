import { show } from "../../../lib/problem";
import {
  atWorst,
  forecastOf,
  surelyChanged,
  UNKNOWN_FORECAST,
  UPDATE,
  warnOfEffects,
  warnOfRefusal,
} from "../../common";
import type { Connection } from "../../connection";
import { isKnown, type ReadArgs, sameJson, unknown } from "../../plugin";
import { knownNodes, resolveNode } from "../known-nodes";
import { sameSystem } from "./goal";
import { type Installed, labelOfInstalled, noteInstalled, recallDeployment, rememberDeployment } from "./memory";
import { announceReplacement, planCreation } from "./plan-creation";
import { previewUndeploy, previewUpdate, unknownSystemArguments, withDeploymentStandIns } from "./preview";
import { SYSTEM_ARGUMENTS } from "./request";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentSchema } from "./schema";

export async function planDeployment(args: DeploymentPlanArgs): Promise<DeploymentDraftState> {
  const { prior, config, privateState } = args;
  const memory = prior ? recallDeployment(privateState) : {};
  const on_destroy = config.on_destroy ?? (memory.keeps ? "keep" : "undeploy");
  const planned: DeploymentDraftState = { ...args.planned, on_destroy };
  return prior ? planUpdate({ ...args, planned }, { state: prior, memory }) : planCreation({ ...args, planned });
}

async function planUpdate(args: DeploymentPlanArgs, installed: Installed): Promise<DeploymentDraftState> {
  const { planned, connection, privateState, replace } = args;
  const { state: prior, memory } = installed;
  const sameNode = await staysOnNode(args, installed);
  // Under -replace nothing here tells that a replacement is coming, so its second plan is always prepared for.
  noteInstalled(connection, installed);
  rememberDeployment(privateState, { replacing: { id: prior.id, sameNode } });
  if (!memory.unfinished && sameJson(prior, planned)) return planned;

  const changed = changedArguments(args, installed);
  if (!sameNode) replace.add(["node_uuid"]);
  if (planned.on_change !== "rebuild") for (const name of changed) replace.add([name]);
  if (replace.paths.length > 0) {
    announceReplacement(args, installed, sameNode);
    return { ...planned, provision_state: unknown };
  }

  const undecided = memory.imported ? [] : unknownSystemArguments(planned);
  const exact = previewUpdate(installed, withDeploymentStandIns(prior, planned));
  const result = undecided.length > 0 ? atWorst(exact) : exact;
  const label = labelOfInstalled(installed);
  if (result.refusal) warnOfRefusal(args.diagnostics, label, result.refusal);
  else warnOfEffects(args.diagnostics, label, result.effects, causeOfRebuild(changed, undecided));

  const decided = undecided.length === 0 && isKnown(planned.protected);
  const promised = decided && (memory.unfinished !== undefined || surelyChanged(prior, planned));
  const forecast = forecastOf(result, memory.unfinished?.started ? "finish deploying" : UPDATE);
  return { ...planned, ...(promised ? forecast : UNKNOWN_FORECAST), provision_state: unknown };
}

/** A node is known by its UUID, so another name for it moves nothing. */
async function staysOnNode(args: DeploymentPlanArgs, installed: Installed): Promise<boolean> {
  const { planned, connection, diagnostics, signal } = args;
  const { state, memory } = installed;
  const { node_uuid } = planned;
  if (node_uuid === unknown) return false;
  if ([state.node_uuid, state.id, memory.nodeName].includes(node_uuid)) return true;
  const node = await resolveNode(connection, node_uuid, signal);
  if (node) return node.uuid === state.id;

  // A replacement would erase the system, and then have nowhere to install.
  diagnostics.warn(
    `Ironic has no node ${show(node_uuid)} yet`,
    `The system stays on node ${labelOfInstalled(installed)}. The apply stops unless that node has this name by then.`,
    ["node_uuid"],
  );
  return true;
}

/** The arguments that call for a new installation, or may. */
function changedArguments({ planned, diagnostics }: DeploymentPlanArgs, installed: Installed): string[] {
  const { state, memory } = installed;
  if (sameSystem(state, withDeploymentStandIns(state, planned))) return [];
  const changed = SYSTEM_ARGUMENTS.filter((name) => !sameJson(state[name], planned[name]));
  if (!memory.imported) return changed;
  diagnostics.warn(
    `The system on node ${labelOfInstalled(installed)} is taken on trust`,
    `An import never reinstalls, so ${changed.join(", ")} is recorded as it is written, and is not applied.`,
  );
  return [];
}

function causeOfRebuild(changed: string[], undecided: string[]): string {
  if (undecided.length > 0) return `${undecided.join(", ")} is not known yet. If nothing changes, the system stays.`;
  return changed.length > 0 ? `The change to ${changed.join(", ")} needs a new installation.` : "";
}

export function planUndeploy(args: ReadArgs<DeploymentSchema, Connection>): void {
  const { prior, connection, privateState, diagnostics } = args;
  if (prior.on_destroy === "keep") return;
  knownNodes(connection).undeploys(prior.id);
  const installed = { state: prior, memory: recallDeployment(privateState) };
  const { effects, refusal } = previewUndeploy(installed);
  const label = labelOfInstalled(installed);
  if (refusal) warnOfRefusal(diagnostics, label, refusal);
  else warnOfEffects(diagnostics, label, effects, 'Its system is lost. on_destroy = "keep" would leave it running.');
}
