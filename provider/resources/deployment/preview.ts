import { nodeWith, RECORD_KEY, RECORD_VERSION } from "../../../lib/ironic/model";
import { deployGoal, preview, type Preview, type UndeployGoal } from "../../../lib/ironic/planner";
import { atWorst, replaceUnknowns } from "../../common";
import { emptyState, isKnown, type JsonObject, unknown, withoutUnknowns } from "../../plugin";
import type { NodeFacts } from "../memory";
import { deployOptions, undeployGoal } from "./goal";
import { outsideRollout } from "./membership";
import { type Installed, isKept, labelOfInstalled, memoryInState, nodeUnder } from "./memory";
import { deploymentOf, type System, SYSTEM_ARGUMENTS } from "./request";
import { type DeploymentDraftState, deploymentSchema, type DeploymentState } from "./schema";

const NOT_KNOWN = "not-known-yet";

export function previewUpdate(installed: Installed, planned: DeploymentState): Preview {
  const goal = deployGoal(installed.state.id, deploymentOf(planned), deployOptions(installed, planned));
  return preview({ node: nodeUnder(installed) }, goal);
}

export function previewUndeploy(installed: Installed, successor?: UndeployGoal["successor"]): Preview {
  if (isKept(installed)) return { effects: [], refusal: undefined };
  return preview({ node: nodeUnder(installed) }, { ...undeployGoal(installed), successor });
}

/** A first deployment does the same to any node that takes it, unless that has yet to be made available. */
export function previewCreation(planned: DeploymentState, unprovided: boolean): Preview {
  const journal = { version: RECORD_VERSION, phase: "ready", provideOnDeploy: true };
  const node = nodeWith({ provision_state: unprovided ? "enroll" : "available", extra: { [RECORD_KEY]: journal } });
  return preview({ node }, deployGoal(node.uuid, deploymentOf(planned), deployOptions(null, planned)));
}

/** The arguments of the system that are not known yet. */
export function unknownSystemArguments(planned: DeploymentDraftState): (keyof System)[] {
  return SYSTEM_ARGUMENTS.filter((name) => !isKnown(planned[name]));
}

/** Whether steps beyond the writing of the image may yet be added, directly or through the traits of templates. */
export function hasUnknownSteps({ deploy_steps, instance_info }: DeploymentDraftState): boolean {
  return deploy_steps === unknown || instance_info === unknown || !isKnown(instance_info?.traits);
}

/** The planned state with a value for each unknown one. A system that is not wholly known is taken to be a new one. */
export function withDeploymentStandIns(prior: DeploymentState | null, planned: DeploymentDraftState): DeploymentState {
  const known = replaceUnknowns(planned, { ...emptyState(deploymentSchema), ...prior });
  if (unknownSystemArguments(planned).length === 0) return known;
  const written =
    planned.instance_info === unknown ? null : (withoutUnknowns(planned.instance_info) as JsonObject | null);
  const steps: JsonObject = hasUnknownSteps(planned) ? { traits: [NOT_KNOWN] } : {};
  return { ...known, instance_info: { ...written, ...steps, [NOT_KNOWN]: true } };
}

/** For those who have only what a plan shows of the change, and see that its effects are not known yet. */
export function previewDeploymentDraft(prior: DeploymentState | null, planned: DeploymentDraftState): Preview {
  const known = withDeploymentStandIns(prior, planned);
  // Only a failover leaves the ID of an update unknown, and that is a first deployment on the spare.
  if (prior && planned.id !== unknown) return atWorst(previewUpdate({ state: prior, memory: {} }, known));
  return previewCreation(known, true);
}

/** The same for its destruction. */
export function previewUndeployDraft(state: DeploymentState, node: NodeFacts): Preview {
  return previewUndeploy({ state, memory: { ...memoryInState(state), node } });
}

export function deploymentReplaceWarning(installed: Installed): string | null {
  if (isKept(installed)) return null;
  const { rollout } = installed.state;
  const loss = `Replacing this deployment erases the system on node ${labelOfInstalled(installed)}.`;
  return rollout ? `${loss} ${outsideRollout(rollout.group)}` : loss;
}
