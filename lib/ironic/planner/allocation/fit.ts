import type * as z from "zod";
import { healthOf, holdOn, isIn, nodeCommand, nodeLabel, nodeReply, type Allocation, type Node } from "../../model";
import { mayBeInUse } from "../node/in-use";
import type { AllocationRequest } from "./request";
import type { Shortfall } from "./selector";

// Whether a node can serve a request, by all that Ironic itself would check, by its health and by `exclude_nodes`. Pure.

/** The fields that placement goes by. A list of only these is much cheaper for Ironic than one of whole nodes. */
export const poolNodeReply = nodeReply.pick({
  uuid: true,
  name: true,
  resource_class: true,
  traits: true,
  owner: true,
  lessee: true,
  instance_uuid: true,
  maintenance: true,
  health: true,
  provision_state: true,
  target_provision_state: true,
  power_state: true,
  properties: true,
  extra: true,
  inspection_finished_at: true,
  parent_node: true,
});
export type PoolNode = z.infer<typeof poolNodeReply>;

const LOWER = "Ask for less in the selector, or add a node that has more.";

/** What can rule a node out, in the order in which it is checked, and what to do about it. */
const NEXT_STEPS = {
  class: "Correct resource_class, or give a node that class.",
  candidates: "Add a node of the class to candidate_nodes.",
  owner: "Correct owner, or make that project the owner or lessee of a node.",
  traits: "Ask for fewer traits, or give them to a node.",
  excluded: "Add a node, or take one out of exclude_nodes.",
  taken: "Add a node, or release one that is taken.",
  held: `Finish that run, or add a node. If nobody will finish it, run ${nodeCommand("release")}.`,
  maintenance: `Take a node out of maintenance, as ${nodeCommand("release")} does, or add one.`,
  state: "Make a node available, or add one.",
  power: "Check that Ironic can reach the node's BMC, so that it learns the power state.",
  "in use": "Power a node off at its BMC, if it runs no system.",
  child: "Ironic allocates no child node. Deploy it by its node_uuid, or add a node.",
  health: "Mend a node, or name it in candidate_nodes to take it as it is.",
  labels: "Correct the selector's labels, or set them in a node's extra.",
  cpu_arch: "Correct the selector's cpu_arch, or add a node that has it.",
  min_memory_gb: LOWER,
  min_cpus: LOWER,
  min_disk_gb: LOWER,
  min_gpus: LOWER,
  unknown: "Inspect those nodes, or set memory_mb, cpus, local_gb and cpu_arch in their properties.",
  refused: "Try again when Ironic has finished its work on those nodes.",
  cleaning: "Wait until the cleaning has ended.",
};
type Criterion = keyof typeof NEXT_STEPS;

/** Why a node cannot be chosen. */
export interface Objection {
  criterion: Criterion;
  /** Nodes with the same reason are counted together. */
  reason: string;
}

export function isAmong(node: Pick<Node, "uuid" | "name">, idents: readonly string[] | null | undefined): boolean {
  return (idents ?? []).some((ident) => ident.toLowerCase() === node.uuid || ident === node.name);
}

/** Whether the node will be available without anybody's help. */
export function isComing(node: PoolNode): boolean {
  return isIn(node, "deleting", "cleaning", "clean wait") && node.target_provision_state !== "manageable";
}

const lackingTrait = ({ traits }: AllocationRequest, node: PoolNode) =>
  traits?.find((trait) => !node.traits.includes(trait));

