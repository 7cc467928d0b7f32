import {
  holdOn,
  holdsSystem,
  instanceInfoOf,
  isAbandoned,
  MEMBER,
  NodeError,
  nodeLabel,
  readClaim,
  type Deployment,
} from "../../../../lib/ironic/model";
import { owns, type UndeployGoal } from "../../../../lib/ironic/planner";
import { asJson, parseJson, type JsonObject } from "../../../../lib/json";
import { findNode, runOptions } from "../../../common";
import type { Connection } from "../../../connection";
import type { DeleteArgs, ResourceContext } from "../../../plugin";
import { knownNodes } from "../../shared/known-nodes";
import { warnOfLostSystem } from "../../shared/lost";
import { ownerOf } from "../../shared/memory";
import { uneraseAdvice } from "../condition";
import { releaseVifs } from "../failover";
import { deploymentAsInstalled, hooksOf, undeployGoal } from "../goal";
import { isKept, recallInstalled, strayOf, type Installed } from "../installed";
import {
  memoryInState,
  NOT_BEING_REPLACED,
  recallDeployment,
  rememberDeployment,
  successors,
  systemIdOf,
} from "../memory";
import { previewUndeploy } from "../plan/preview";
import { reportedOfDeployment } from "../read";
import type { DeploymentSchema, DeploymentState } from "../schema";
import { Trail } from "./trail";

type Args = DeleteArgs<DeploymentSchema, Connection>;
type Context = ResourceContext<Connection>;

export async function deleteDeployment(args: Args): Promise<void> {
  const { prior, connection, privateState } = args;
  const { sparing = [] } = recallDeployment(privateState);
  if (prior.system_id !== null && prior.system_id !== systemIdOf(recallDeployment(privateState))) {
    privateState.set("memory", asJson(memoryInState(prior)));
  }
  const installed = recallInstalled(prior, privateState);
  const { successor } = installed.memory;
  rememberDeployment(privateState, NOT_BEING_REPLACED);
  if (installed.memory.lost) return warnOfLostSystem(args.diagnostics, nodeLabel(installed.node));
  await undeployStray(args, prior);
  if (sparing.includes(prior.id)) return leaveDeadNode(args, installed);
  if (!successor?.resumes) await (isKept(installed) ? leaveGroup(args, installed) : undeploy(args, installed));
  if (!successor) return;
  const { node_uuid, shown, resumes } = successor;
  successors(connection).set(node_uuid, { shown, owner: resumes ? ownerOf(installed.memory) : undefined });
}

/** The node stays in its group, until its allocation gives that place to the spare. */
async function leaveDeadNode(args: Args, installed: Installed): Promise<void> {
  const { connection, signal } = args;
  const node = await findNode(args, installed.state.id);
  if (node && !isAbandoned(node)) {
    const allocation = node.instance_uuid ?? holdOn(node)?.allocation?.uuid ?? readClaim(node)?.allocation ?? "";
    await connection.engine.allocations.failover.depart(
      { node: node.uuid, system: ownerOf(installed.memory), cause: "dead" },
      allocation,
      signal,
    );
  }
  await releaseVifs(args, installed);
}

/** A system that nobody manages any more must not hold its group up when it is turned off. */
export async function leaveGroup(args: Context, { state: prior, memory }: Installed): Promise<void> {
  if (!prior.ready && !prior.rollout && !prior.drain) return;
  // A dead node may stay locked for minutes, so it is not waited for needlessly.
  const node = await findNode(args, prior.id);
  if (!node || !MEMBER.read(node)) return;
  await args.connection.engine.detach(node.uuid, ownerOf(memory), "group", runOptions(args, prior, "delete"));
}

/** Undeploys what a move has left on another node. */
export async function undeployStray(args: Context, state: DeploymentState): Promise<void> {
  const { connection, privateState } = args;
  const stray = strayOf(recallInstalled(state, privateState));
  if (!stray) return;
  const { effects } = previewUndeploy(stray);
  const goal: UndeployGoal = { ...undeployGoal(stray), turn: "when free", hasMoved: true, effects };
  const options = { ...runOptions(args, state, "delete"), ...hooksOf(args, state, stray) };
  const node = await findNode(args, stray.state.id);
  if (node && owns(goal.owner, node) && !isAbandoned(node)) await connection.engine.undeploy(node.uuid, goal, options);
  knownNodes(connection).undeployed.add(stray.state.id);
  rememberDeployment(privateState, { stray: undefined });
}

async function undeploy(args: Args, installed: Installed): Promise<void> {
  const { prior, connection, diagnostics } = args;
  const { successor, isReplaced } = installed.memory;
  const previous = deploymentAsInstalled(installed);
  // Nothing is planned of a resource that is destroyed, so this repeats the preview that the plan's warning gave.
  const goal: UndeployGoal = {
    ...undeployGoal(installed),
    staysMember: successor !== undefined,
    // Terraform may hold back every creation until all destroys are over, so a replacement waits for no turn.
    turn: successor || isReplaced ? "at once" : undefined,
    successor: successorOf(installed, previous),
    effects: previewUndeploy(installed).effects,
  };
  const trail = new Trail(args);
  const options = {
    ...runOptions(args, prior, "delete"),
    onProgress: trail.follow,
    ...hooksOf(args, prior, installed, true),
  };
  try {
    const node = await connection.engine.undeploy(prior.id, goal, options, previous);
    knownNodes(connection).undeployed.add(prior.id);
    const doubt = node && !holdsSystem(node) && !trail.hasBegun && uneraseAdvice(node);
    if (doubt) diagnostics.warn(`Node ${nodeLabel(node)} was undeployed by somebody else`, doubt);
  } catch (error) {
    // A tainted deployment has no memory that would tell of a failover.
    if (error instanceof NodeError && isAbandoned(error.node)) return leaveGroup(args, installed);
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
