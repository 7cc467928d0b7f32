import { NOT_READY } from "../../../lib/ironic/engine";
import { type Digests, type Node, NodeError } from "../../../lib/ironic/model";
import { type DeployGoalOptions, type Owner } from "../../../lib/ironic/planner";
import { forecastOf, plannedEffects, secondsOf } from "../../common";
import { type PlannedOf, unknown } from "../../plugin";
import { resolveNode } from "../known-nodes";
import { ownerFoundOn } from "../systems";
import { changeOf, digestsAfterSaving, digestsOf, isUnasked, mayBeSameImage, unaskedError } from "./change";
import { creationOptions, updateOptions } from "./goal";
import { digestOfImage, hasSameDigest, installedDigest } from "./image";
import { type DeploymentMemory, type Installed, rememberDeployment, rememberSystem } from "./memory";
import { previewCreation } from "./preview";
import { reportedOfDeployment } from "./read";
import { deploymentOf, userDataOf } from "./request";
import { observedRescue } from "./rescue";
import type { DeploymentCreateArgs, DeploymentSchema, DeploymentState, DeploymentUpdateArgs } from "./schema";
import { Trail } from "./trail";

// Runs the engine for a deployment on one node, and keeps state and memory true to what it has done.

export async function deployFirst(
  args: DeploymentCreateArgs,
  { owner, taints }: { owner: Owner | undefined; taints: boolean },
) {
  const { config, connection, signal } = args;
  const planned = withForecast(args.planned);
  const { uuid } = (await resolveNode(connection, planned.node_uuid, signal)) ?? {};
  const digests = uuid ? await digestsToInstall(args, uuid, planned) : undefined;
  const how = { ...creationOptions(planned, config), owner, digests };
  return deploy(args, planned.node_uuid, { ...planned, pending: [] }, how, { taints });
}

export async function deployAgain(args: DeploymentUpdateArgs, installed: Installed): Promise<DeploymentState> {
  const { config } = args;
  const { state, memory } = installed;
  const planned = args.planned as DeploymentState;
  const sameImage = mayBeSameImage(installed, planned) && (await hasSameDigest(args, installed, planned)) === true;
  const change = changeOf(installed, planned, { sameImage });
  if (isUnasked(change)) throw unaskedError(installed, change.causes);

  const how = updateOptions(installed, planned, change, config);
  const saved = { ...planned, pending: change.pending };
  if (change.install !== "never") {
    const digests = await digestsToInstall(args, state.id, planned);
    return deploy(args, state.id, saved, { ...how, digests }, { prior: state });
  }
  // A checksum file may be gone by the next change, so a digest that has been read from it is kept.
  const image = sameImage ? await installedDigest(args, installed) : memory.installedAs?.image;
  const installedAs = {
    arguments: digestsAfterSaving(installed, planned, change),
    image,
    fingerprint: memory.fingerprint,
  };
  return deploy(args, state.id, saved, how, { prior: state, installedAs });
}

async function digestsToInstall(args: DeploymentCreateArgs, node: string, planned: DeploymentState): Promise<Digests> {
  return { arguments: digestsOf(node, planned), image: await digestOfImage(args, planned) };
}

const AFTER_TAINT =
  "The next apply carries on with it if it was only stopped. If it failed, that apply undeploys it first.";

interface Saving {
  /** The state of the same node, if the deployment has been there. */
  prior?: DeploymentState;
  /** What is remembered with the planned state, where no installation tells. */
  installedAs?: DeploymentMemory["installedAs"];
  /** Terraform will taint what a failure leaves. */
  taints?: boolean;
}

async function deploy(
  args: DeploymentCreateArgs,
  ident: string,
  planned: DeploymentState,
  goal: DeployGoalOptions,
  { prior, installedAs, taints }: Saving,
): Promise<DeploymentState> {
  const { config, connection, privateState, diagnostics, signal } = args;
  const how = { ...goal, effects: plannedEffects(planned) };
  const user_data = how.install === "never" ? null : await userDataOf(config, signal);
  const stateOn = (node: Node): DeploymentState => {
    if (installedAs) rememberDeployment(privateState, { installedAs });
    return { ...planned, ...reportedOfDeployment(node, privateState) };
  };

  const trail = new Trail(args, prior ? undefined : how.owner?.id);
  const timeoutSeconds = secondsOf(planned.timeouts?.[prior ? "update" : "create"]);
  try {
    const deployment = { ...deploymentOf(planned), user_data };
    const options = { signal, onProgress: trail.follow, timeoutSeconds };
    const node = await connection.engine.deploy(ident, deployment, how, options);
    rememberSystem(privateState, node, how.owner ?? ownerFoundOn(node));
    rememberDeployment(privateState, { imported: undefined, importedEarlier: undefined });
    return stateOn(node);
  } catch (error) {
    const node = trail.leftAfter(error);
    if (node) {
      args.checkpoint({ ...stateOn(node), protected: prior?.protected ?? null, rescue: observedRescue(node) });
      // A system that only failed to answer is not replaced, although it is tainted: the next apply waits again.
      const onlySilent = error instanceof NodeError && error.field === NOT_READY;
      if (taints && !onlySilent) diagnostics.warn("The deployment is saved as tainted", AFTER_TAINT);
    }
    throw error;
  }
}

/** A forecast is still unknown only for a node that has yet to be made available, of which the plan has warned. */
function withForecast(planned: PlannedOf<DeploymentSchema>): DeploymentState {
  const state = planned as DeploymentState;
  return planned.effects === unknown ? { ...state, ...forecastOf(previewCreation(state, true)) } : state;
}
