import { refused } from "../../lib/ironic/model";
import type { NodeGoal } from "../../lib/ironic/planner";
import { action } from "../connection";
import { announce, carryOut, targetFields } from "./one-off";

export const INSPECTION: NodeGoal = {
  kind: "node",
  effects: "unchecked",
  inspect: "again",
  oneOff: { ifDeployed: refused("is deployed, and Ironic inspects only idle nodes", "Undeploy it first.") },
};

export const inspect = action({
  name: "ironic_inspect",
  description:
    "Takes a node's hardware inventory again. A deployed node is refused. An available node is made available " +
    "again without erasing its disks, and any other is left manageable.",
  schema: targetFields,
  async plan(args) {
    await announce(args, INSPECTION, "will be inspected", "In-band inspection reboots the machine. No disk is erased.");
  },
  async invoke(args) {
    await carryOut(args, INSPECTION);
  },
});
