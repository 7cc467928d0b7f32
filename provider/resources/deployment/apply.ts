import { NodeError, occupied } from "../../../lib/ironic/model";
import { show } from "../../../lib/problem";
import { DiagnosticError, unknown } from "../../plugin";
import { fence } from "../fence";
import { undeployStray } from "./delete";
import { isLeftBehind, leaveOldNode, releaseVifs } from "./failover";
import { deployAgain, deployFirst } from "./install";
import { type Installed, labelOfInstalled, recallDeployment, rememberDeployment, successors } from "./memory";
import { move } from "./move";
import { restoreSystem } from "./restore";
import type { DeploymentCreateArgs, DeploymentState, DeploymentUpdateArgs } from "./schema";

export async function createDeployment(args: DeploymentCreateArgs): Promise<DeploymentState> {
  const { planned, connection, privateState } = args;
  privateState.set("memory", undefined);
  const successor = successors(connection).get(planned.node_uuid);
  const isEarly = !successor && planned.effects !== unknown && planned.effects?.some(({ step }) => step === "undeploy");
  try {
    return await deployFirst(args, { owner: successor?.owner, taints: true });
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
  const installed = { state: prior, memory: recallDeployment(privateState) };
  if (planned.id === unknown)
    return isLeftBehind(connection, installed) ? failOver(args, installed) : move(args, installed);
  await checkNewName(args, installed);
  const state = await deployAgain(args, installed);
  args.checkpoint(state);
  await undeployStray(args, state);
  return state;
}

/** The old node stays in its group until the new one is in it, so that the host counts as down all the while. */
async function failOver(args: DeploymentUpdateArgs, old: Installed): Promise<DeploymentState> {
  const { privateState } = args;
  if (old.memory.abandoned) await fence(args, old.state.id);
  await releaseVifs(args, old);
  privateState.set("memory", undefined);
  try {
    return await deployFirst(args, { owner: undefined, taints: false });
  } finally {
    const hasMoved = recallDeployment(privateState).claim !== undefined;
    if (hasMoved) await leaveOldNode(args, old);
    else rememberDeployment(privateState, old.memory);
  }
}

/** A plan keeps the system where it is when `node_uuid` names no node yet. By now it must name this one. */
async function checkNewName(args: DeploymentUpdateArgs, installed: Installed): Promise<void> {
  const { prior, planned, connection, signal } = args;
  if ([prior.node_uuid, prior.id].includes(planned.node_uuid)) return;
  const node = await connection.engine.client.nodes.find(planned.node_uuid, { signal });
  if (node?.uuid === prior.id) return;
  throw new DiagnosticError(
    `${show(planned.node_uuid)} is not the node of this deployment`,
    `The system on node ${labelOfInstalled(installed)} was not touched. Correct node_uuid, or apply again once the ` +
      "node has that name.",
    ["node_uuid"],
  );
}
