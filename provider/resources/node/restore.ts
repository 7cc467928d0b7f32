import { isAbandoned, isDeployed, isIn, type Node, nodeLabel } from "../../../lib/ironic/model";
import type { NodeGoal } from "../../../lib/ironic/planner";
import { runOptions, showPreview } from "../../common";
import type { Connection } from "../../connection";
import { DiagnosticError, type PlanArgs, unknown, type UpdateArgs } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { requireRestore, RESTORE } from "../shared/lost";
import { nodeGoal } from "./goal";
import { intactRaid, journalOf, memoryOfNode, type NodeMemory, nodeOf, recallNode, rememberNode } from "./memory";
import { type NodeDraftState, withStandIns } from "./preview";
import { reportedOfNode } from "./read";
import { nodeSettings } from "./request";
import type { NodeSchema, NodeState } from "./schema";

// Putting back a node that Ironic has lost.

export function planRestoring(
  { connection }: PlanArgs<NodeSchema, Connection>,
  { prior, memory }: { prior: NodeState; memory: Partial<NodeMemory> },
  planned: NodeDraftState,
): NodeDraftState {
  const label = nodeLabel({ name: prior.name, uuid: prior.id });
  requireRestore(connection, label);
  // Until its deployment is back too, nothing tells whether such work would hit a running system.
  const node = { ...nodeOf(prior, memory), extra: {} };
  const goal = nodeGoal({ prior, planned: withStandIns(prior, planned), memory, node });
  const { raid, bios, firmware, inspect, state: target_state, power: target_power_state } = goal;
  const [work] =
    Object.entries({ raid, bios, firmware, inspect, target_state, target_power_state }).find(([, due]) => due) ?? [];
  if (work) {
    const detail = `Apply without the change to ${work} first, which puts the record back.`;
    throw new DiagnosticError(`Node ${label} cannot be restored and changed at once`, detail, [work]);
  }
  return { ...planned, ...showPreview({ effects: [], refusal: undefined }, RESTORE), provision_state: unknown };
}

export async function restoreNode(args: UpdateArgs<NodeSchema, Connection>): Promise<NodeState> {
  const { prior, config, connection, privateState } = args;
  const planned = args.planned as NodeState;
  const memory = recallNode(privateState);
  const was = nodeOf(prior, memory);
  const [raid, { firmware, provideOnDeploy }] = [intactRaid(was), journalOf(was)];
  // The new record has no stamp of its own, until RAID is built again.
  const lost = { ...was, journal: { raid: raid && { ...raid, stamp: null }, firmware, provideOnDeploy } };
  const settings = nodeSettings(config);
  const { maintenance, maintenance_reason } = was;
  const goal: NodeGoal = {
    kind: "node",
    effects: "unchecked",
    ...connection.site,
    settings: {
      ...settings,
      serial: settings.serial || memory.serial,
      ...(maintenance && config.maintenance === null && { maintenance, maintenance_reason }),
    },
    state: stateToRestore(was, planned),
    power: planned.target_power_state === "power on" ? "power on" : undefined,
  };
  const node = await connection.engine.restore(lost, goal, runOptions(args, planned, "update"));
  rememberNode(privateState, { ...memoryOfNode(node), lost: undefined, stale: undefined });
  knownNodes(connection).saw(node);
  return { ...planned, ...reportedOfNode(node) };
}

/** The BMC of a machine that a failover has left may be dead. */
function stateToRestore(was: Node, planned: NodeState) {
  if (isAbandoned(was) || isIn(was, "enroll", "verifying")) return "enroll";
  return planned.adopt || (isDeployed(was) && planned.on_destroy === "detach") ? "adopted" : undefined;
}
