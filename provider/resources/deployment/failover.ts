import { IronicError } from "../../../lib/ironic/model";
import { FENCING } from "../../../lib/ironic/planner";
import { forecastOf, UNKNOWN_FORECAST, warnOfEffects } from "../../common";
import type { Connection } from "../../connection";
import { type Connected, unknown } from "../../plugin";
import { knownNodes } from "../known-nodes";
import { ownerOf, whileOurs } from "../systems";
import { type Installed, labelOfInstalled } from "./memory";
import { hasUnknownEffects, previewCreation, withDeploymentStandIns } from "./preview";
import type { DeploymentDraftState, DeploymentPlanArgs } from "./schema";

// The deployment's part in a failover. It follows its allocation by an update, and leaves its old system as it is.

/** Whether the allocation has left the deployment's node, or leaves it in this plan. */
export function isLeftBehind(connection: Connection, { state, memory }: Installed): boolean {
  return memory.abandoned === true || knownNodes(connection).isAbandoned(state.id);
}

/** An update that is a first deployment on the spare. */
export function planFailover({ planned, diagnostics }: DeploymentPlanArgs, old: Installed): DeploymentDraftState {
  if (old.memory.abandoned) {
    const cause = "An earlier run began to move its host to a spare. Its disks are not erased.";
    warnOfEffects(diagnostics, labelOfInstalled(old), [FENCING], cause);
  }
  const creation = previewCreation(withDeploymentStandIns(null, planned), false);
  const forecast = hasUnknownEffects(planned) ? UNKNOWN_FORECAST : forecastOf(creation);
  return { ...planned, ...forecast, id: unknown, pending: [], provision_state: unknown };
}

/** The spare needs the VIFs, and undeploying the old node later would otherwise unbind them from the spare. */
export async function releaseVifs({ connection, signal }: Connected<Connection>, { state, memory }: Installed) {
  if (!state.vifs?.length) return;
  const how = { owner: ownerOf(memory), install: "never", effects: [] } as const;
  await whileOurs(connection.engine.deploy(state.id, { vifs: [] }, how, { signal }));
}

/** Takes the old node out of its group. A failure here must not cost the state its new system. */
export async function leaveOldNode({ connection, diagnostics, signal }: Connected<Connection>, old: Installed) {
  try {
    await connection.engine.allocations.failover.leaveGroup(old.state.id, signal);
  } catch (error) {
    const cause = error instanceof IronicError ? `${error.message}\n` : "";
    diagnostics.warn(
      `Node ${labelOfInstalled(old)} still counts as a member that is down`,
      `${cause}Run "baremetal node unset ${old.state.id} --extra terraform_member".`,
    );
  }
}
