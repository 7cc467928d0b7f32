import type { Preview } from "../../../lib/ironic/planner";
import { show } from "../../../lib/problem";
import { type Forecast, forecastOf, UNKNOWN_FORECAST, warnOfEffects, warnOfRefusal } from "../../common";
import { DiagnosticError, isKnown, unknown } from "../../plugin";
import { type KnownNode, knownNodes, resolveNode } from "../known-nodes";
import {
  type Installed,
  installedSystems,
  labelOfInstalled,
  recallDeployment,
  rememberDeployment,
  successors,
} from "./memory";
import { hasUnknownSteps, previewCreation, previewUndeploy, withDeploymentStandIns } from "./preview";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentState } from "./schema";

// Terraform plans a replacement in two calls. The first has the prior state, and does not know of -replace. The second
// is that of a creation, with the old memory, and its warnings are dropped. A tainted deployment gets only the second,
// with its warnings and without the memory.

/** In the first call, when a change forces the replacement. */
export function announceReplacement(args: DeploymentPlanArgs, installed: Installed, sameNode: boolean): void {
  const causes = args.replace.paths.map(([name]) => name as keyof DeploymentState);
  if (sameNode) refuseIfKept(installed, causes);
  warnOfReplacement(args, installed, sameNode, causeOfReplacement(args.planned, causes));
}

function causeOfReplacement(planned: DeploymentDraftState, causes: (keyof DeploymentState)[]): string {
  const known = causes.filter((name) => isKnown(planned[name]));
  if (known.length > 0) return `The change to ${known.join(", ")} replaces the deployment.`;
  const cause =
    `${causes.join(", ")} is not known until the apply, so the deployment is replaced even if nothing changes. ` +
    "A data source is read that late whenever a resource that it refers to has a change of its own.";
  if (causes.includes("node_uuid"))
    return `${cause}\nRefer to the node or the allocation itself, whose UUID stays known.`;
  return `${cause}\nWith on_change = "rebuild" it is changed in place, and only if the value turns out to differ.`;
}

function refuseIfKept({ state }: Installed, causes: string[]): void {
  if (state.on_destroy !== "keep") return;
  const inPlace = causes.length > 0 ? 'Set on_change = "rebuild", or apply' : "Apply";
  throw new DiagnosticError(
    "A kept deployment cannot be replaced",
    `The old system would stay on the node, and the new one be refused. ${inPlace} on_destroy = "undeploy" first.`,
    [causes[0] ?? "on_destroy"],
  );
}

/** What happens to the old system's node. */
function previewReplacement({ planned }: DeploymentPlanArgs, installed: Installed, sameNode: boolean): Preview {
  const undeploy = previewUndeploy(installed);
  if (!sameNode) return undeploy;
  const creation = previewCreation(withDeploymentStandIns(null, planned), false);
  return { effects: [...undeploy.effects, ...creation.effects], refusal: undeploy.refusal };
}

function warnOfReplacement(args: DeploymentPlanArgs, installed: Installed, sameNode: boolean, cause: string): void {
  const { effects, refusal } = previewReplacement(args, installed, sameNode);
  const label = labelOfInstalled(installed);
  if (refusal) warnOfRefusal(args.diagnostics, label, refusal);
  else warnOfEffects(args.diagnostics, label, effects, cause);
}

export async function planCreation(args: DeploymentPlanArgs): Promise<DeploymentDraftState> {
  const { planned } = args;
  const forecast = forecastOfReplacement(args) ?? (await forecastOfCreation(args));
  return { ...planned, ...(hasUnknownSteps(planned) ? UNKNOWN_FORECAST : forecast) };
}

/** In the second call of a replacement on the same node, and again when the apply repeats that call. */
function forecastOfReplacement(args: DeploymentPlanArgs): Forecast | undefined {
  const { planned, connection, privateState } = args;
  const { node_uuid } = planned;
  if (node_uuid === unknown) return undefined;
  const { replacing } = recallDeployment(privateState);
  const installed = replacing?.sameNode && installedSystems(connection).get(replacing.id);
  if (!installed) return successors(connection).get(node_uuid);

  refuseIfKept(installed, []);
  const forecast = forecastOf(previewReplacement(args, installed, true));
  if (!hasUnknownSteps(planned)) rememberDeployment(privateState, { successor: { node_uuid, forecast } });
  return forecast;
}

async function forecastOfCreation(args: DeploymentPlanArgs): Promise<Forecast | typeof UNKNOWN_FORECAST> {
  const { planned, connection, diagnostics } = args;
  const { node_uuid } = planned;
  const node = node_uuid === unknown ? undefined : await lookUpTarget(args, node_uuid);
  const unprovided = node ? node.unprovided : node_uuid === unknown && knownNodes(connection).anyUnprovided;
  const result = previewCreation(withDeploymentStandIns(null, planned), unprovided);
  if (!unprovided) return forecastOf(result);

  // The same apply may still make the node available, and the plan that it repeats would then list less.
  const label = node_uuid === unknown ? "of this deployment" : show(node_uuid);
  const note = "An ironic_node_v1 without available = true is made available when it is deployed.";
  warnOfEffects(diagnostics, label, result.effects, note);
  return UNKNOWN_FORECAST;
}

/** An installer plans before its Ironic has started, so a plan waits no longer than this for an answer. */
const LOOK_UP_MILLISECONDS = 3000;

/** Finds the node, and warns if it runs a system. */
async function lookUpTarget(args: DeploymentPlanArgs, ident: string): Promise<KnownNode | undefined> {
  const { connection, privateState, diagnostics } = args;
  const installed = installedSystems(connection).get(ident);
  if (installed && !recallDeployment(privateState).replacing) {
    // The destroy half of a tainted deployment gets no other memory than what this plan leaves.
    rememberDeployment(privateState, installed.memory);
    const resumable = installed.memory.unfinished !== undefined;
    if (!resumable) refuseIfKept(installed, []);
    warnOfReplacement(args, installed, true, "The deployment that it has is tainted, or gives way to this one.");
    return undefined;
  }

  const signal = AbortSignal.any([args.signal, AbortSignal.timeout(LOOK_UP_MILLISECONDS)]);
  const node = await resolveNode(connection, ident, signal).catch(() => undefined);
  if (node?.deployed) {
    const detail = "If this plan destroys its deployment, it is erased. If not, the apply refuses to deploy over it.";
    diagnostics.warn(`Node ${show(ident)} already runs a system`, detail, ["node_uuid"]);
  }
  return node;
}
