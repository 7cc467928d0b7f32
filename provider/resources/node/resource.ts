import { resource } from "../../connection";
import { createNode, deleteNode, updateNode } from "./apply";
import { importNode, nodeList } from "./import";
import { planNode, planNodeRemoval } from "./plan";
import { readNode } from "./read";
import { nodeSchema } from "./schema";
import { validateNode, warnOfLoggedSecrets } from "./validate";

export const node = resource({
  name: "ironic_node",
  description: "A machine: its BMC, ports, RAID, BIOS and firmware. A node never overwrites a running system.",
  schema: nodeSchema,
  identity: "UUID of the node.",
  list: nodeList,
  validate(args) {
    validateNode(args);
    warnOfLoggedSecrets(args);
  },
  plan: planNode,
  planDestroy: planNodeRemoval,
  create: createNode,
  read: readNode,
  update: updateNode,
  delete: deleteNode,
  import: importNode,
});
