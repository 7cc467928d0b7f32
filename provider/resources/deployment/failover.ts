import { hasPowerFailure, isAbandoned } from "../../../lib/ironic/model";
import { showPreview, UNKNOWN_PREVIEW } from "../../common";
import type { Connection } from "../../connection";
import { type Connected, unknown } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { ownerOf } from "../shared/systems";
import { type Installed, installedSystems, rememberDeployment } from "./memory";
import { hasUnknownEffects, previewCreation, withDeploymentStandIns } from "./plan/preview";
import type { DeploymentDraftState, DeploymentPlanArgs } from "./schema";

// The deployment's part in a failover. It follows its allocation by an update, and leaves its old system as it is.

/** Whether the allocation has left the deployment's node, or leaves it in this plan. */
export function isLeftBehind(connection: Connection, { state, memory }: Installed): boolean {
  return memory.abandoned === true || knownNodes(connection).isAbandoned(state.id);
}

/** Whether its node is dead for all that this provider block knows. The allocation may be another block's. */
export function mayBeLeftBehind(connection: Connection, installed: Installed): boolean {
  const { state, memory } = installed;
  const isDark = hasPowerFailure({ fault: memory.node?.fault ?? null });
  const nodes = knownNodes(connection);
  return (
    isLeftBehind(connection, installed) ||
    (isDark && !nodes.isVacated(state.id) && !nodes.isReplaced(state.id, memory.nodeName))
  );
}

/** The plan of an update that is a first deployment on the spare. Undefined if the deployment is not in a failover. */
export async function planFailover(
  args: DeploymentPlanArgs,
  old: Installed,
): Promise<DeploymentDraftState | undefined> {
  const { planned, connection, signal } = args;
  if (!mayBeLeftBehind(connection, old)) return undefined;
  const ofSpare = { id: unknown, provision_state: unknown } as const;
  if (!isLeftBehind(connection, old)) {
    if (planned.node_uuid === unknown) return { ...planned, ...UNKNOWN_PREVIEW, ...ofSpare, pending: unknown };
    const node = await connection.engine.client.nodes.find(old.state.id, { signal });
    if (!node || !isAbandoned(node)) return undefined;
    knownNodes(connection).abandons(node.uuid);
  }
  const creation = previewCreation(withDeploymentStandIns(null, planned), false);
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
