import {
  hasPowerFailure,
  healthOf,
  holdsSystem,
  inBriefMaintenance,
  isIn,
  isSettled,
  type Node,
  nodeCommand,
  type ProvisionState,
  runningRescue,
} from "../../lib/ironic/model";
import { entry } from "../../lib/json";

// What Ironic knows to be wrong with a machine, for a refresh and for `status`.

export interface Ailment {
  /** It completes "Node x ...". */
  summary: string;
  lines: (string | null)[];
}

/** What the node's own resource asks for. */
export interface Intended {
  maintenance?: boolean;
  off?: boolean;
}

const RECOVERY: Partial<Record<ProvisionState, string>> = {
  rescue: `It runs the rescue ramdisk. ${nodeCommand("reboot")} boots its own system again.`,
  "rescue failed": `${nodeCommand("reboot")} boots its own system again.`,
  "unrescue failed": `Fix the cause, and run ${nodeCommand("reboot")} again.`,
  "service failed": "Service it again, or revert the change that it was serviced for.",
};

export function ailmentOf(node: Node, intended: Intended): Ailment | undefined {
  if (hasPowerFailure(node)) {
    const advice = "Check the BMC's address and password. Ironic ends the maintenance by itself once the BMC answers.";
    return {
      summary: "has a BMC that Ironic cannot reach",
      lines: [node.maintenance_reason ?? node.last_error, advice],
    };
  }
  return (holdsSystem(node) ? ailmentOfSystem(node, intended) : undefined) ?? ailmentOfHardware(node);
}

export const HEALTH_ADVICE = {
  Warning: "Its BMC reports a fault, which its log names. Allocations take healthy nodes first.",
  Critical:
    "Its BMC reports a serious fault, which its log names. An allocation takes it only from its candidate_nodes.",
};

function ailmentOfHardware(node: Node): Ailment | undefined {
  const isOurReading = !node.health;
  // Nothing reads the BMC of a running machine again, so our reading could never be cleared.
  const health = isOurReading && holdsSystem(node) ? null : healthOf(node);
  if (!health || health === "OK") return undefined;
  const age = "That is from when the BMC was last read. Once it is mended, turn inspect on, or off and on again.";
  return { summary: `has the health ${health}`, lines: [HEALTH_ADVICE[health], isOurReading ? age : null] };
}

function ailmentOfSystem(node: Node, intended: Intended): Ailment | undefined {
  // The deployment's own plan says what becomes of a rescue that it asked for.
  if (runningRescue(node)) return undefined;
  const recovery = entry(RECOVERY, node.provision_state);
  if (recovery) return { summary: `is in ${node.provision_state}`, lines: [node.last_error, recovery] };
  if (node.maintenance && !inBriefMaintenance(node) && !intended.maintenance) {
    const note = "Ironic does not watch its power meanwhile, and refuses to work on it.";
    return { summary: "is deployed, and in maintenance", lines: [node.maintenance_reason, note] };
  }
  if (isIn(node, "active") && isSettled(node) && node.power_state === "power off" && !intended.off) {
    const advice = 'Its system is down. To keep it on, set target_power_state = "power on" on its ironic_node.';
    return { summary: "is deployed, and powered off", lines: [advice] };
  }
  return undefined;
}
