import { JOURNAL, nodeWith } from "../../../../lib/ironic/model";
import { deployGoal, preview, type Preview, type UndeployGoal } from "../../../../lib/ironic/planner";
import type { JsonObject } from "../../../../lib/json";
import { atWorst, NO_PREVIEW, replaceUnknowns } from "../../../common";
import { emptyState, isKnown, unknown, withoutUnknowns } from "../../../plugin";
import type { Observed } from "../../shared/memory";
import { changeOf, digestsOf, type Change } from "../change";
import { creationOptions, undeployGoal, updateOptions } from "../goal";
import { installedOf, isKept, type Installed } from "../installed";
import { memoryInState } from "../memory";
import { deploymentOf, SYSTEM_ARGUMENTS, type System } from "../request";
import { deploymentSchema, type DeploymentDraftState, type DeploymentState } from "../schema";

const NOT_KNOWN = "not-known-yet";
const SOME_RESCUE = { password_wo: null, password_wo_version: Number.MIN_SAFE_INTEGER };

export function previewUpdate(installed: Installed, draft: DeploymentDraftState, change: Change): Preview {
  const planned = withDeploymentStandIns(installed.state, draft);
  const goal = deployGoal(installed.state.id, deploymentOf(planned), updateOptions(installed, planned, change));
  return preview({ node: installed.node }, goal);
}

export function previewUndeploy(installed: Installed, successor?: UndeployGoal["successor"]): Preview {
  if (isKept(installed)) return { effects: [], refusal: undefined };
  const { node } = installed;
  const asEnded = installed.memory.sparesDisks ? { ...node, automated_clean: false } : node;
  return preview({ node: asEnded }, { ...undeployGoal(installed), successor });
}

/** A first deployment does the same to any node that takes it, unless that has yet to be made available. */
export function previewCreation(draft: DeploymentDraftState, unprovided = false): Preview {
  const planned = withDeploymentStandIns(null, draft);
  const extra = JOURNAL.entry({ phase: "ready", provideOnDeploy: true });
  const node = nodeWith({ provision_state: unprovided ? "enroll" : "available", extra });
  return preview({ node }, deployGoal(node.uuid, deploymentOf(planned), creationOptions(planned)));
}

/** The arguments of the system that are not known yet. */
export function unknownSystemArguments(planned: DeploymentDraftState): (keyof System)[] {
  return SYSTEM_ARGUMENTS.filter((name) => !isKnown(planned[name]));
}

/** Whether steps beyond the writing of the image may yet be added, directly or through the traits of templates. */
function hasUnknownSteps({ deploy_steps, instance_info }: DeploymentDraftState): boolean {
  return deploy_steps === unknown || instance_info === unknown || !isKnown(instance_info?.traits);
}

/** Whether it is open what an installation will do to the machine. */
export function hasUnknownEffects(planned: DeploymentDraftState): boolean {
  const { image, instance_info, rescue } = planned;
  const mayBootLive = image === unknown || image?.live_iso === unknown;
  const mayChangeInterface = instance_info !== unknown && instance_info?.deploy_interface === unknown;
  return hasUnknownSteps(planned) || mayBootLive || mayChangeInterface || !isKnown(rescue);
}

/** The planned state with a value for each unknown one. A system that is not wholly known is taken to be a new one. */
export function withDeploymentStandIns(prior: DeploymentState | null, planned: DeploymentDraftState): DeploymentState {
  const standIns = { ...emptyState(deploymentSchema), ...prior, rescue: SOME_RESCUE };
  const known = replaceUnknowns<DeploymentState>(planned, standIns);
  if (unknownSystemArguments(planned).length === 0) return known;
  const written =
    planned.instance_info === unknown ? null : (withoutUnknowns(planned.instance_info) as JsonObject | null);
  const steps: JsonObject = hasUnknownSteps(planned) ? { traits: [NOT_KNOWN] } : {};
  const image = isKnown(planned.image) ? known.image : imageStandIn(known.image, planned.image);
  return { ...known, image, instance_info: { ...written, ...steps, [NOT_KNOWN]: true } };
}

/** Whether an image is written or only booted is often known before its URL is. */
function imageStandIn(prior: DeploymentState["image"], planned: DeploymentDraftState["image"]) {
  if (planned === unknown || planned?.live_iso !== true) return prior?.live_iso ? null : prior;
  return { url: NOT_KNOWN, checksum: null, format: null, verify: null, live_iso: true };
}

/** For those who have only what a plan shows of the change, and see that its effects are not known yet. */
export function previewDeploymentDraft(prior: DeploymentState | null, planned: DeploymentDraftState): Preview {
  // Only a new node leaves the ID of an update unknown, and that is a first deployment there.
  if (!prior || planned.id === unknown) return previewCreation(planned, true);
  // A rescue is recorded in the claim, so ending one can be previewed only with that.
  const memory = prior.rescue ? memoryInState(prior) : {};
  const waiting = Object.fromEntries((prior.pending ?? []).map((name) => [name, NOT_KNOWN]));
  const installedAs = { arguments: { ...digestsOf(prior.id, prior), ...waiting } };
  const installed = installedOf({ ...prior, ...NO_PREVIEW }, { ...memory, installedAs });
  return atWorst(previewUpdate(installed, planned, changeOf(installed, planned, { atWorst: true })));
}

/** The same for its destruction. */
export function previewUndeployDraft(state: DeploymentState, node: Observed): Preview {
  return previewUndeploy(installedOf(state, { ...memoryInState(state), node }));
}