/** The first objection that needs no facts about the hardware. A node that is coming gets none for its state. */
export function objectionTo(node: PoolNode, request: AllocationRequest): Objection | undefined {
  const { resource_class, candidate_nodes, owner, exclude_nodes } = request;
  const trait = lackingTrait(request, node);
  const hold = holdOn(node);
  const checks: [Criterion, unknown, string][] = [
    ["class", node.resource_class !== resource_class, `not of the class "${resource_class}"`],
    ["candidates", candidate_nodes?.length && !isAmong(node, candidate_nodes), "not in candidate_nodes"],
    ["owner", owner && owner !== node.owner && owner !== node.lessee, `not owned or leased by "${owner}"`],
    ["traits", trait, `without the trait ${trait}`],
    ["excluded", isAmong(node, exclude_nodes), "in exclude_nodes"],
    ["taken", node.instance_uuid, "taken already"],
    // The allocation of a plain undeploy is often released next, so that node is waited for.
    [
      "held",
      hold && (hold.reinstall || !isComing(node)),
      "held for a host whose undeploy or reinstall has not finished",
    ],
    ["maintenance", node.maintenance, "in maintenance"],
    ["state", !isIn(node, "available") && !isComing(node), `in the state "${node.provision_state}"`],
    ["power", !node.power_state && !isComing(node), "without a known power state"],
    ["in use", mayBeInUse(node), "powered on since before Ironic had it"],
    ["child", node.parent_node, "with a parent node"],
    ["health", healthOf(node) === "Critical" && !isAmong(node, candidate_nodes), "whose health is Critical"],
  ];
  const failed = checks.find(([, fails]) => fails);
  return failed && { criterion: failed[0], reason: failed[2] };
}

export function objectionOf({ field, wanted, found }: Shortfall): Objection {
  if (found === null) return { criterion: "unknown", reason: `not known to meet ${wanted}` };
  return { criterion: field, reason: `not meeting ${wanted}` };
}

/** How an allocation and the node that it holds fall short of a request, if they do. It completes "It ...". */
export function misfitOf(request: AllocationRequest, allocation: Allocation, node: Node, shortfall?: Shortfall) {
  const holds = `holds node ${nodeLabel(node)}`;
  const named = request.node ? [request.node] : (request.candidate_nodes ?? []);
  if (named.length > 0 && !isAmong(node, named)) return `${holds}, which the request does not name`;
  if (isAmong(node, request.exclude_nodes)) return `${holds}, which the request excludes`;
  if (request.resource_class && request.resource_class !== node.resource_class) {
    return `${holds}, which is not of the class "${request.resource_class}"`;
  }
  const lacking = lackingTrait(request, node);
  if (lacking) return `${holds}, which lacks the trait ${lacking}`;
  // A fact that is not known is no reason to give up a node.
  if (shortfall?.found) return `${holds}, which has ${shortfall.found} and so does not meet ${shortfall.wanted}`;
  return request.owner && request.owner !== allocation.owner ? "has another owner" : undefined;
}

// The words for a request that no node fits. Pure.

export interface RuledOut extends Objection {
  node: Pick<PoolNode, "uuid" | "name">;
}

/** So many nodes are named for each reason. */
const EXAMPLES = 3;

/** Counts the nodes by reason. The next step is the one for the nodes that came closest. */
export function describeShortage(ruledOut: readonly RuledOut[]): string {
  const order = Object.keys(NEXT_STEPS);
  const sorted = ruledOut.toSorted((a, b) => order.indexOf(a.criterion) - order.indexOf(b.criterion));
  const closest = sorted.at(-1);
  if (!closest) return "Ironic lists no nodes. Enrol one, or use credentials that can see them.";

  const lines = [...new Set(sorted.map(({ reason }) => reason))].map((reason) => {
    const labels = sorted.filter((each) => each.reason === reason).map(({ node }) => nodeLabel(node));
    const examples = labels.length > EXAMPLES ? [...labels.slice(0, EXAMPLES), "..."] : labels;
    return `  ${labels.length} ${reason}: ${examples.join(", ")}`;
  });
  const total = sorted.length === 1 ? "1 node" : `${sorted.length} nodes`;
  return [`No free node fits. Ironic lists ${total}:`, ...lines, NEXT_STEPS[closest.criterion]].join("\n");
}
