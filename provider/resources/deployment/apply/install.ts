import { NOT_READY } from "../../../../lib/ironic/engine";
import {
  installedFingerprint,
  isDeployed,
  NodeError,
  nodeLabel,
  readClaim,
  type Digests,
  type Node,
} from "../../../../lib/ironic/model";
import type { DeployGoalOptions, Owner } from "../../../../lib/ironic/planner";
import { plannedEffects, runOptions, showPreview } from "../../../common";
import { DiagnosticError, unknown, type PlannedOf } from "../../../plugin";
import { resolveNode } from "../../shared/known-nodes";
import { ownerFoundOn } from "../../shared/memory";
import {
  changeOf,
  differences,
  digestsAfterSaving,
  digestsOf,
  isUnasked,
  mayBeSameImage,
  unaskedError,
} from "../change";
import { creationOptions, hooksOf, namesAsInstalled, updateOptions } from "../goal";
import { digestOfImage, hasSameDigest, installedDigest } from "../image";
import { claimAfterMove, recallInstalled, type Installed } from "../installed";
import { rememberDeployment, rememberSystem, type DeploymentMemory } from "../memory";
import { previewCreation } from "../plan/preview";
import { reportedOfDeployment } from "../read";
import { deploymentOf, observedRescue, userDataOf } from "../request";
import type { DeploymentCreateArgs, DeploymentSchema, DeploymentState, DeploymentUpdateArgs } from "../schema";
import { Trail } from "./trail";

// Runs the engine for a deployment on one node, and keeps state and memory true to what it has done.

interface Beginning {
  /** That of an installation which has begun already. */
  owner?: Owner | undefined;
  /** The deployment as it was on the node that it leaves. */
  from?: Installed;
  taints: boolean;
}

export async function deployFirst(args: DeploymentCreateArgs, { owner, from, taints }: Beginning) {
  const { config, connection, signal } = args;
  const planned = { ...withPreview(args.planned), pending: [] };
  const { uuid } = (await resolveNode(connection, planned.node_uuid, signal)) ?? {};
  const digests = uuid ? await digestsToInstall(args, uuid, planned) : undefined;
  const how = { ...creationOptions(planned, config), owner, digests };
  if (owner || !from || !uuid) return deploy(args, planned.node_uuid, planned, how, { taints, begun: owner?.id });

  // A move that was stopped may have got anywhere. What it has finished stays.
  const id = claimAfterMove(from, uuid);
  const node = await connection.engine.client.nodes.get(uuid, { signal });
  const claim = isDeployed(node) && readClaim(node)?.id === id ? readClaim(node) : undefined;
  const install = claim?.phase === "ready" ? "never" : "once";
  return deploy(args, uuid, planned, { ...how, owner: { id }, install }, { taints, begun: claim?.id });
}

/** A stopped run may have finished the system before the configuration changed. No plan has listed another installation. */
export function refuseIfOutdated({ privateState, checkpoint }: DeploymentCreateArgs, state: DeploymentState) {
  const installed = recallInstalled(state, privateState);
  if (installedFingerprint(installed.node) !== undefined && differences(installed, state).length === 0) return state;
  checkpoint(state);
  throw new DiagnosticError(
    `Node ${nodeLabel(installed.node)} does not run what is configured yet`,
    "An earlier run had installed it otherwise, and did not get to save that. It is saved now. Apply again.",
  );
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
    return deploy(args, state.id, saved, { ...how, digests }, { installed });
  }
  // A checksum file may be gone by the next change, so a digest that has been read from it is kept.
  const image = sameImage ? await installedDigest(args, installed) : memory.installedAs?.image;
  const runsAs = change.pending.length > 0 ? namesAsInstalled(installed) : undefined;
  const fingerprint = installedFingerprint(installed.node);
  const installedAs = { arguments: digestsAfterSaving(installed, planned, change), image, fingerprint };
  return deploy(args, state.id, saved, how, { installed, kept: { installedAs, runsAs } });
}

async function digestsToInstall(args: DeploymentCreateArgs, node: string, planned: DeploymentState): Promise<Digests> {
  return { arguments: digestsOf(node, planned), image: await digestOfImage(args, planned) };
}

const AFTER_TAINT =
  "The next apply carries on with it if it was only stopped. If it failed, that apply undeploys it first.";

interface Saving {
  /** What the deployment has on this node, if it has been there. */
  installed?: Installed;
  /** What is remembered with the planned state, where no installation tells. */
  kept?: Pick<DeploymentMemory, "installedAs" | "runsAs">;
  /** The claim of a first installation that has begun already. */
  begun?: string | undefined;
  /** Terraform will taint what a failure leaves. */
  taints?: boolean;
}

async function deploy(
  args: DeploymentCreateArgs,
  ident: string,
  planned: DeploymentState,
  goal: DeployGoalOptions,
  { installed, kept, begun, taints }: Saving,
): Promise<DeploymentState> {
  const { config, connection, privateState, diagnostics, signal } = args;
  const prior = installed?.state;
  const how = { ...goal, effects: plannedEffects(planned) };
  const user_data = how.install === "never" ? null : await userDataOf(config, signal);
  const stateOn = (node: Node): DeploymentState => {
    rememberDeployment(privateState, kept ?? { runsAs: undefined });
    return { ...planned, ...reportedOfDeployment(node, privateState) };
  };

  const trail = new Trail(args, !installed, begun);

  try {
    const deployment = { ...deploymentOf(planned), user_data };
    const hooks = hooksOf(args, planned, installed, Boolean(kept?.runsAs));
    const options = { ...runOptions(args, planned, prior ? "update" : "create"), onProgress: trail.follow, ...hooks };
    const node = await connection.engine.deploy(ident, deployment, how, options);
    rememberSystem(privateState, node, (installed && how.owner) ?? ownerFoundOn(node));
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

/** A preview is still unknown only for a node that has yet to be made available, of which the plan has warned. */
function withPreview(planned: PlannedOf<DeploymentSchema>): DeploymentState {
  const state = planned as DeploymentState;
  return planned.effects === unknown ? { ...state, ...showPreview(previewCreation(state, true)) } : state;
}
