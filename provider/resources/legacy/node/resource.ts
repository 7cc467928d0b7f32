import { resource } from "../../../connection";
import { applyNodeV1, deleteNodeV1 } from "./apply";
import { planNodeV1, planNodeV1Removal, validateNodeV1 } from "./plan";
import { readNodeV1 } from "./read";
import { type NodeV1, nodeV1Schema } from "./schema";

export const nodeV1 = resource({
  name: "ironic_node_v1",
  description: "A node, for configurations written for `openshift-metal3/ironic`. New ones use `ironic_node`.",
  schema: nodeV1Schema,
  validate: validateNodeV1,
  plan: planNodeV1,
  planDestroy: planNodeV1Removal,
  create: applyNodeV1,
  read: readNodeV1,
  update: applyNodeV1,
  delete: deleteNodeV1,
  upgrade: ({ state }) => ({ ...(state as NodeV1), operations: null }),
});
