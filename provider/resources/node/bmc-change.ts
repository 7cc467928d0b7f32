import { holdsSystem, identitiesOfSettings, isSameMachine, macOf } from "../../../lib/ironic/model";
import type { Diagnostics } from "../../plugin";
import type { NodeChange } from "./goal";
import { nodeSettings } from "./request";

/** A running system does not follow its node to another machine, and Ironic would go on calling the node active. */
export function warnOfNewChassis({ prior, planned }: NodeChange, diagnostics: Diagnostics): void {
  // Without a new serial number, the planner refuses the move.
  if (!prior || !planned.serial || planned.serial === prior.serial) return;
  if (!holdsSystem({ provision_state: prior.provision_state ?? "enroll" })) return;
  const [before, after] = [prior, planned].map((state) => identitiesOfSettings(nodeSettings(state)));
  const oldMacs = prior.port.map(macOf);
  const allMacsNew =
    oldMacs.length > 0 && planned.port.length > 0 && !planned.port.some((port) => oldMacs.includes(macOf(port)));
  if (!allMacsNew || !before?.length || !after?.length || isSameMachine(before, after)) return;
  diagnostics.warn(
    `Node "${prior.name}" becomes another machine`,
    "It gets a new BMC and all new MAC addresses. Nothing is installed by that, and Ironic will still call it deployed.\n" +
      "If the disks have moved with it, there is nothing more to do. If they have not, apply this change first, and then " +
      "apply again with -replace on its ironic_deployment. Add -replace on the node to build its RAID as well.",
    ["bmc"],
  );
}
