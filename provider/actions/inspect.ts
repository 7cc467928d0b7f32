import { isDeployed, refuse } from "../../lib/ironic/model";
import { action } from "../connection";
import { announce, carryOut, type Guard, targetFields } from "./node-action";

const guard: Guard = (node) =>
  isDeployed(node) ? refuse("is deployed, and Ironic inspects only idle nodes", "Undeploy it first.") : undefined;

export const inspect = action({
  name: "ironic_inspect",
  description:
    "Takes a node's hardware inventory again. A deployed node is refused. An available node is made available " +
    "again without erasing its disks, and any other is left manageable.",
  schema: targetFields,
  plan: (args) =>
    announce(args, "will be inspected", "In-band inspection reboots the machine. No disk is erased.", guard),
  async invoke(args) {
    await carryOut(args, { inspect: "again" }, guard);
  },
});
