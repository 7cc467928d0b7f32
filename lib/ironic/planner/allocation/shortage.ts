import { nodeLabel, UNDEPLOY } from "../../model";
import { type Criterion, CRITERIA, type Objection, type PoolNode } from "./fit";

// The words for a request that no node fits. Pure.

export interface RuledOut extends Objection {
  node: Pick<PoolNode, "uuid" | "name">;
}

const LOWER = "Ask for less in the selector, or add a node that has more.";

const NEXT_STEPS: Readonly<Record<Criterion, string>> = {
  class: "Correct resource_class, or give a node that class.",
  candidates: "Add a node of the class to candidate_nodes.",
  owner: "Correct owner, or make that project the owner or lessee of a node.",
  traits: "Ask for fewer traits, or give them to a node.",
  excluded: "Add a node, or take one out of exclude_nodes.",
  taken: "Add a node, or release one that is taken.",
  held: `Finish that run, or add a node. If nobody will finish it, remove ${UNDEPLOY.key} from that node's extra.`,
  maintenance: "Take a node out of maintenance, or add one.",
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

/** So many nodes are named for each reason. */
const EXAMPLES = 3;

/** Counts the nodes by reason. The next step is the one for the nodes that came closest. */
export function describeShortage(ruledOut: readonly RuledOut[]): string {
  const sorted = ruledOut.toSorted((a, b) => CRITERIA.indexOf(a.criterion) - CRITERIA.indexOf(b.criterion));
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
