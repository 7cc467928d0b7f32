import { hasPowerFailure, isAbandoned } from "../../../lib/ironic/model";
import { findNode, showPreview, UNKNOWN_PREVIEW } from "../../common";
import type { Connection } from "../../connection";
import { unknown, type Connected } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { ownerOf } from "../shared/memory";
import { installedSystems, type Installed } from "./installed";
import { rememberDeployment } from "./memory";
import { hasUnknownEffects, previewCreation } from "./plan/preview";
import type { DeploymentDraftState, DeploymentPlanArgs } from "./schema";

// The deployment's part in a failover. It follows its allocation by an update, and leaves its old system as it is.

/** Whether the allocation has left the deployment's node, or leaves it in this plan. */
export function isLeftBehind(connection: Connection, { node }: Installed): boolean {
  return isAbandoned(node) || knownNodes(connection).abandoned.has(node.uuid);
}

/** Whether its node is dead for all that this provider block knows. The allocation may be another block's. */
export function mayBeLeftBehind(connection: Connection, installed: Installed): boolean {
  const { node } = installed;
  return isLeftBehind(connection, installed) || (hasPowerFailure(node) && !knownNodes(connection).isLeft(node));
}

/** The plan of an update that is a first deployment on the spare. Undefined if the deployment is not in a failover. */
export async function planFailover(
  args: DeploymentPlanArgs,
  old: Installed,
): Promise<DeploymentDraftState | undefined> {
  const { planned, connection } = args;
  if (!mayBeLeftBehind(connection, old)) return undefined;
  const ofSpare = { id: unknown, provision_state: unknown } as const;
  if (!isLeftBehind(connection, old)) {
    if (planned.node_uuid === unknown) return { ...planned, ...UNKNOWN_PREVIEW, ...ofSpare, pending: unknown };
    const node = await findNode(args, old.state.id);
    if (!node || !isAbandoned(node)) return undefined;
    knownNodes(connection).abandoned.add(node.uuid);
  }
  const creation = previewCreation(planned);
  const shown = hasUnknownEffects(planned) ? UNKNOWN_PREVIEW : showPreview(creation);
  return { ...planned, ...shown, ...ofSpare, pending: [] };
}

/**
 * Terraform destroys a replaced deployment before its allocation moves, and does not tell a tainted one's successor whose
 * it is. So a creation on a node that is not known yet passes on all the nodes that may be failed over.
 */
export function spareDeadNodes({ connection, privateState }: DeploymentPlanArgs): void {
  const dead = [...installedSystems(connection).values()].filter((each) => mayBeLeftBehind(connection, each));
  if (dead.length > 0) rememberDeployment(privateState, { sparing: [...new Set(dead.map(({ state }) => state.id))] });
}

/** The spare needs the VIFs, and undeploying the old node later would otherwise unbind them from the spare. */
export async function releaseVifs({ connection, signal }: Connected<Connection>, { state, memory }: Installed) {
  if (state.vifs?.length) await connection.engine.detach(state.id, ownerOf(memory), "VIFs", { signal });
}
