import { resource } from "../../connection";
import { DiagnosticError, isFields, isKnown } from "../../plugin";
import { createAllocation, deleteAllocation, updateAllocation } from "./apply";
import { NO_FENCING } from "./failover";
import { rememberAllocation } from "./memory";
import { planAllocation, planAllocationRemoval } from "./plan";
import { readAllocation } from "./read";
import { reportedOfAllocation } from "./reported";
import { allocationSchema } from "./schema";

export const allocation = resource({
  name: "ironic_allocation",
  description:
    "Reserves a node by resource class, traits, hardware or labels. It outlives the deployments on that node.",
  schema: allocationSchema,
  identity: "UUID of the allocation.",
  validate({ config: { resource_class, node, candidate_nodes, selector, exclude_nodes, failover }, diagnostics }) {
    if (!resource_class && !node)
      diagnostics.error("Nothing to allocate by", "Set resource_class, or node for a deployed one.");
    const excludes = Array.isArray(exclude_nodes) && exclude_nodes.length > 0;
    if (node && isKnown(node) && (isFields(selector) || excludes || failover === true)) {
      const detail = "A named node leaves nothing to choose. Leave out selector, exclude_nodes and failover.";
      diagnostics.error("Conflicting arguments", detail, ["node"]);
    }
    if (isKnown(candidate_nodes) && candidate_nodes?.length === 0) {
      const detail =
        "Ironic reads an empty list as any node of the class. List the candidates, or leave the argument out.";
      diagnostics.warn("candidate_nodes is empty", detail, ["candidate_nodes"]);
    }
  },
  plan: planAllocation,
  planDestroy: planAllocationRemoval,
  create: createAllocation,
  read: readAllocation,
  update: updateAllocation,
  delete: deleteAllocation,
  async import(args) {
    const { id, connection, privateState, signal } = args;
    const found = await connection.engine.client.allocations.find(id, { signal });
    if (!found)
      throw new DiagnosticError("No such allocation", `Ironic has none with the name or UUID ${JSON.stringify(id)}.`);
    rememberAllocation(privateState, { imported: true });
    const { name, resource_class, traits } = found;
    return {
      ...(await reportedOfAllocation(args, found)),
      ...NO_FENCING,
      name,
      resource_class,
      traits: traits.length > 0 ? traits : null,
    };
  },
});
