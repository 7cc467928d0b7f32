import { NodeError, nodeLabel } from "../../../../lib/ironic/model";
import { preview } from "../../../../lib/ironic/planner";
import { asJson } from "../../../../lib/json";
import { findNode } from "../../../common";
import { ownerOf } from "../../shared/systems";
import { releaseVifs } from "../failover";
import { namesAsInstalled, undeployGoal } from "../goal";
import { type Installed, isKept } from "../installed";
import { recallDeployment, rememberDeployment } from "../memory";
import type { DeploymentState, DeploymentUpdateArgs } from "../schema";
import { leaveGroup, undeployStray } from "./delete";
import { deployFirst } from "./install";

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
