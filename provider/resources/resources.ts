import type { Ability } from "../../lib/ironic/backend";
import type { Connection } from "../connection";
import type { Resource } from "../plugin";
import { allocation } from "./allocation";
import { deployment } from "./deployment";
import { allocationV1, moveAllocation, moveNode, nodeV1, portV1 } from "./legacy";
import { node } from "./node";
import { deployTemplate } from "./plain/deploy-template";
import { port } from "./plain/port";
import { portGroup } from "./plain/port-group";
import { runbook } from "./plain/runbook";
import { explainingLoss } from "./shared/lost";

/** Refuses the type at plan on a back end that lacks it. */
function needing(ability: Ability, type: Resource<Connection>): Resource<Connection> {
  return {
    ...type,
    plan(args) {
      args.connection.requireAbilities([ability]);
      return type.plan?.(args) ?? args.planned;
    },
  };
}

const types: Resource<Connection>[] = [
  // The moves are added here, so that the new types need not know the old ones.
  { ...node, moveFrom: { ironic_node_v1: moveNode } },
  { ...allocation, moveFrom: { ironic_allocation_v1: moveAllocation } },
  deployment,
  port,
  needing("port groups", portGroup),
  needing("deploy templates", deployTemplate),
  needing("runbooks", runbook),
  nodeV1,
  portV1,
  allocationV1,
];

export const resources = types.map(explainingLoss);
