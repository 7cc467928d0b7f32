import { installedFingerprint, NodeError, nodeLabel, occupied } from "../../../../lib/ironic/model";
import { preview } from "../../../../lib/ironic/planner";
import { asJson } from "../../../../lib/json";
import { show } from "../../../../lib/problem";
import { findNode, runOptions } from "../../../common";
import { DiagnosticError, unknown } from "../../../plugin";
import { awaitedAllocations } from "../../shared/lost";
import { ownerOf } from "../../shared/memory";
import { digestsAsInstalled } from "../change";
import { isLeftBehind, releaseVifs } from "../failover";
import { creationOptions, deploymentAsInstalled, namesAsInstalled, undeployGoal } from "../goal";
import { isKept, recallInstalled, type Installed } from "../installed";
import { recallDeployment, rememberDeployment, rememberSystem, successors } from "../memory";
import type { DeploymentCreateArgs, DeploymentState, DeploymentUpdateArgs } from "../schema";
import { leaveGroup, undeployStray } from "./delete";
import { deployAgain, deployFirst, refuseIfOutdated } from "./install";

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

// The apply of a move to another node.

/** The state goes to the new node only once its system is up. Whichever of the two is left over is the stray. */
export async function move(args: DeploymentUpdateArgs, old: Installed): Promise<DeploymentState> {
  const { prior, planned, privateState, diagnostics } = args;
  await refuseIfStuck(args, old);
  const target = await findNode(args, planned.node_uuid);
  const attempt = old.memory.stray?.id === target?.uuid ? old.memory.stray : undefined;
  if (!attempt) await undeployStray(args, prior);
  await releaseVifs(args, old);

  privateState.set("memory", undefined);
  let state: DeploymentState;
  try {
    state = await deployFirst(args, { owner: attempt && ownerOf(attempt.memory), from: old, taints: false });
  } catch (error) {
    const memory = recallDeployment(privateState);
    const stray = target && memory.claim ? { id: target.uuid, memory } : attempt;
    privateState.set("memory", asJson({ ...old.memory, stray }));
    args.checkpoint(prior);
    diagnostics.warn(`The system on node ${nodeLabel(old.node)} still runs`, "The next apply tries the move again.");
    throw error;
  }

  const memory = { ...old.memory, stray: undefined, installedAs: undefined, runsAs: namesAsInstalled(old) };
  const stray = isKept(old) ? undefined : { id: prior.id, memory };
  rememberDeployment(privateState, { keeps: old.memory.keeps, stray });
  args.checkpoint(state);
  await (isKept(old) ? leaveGroup(args, old) : undeployStray(args, state));
  return state;
}

/** No second system is started beside one that could not be undeployed afterwards. */
async function refuseIfStuck(args: DeploymentUpdateArgs, old: Installed): Promise<void> {
  const node = isKept(old) ? undefined : await findNode(args, old.state.id);
  const refusal = node && preview({ node }, undeployGoal(old)).refusal;
  if (refusal) throw new NodeError(node, refusal);
}
