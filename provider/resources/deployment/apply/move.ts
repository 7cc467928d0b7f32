import { NodeError } from "../../../../lib/ironic/model";
import { preview } from "../../../../lib/ironic/planner";
import { asJson } from "../../../../lib/json";
import { ownerOf } from "../../shared/systems";
import { releaseVifs } from "../failover";
import { namesAsInstalled, undeployGoal } from "../goal";
import { type Installed, isKept, labelOfInstalled, recallDeployment, rememberDeployment } from "../memory";
import type { DeploymentState, DeploymentUpdateArgs } from "../schema";
import { leaveGroup, undeployStray } from "./delete";
import { deployFirst } from "./install";

// The apply of a move to another node.

/** The state goes to the new node only once its system is up. Whichever of the two is left over is the stray. */
export async function move(args: DeploymentUpdateArgs, old: Installed): Promise<DeploymentState> {
  const { prior, planned, connection, privateState, diagnostics, signal } = args;
  await refuseIfStuck(args, old);
  const target = await connection.engine.client.nodes.find(planned.node_uuid, { signal });
  const attempt = old.memory.stray?.id === target?.uuid ? old.memory.stray : undefined;
  if (!attempt) await undeployStray(args, prior);
  await releaseVifs(args, old);

  privateState.set("memory", undefined);
  let state: DeploymentState;
  try {
    state = await deployFirst(args, { owner: attempt && ownerOf(attempt.memory), from: old, taints: false });
  } catch (error) {
    const memory = recallDeployment(privateState);
    privateState.set(
      "memory",
      asJson({ ...old.memory, stray: target && memory.claim ? { id: target.uuid, memory } : attempt }),
    );
    args.checkpoint(prior);
    diagnostics.warn(`The system on node ${labelOfInstalled(old)} still runs`, "The next apply tries the move again.");
    throw error;
  }

  const memory = { ...old.memory, stray: undefined, installedAs: undefined, runsAs: namesAsInstalled(old) };
  rememberDeployment(privateState, {
    keeps: old.memory.keeps,
    stray: isKept(old) ? undefined : { id: prior.id, memory },
  });
  args.checkpoint(state);
  await (isKept(old) ? leaveGroup(args, old) : undeployStray(args, state));
  return state;
}

/** No second system is started beside one that could not be undeployed afterwards. */
async function refuseIfStuck({ connection, signal }: DeploymentUpdateArgs, old: Installed): Promise<void> {
  const node = isKept(old) ? undefined : await connection.engine.client.nodes.find(old.state.id, { signal });
  const refusal = node && preview({ node }, undeployGoal(old)).refusal;
  if (refusal) throw new NodeError(node, refusal);
}
