import { isIn, type Node } from "../../model";
import type { Goal, Observation } from "../../planner";
import type { Provisioner } from "../provisioner";

/** The node with all the parts that a preview of this goal goes by. A run reads them only when it needs them. */
export async function observeFor(
  provisioner: Provisioner,
  node: Node,
  goal: Goal,
  signal: AbortSignal,
): Promise<Observation> {
  const configures = goal.kind === "node";
  // Ironic lists a node's BIOS settings once it has verified the BMC.
  const comparesBios = configures && goal.bios && !isIn(node, "enroll", "verifying");
  const checksDisks = (configures || goal.kind === "deploy") && node.inspection_finished_at;
  const [ports, bios, inventory] = await Promise.all([
    configures ? provisioner.observe(node.uuid, "ports", signal) : undefined,
    comparesBios ? provisioner.observe(node.uuid, "bios", signal) : undefined,
    checksDisks ? provisioner.observe(node.uuid, "inventory", signal) : undefined,
  ]);
  return { node, ports, bios, inventory };
}
