import { installedFingerprint, NodeError, nodeLabel, occupied } from "../../../../lib/ironic/model";
import { show } from "../../../../lib/problem";
import { findNode, runOptions } from "../../../common";
import { DiagnosticError, unknown } from "../../../plugin";
import { awaitedAllocations } from "../../shared/lost";
import { ownerOf } from "../../shared/systems";
import { digestsAsInstalled } from "../change";
import { isLeftBehind, releaseVifs } from "../failover";
import { creationOptions, deploymentAsInstalled } from "../goal";
import { type Installed, recallInstalled } from "../installed";
import { recallDeployment, rememberDeployment, rememberSystem, successors } from "../memory";
import type { DeploymentCreateArgs, DeploymentState, DeploymentUpdateArgs } from "../schema";
import { leaveGroup, undeployStray } from "./delete";
import { deployAgain, deployFirst, refuseIfOutdated } from "./install";
import { move } from "./move";

export async function createDeployment(args: DeploymentCreateArgs): Promise<DeploymentState> {
  const { planned, connection, privateState } = args;
  privateState.set("memory", undefined);
  const successor = successors(connection).get(planned.node_uuid);
  const isEarly = !successor && planned.effects !== unknown && planned.effects?.some(({ step }) => step === "undeploy");
  try {
    return refuseIfOutdated(args, await deployFirst(args, { owner: successor?.owner, taints: true }));
  } catch (error) {
    if (!isEarly || !(error instanceof NodeError) || error.code !== "occupied") throw error;
    const advice =
      "If this deployment has create_before_destroy, or inherits it, remove that: a node runs one system at a time.";
    throw new NodeError(error.node, occupied("is already deployed", `It was left as it is. ${advice}`));
  }
}

export async function updateDeployment(args: DeploymentUpdateArgs): Promise<DeploymentState> {
  const { prior, planned, connection, privateState } = args;
  rememberDeployment(privateState, { replacing: undefined });
  if (recallDeployment(privateState).lost) await restoreSystem(args);
  const installed = recallInstalled(prior, privateState);
  if (planned.id === unknown) {
    const leave = isLeftBehind(connection, installed) ? failOver : move;
    return refuseIfOutdated(args, await leave(args, installed));
  }
  await checkNewName(args, installed);
  const state = await deployAgain(args, installed);
  args.checkpoint(state);
  await undeployStray(args, state);
  return state;
}

/** Its allocation has fenced the old node, and given its place in the group to the spare. */
async function failOver(args: DeploymentUpdateArgs, old: Installed): Promise<DeploymentState> {
  const { privateState } = args;
  await releaseVifs(args, old);
  privateState.set("memory", undefined);
  try {
    const state = await deployFirst(args, { from: old, taints: false });
    args.checkpoint(state);
    // A failover that an earlier release began has left that to the deployment.
    await leaveGroup(args, old);
    return state;
  } finally {
    if (recallDeployment(privateState).claim === undefined) rememberDeployment(privateState, old.memory);
  }
}

/** A plan keeps the system where it is when `node_uuid` names no node yet. By now it must name this one. */
async function checkNewName(args: DeploymentUpdateArgs, installed: Installed): Promise<void> {
  const { prior, planned } = args;
  if ([prior.node_uuid, prior.id].includes(planned.node_uuid)) return;
  const node = await findNode(args, planned.node_uuid);
  if (node?.uuid === prior.id) return;
  throw new DiagnosticError(
    `${show(planned.node_uuid)} is not the node of this deployment`,
    `The system on node ${nodeLabel(installed.node)} was not touched. Correct node_uuid, or apply again once the ` +
      "node has that name.",
    ["node_uuid"],
  );
}

/** Puts back the record of the system as it was installed. Any edit then follows as on any other day. */
export async function restoreSystem(args: DeploymentUpdateArgs): Promise<void> {
  const { prior, connection, privateState, signal } = args;
  const installed = recallInstalled(prior, privateState);
  const owner = { id: ownerOf(installed.memory).id };
  const digests = { arguments: digestsAsInstalled(installed), image: installed.memory.installedAs?.image };
  const restores = { fingerprint: installedFingerprint(installed.node) };
  const how = {
    ...creationOptions(prior),
    rescue: undefined,
    owner,
    digests,
    restores,
    install: "never",
    effects: [],
  } as const;
  const options = runOptions(args, prior, "update");
  const node = await connection.engine.deploy(prior.id, deploymentAsInstalled(installed), how, options);
  rememberSystem(privateState, node, owner);
  await awaitedAllocations(connection).get(prior.id)?.(signal);
}
