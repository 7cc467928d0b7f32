import type { Progress } from "../../../lib/ironic/engine";
import { type Deployment, holdsSystem, instanceInfoOf, memberOf, nodeLabel } from "../../../lib/ironic/model";
import { owns, type UndeployGoal } from "../../../lib/ironic/planner";
import { asJson } from "../../../lib/json";
import { report, secondsOf } from "../../common";
import type { Connection } from "../../connection";
import { type DeleteArgs, type JsonObject, parseJson, type ResourceContext } from "../../plugin";
import { knownNodes } from "../known-nodes";
import { warnOfLostSystem } from "../lost";
import { ownerOf, whileOurs } from "../systems";
import { uneraseAdvice } from "./condition";
import { leaveOldNode } from "./failover";
import { deploymentAsInstalled, undeployGoal } from "./goal";
import { memberArguments } from "./membership";
import {
  type Installed,
  isKept,
  labelOfInstalled,
  memoryInState,
  recallDeployment,
  rememberDeployment,
  strayOf,
  successors,
  systemIdOf,
} from "./memory";
import { previewUndeploy } from "./preview";
import { reportedOfDeployment } from "./read";
import type { DeploymentSchema, DeploymentState } from "./schema";
import { Trail } from "./trail";

type Args = DeleteArgs<DeploymentSchema, Connection>;
type Context = ResourceContext<Connection>;

export async function deleteDeployment(args: Args): Promise<void> {
  const { prior, connection, privateState } = args;
  if (prior.system_id !== null && prior.system_id !== systemIdOf(recallDeployment(privateState))) {
    privateState.set("memory", asJson(memoryInState(prior)));
  }
  const installed = { state: prior, memory: recallDeployment(privateState) };
  const { successor } = installed.memory;
  rememberDeployment(privateState, { replacing: undefined, successor: undefined });
  if (installed.memory.lost) return warnOfLostSystem(args.diagnostics, labelOfInstalled(installed));
  await undeployStray(args, prior);
  if (installed.memory.abandoned) await leaveOldNode(args, installed);
  else if (!successor?.resumes) await (isKept(installed) ? leaveGroup(args, installed) : undeploy(args, installed));
  if (!successor) return;
  const { node_uuid, forecast, resumes } = successor;
  successors(connection).set(node_uuid, { forecast, owner: resumes ? ownerOf(installed.memory) : undefined });
}

/** A system that nobody manages any more must not hold its group up when it is turned off. */
export async function leaveGroup({ connection, signal }: Context, { state: prior, memory }: Installed): Promise<void> {
  const previous = memberArguments(prior);
  if (!memberOf(previous)) return;
  const how = { owner: ownerOf(memory), install: "never", previous, effects: [] } as const;
  const options = { signal, timeoutSeconds: secondsOf(prior.timeouts?.delete) };
  await whileOurs(connection.engine.deploy(prior.id, {}, how, options));
}

/** Undeploys what a move has left on another node. */
export async function undeployStray(args: Context, state: DeploymentState): Promise<void> {
  const { connection, privateState, signal } = args;
  const stray = strayOf({ state, memory: recallDeployment(privateState) });
  if (!stray) return;
  const goal = { ...undeployGoal(stray), takesTurn: true, effects: previewUndeploy(stray).effects };
  const onProgress = (progress: Progress) => report(args, progress);
  const options = { signal, timeoutSeconds: secondsOf(state.timeouts?.delete), onProgress };
  const node = await connection.engine.client.nodes.find(stray.state.id, { signal });
  if (node && owns(goal.owner, node)) await connection.engine.undeploy(node.uuid, goal, options);
  knownNodes(connection).undeploys(stray.state.id);
  rememberDeployment(privateState, { stray: undefined });
}

async function undeploy(args: Args, installed: Installed): Promise<void> {
  const { prior, connection, diagnostics, signal } = args;
  const previous = deploymentAsInstalled(installed);
  // Nothing is planned of a resource that is destroyed, so this repeats the preview that the plan's warning gave.
  const goal = {
    ...undeployGoal(installed),
    successor: successorOf(installed, previous),
    effects: previewUndeploy(installed).effects,
  };
  const trail = new Trail(args);
  const options = { signal, timeoutSeconds: secondsOf(prior.timeouts?.delete), onProgress: trail.follow };
  try {
    const node = await connection.engine.undeploy(prior.id, goal, options, previous);
    knownNodes(connection).undeploys(prior.id);
    const doubt = node && !holdsSystem(node) && !trail.hasBegun && uneraseAdvice(node);
    if (doubt) diagnostics.warn(`Node ${nodeLabel(node)} was undeployed by somebody else`, doubt);
  } catch (error) {
    const node = trail.leftAfter(error);
    if (node) args.checkpoint({ ...prior, ...reportedOfDeployment(node, args.privateState) });
    throw error;
  }
}

function successorOf({ memory: { successor } }: Installed, previous: Deployment): UndeployGoal["successor"] {
  if (!successor?.instanceInfo) return successor && "any system";
  // The plan has verified the image.
  const instanceInfo = parseJson(successor.instanceInfo) as JsonObject;
  return { instanceInfo, previousKeys: Object.keys(instanceInfoOf(previous)), verifyImage: false };
}
