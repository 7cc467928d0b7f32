import {
  checkDeletion,
  chooseDrives,
  type Controller,
  type LogicalDisk,
  planRaid,
  type RaidLayout,
  type RaidOptions,
  type RaidPlan,
  speaksRedfish,
  volumeFaults,
  volumesOf,
} from "../../../raid";
import {
  failed,
  type Failure,
  hasRecordedVolumes,
  isDeployed,
  type Journal,
  type Node,
  withReportedVolumes,
} from "../../model";
import type { Reading } from "../action";
import { sent, served } from "../attempts";
import { inspectsInBand } from "../contract/effects";
import type { NodeGoal, Situation } from "../goal";

// Hardware RAID on the drives that the machine really has: chosen before any volume is deleted, and read back.

/** Whether the drives are not known, and an inspection that is due anyway may list them. */
export function mayLearnDrives({ node, goal, attempts, hardware: reading }: Situation<NodeGoal>): boolean {
  if (!reading || reading.isLive || reading.hardware.controllers || goal.raid?.kind !== "hardware") return false;
  const mayBeOutOfBand = node.inspect_interface === null || !inspectsInBand(node.inspect_interface);
  return goal.inspect !== undefined && !sent(attempts, "inspect") && mayBeOutOfBand;
}

/** The plan for a layout, with named drives wherever they are known. Throws when it cannot be built. */
export function planOnDrives(situation: Situation<NodeGoal>, layout: RaidLayout, options: RaidOptions): RaidPlan {
  const { hardware: reading } = situation;
  // A node that has yet to be created gets the server's default, which can only be this one if the layout is to work.
  const raidInterface = options.raidInterface ?? (layout.kind === "hardware" ? "redfish" : undefined);
  const controllers = speaksRedfish(raidInterface) ? reading?.hardware.controllers : undefined;
  const plan = planRaid(layout, {
    ...options,
    chooseLater: !reading || Boolean(controllers) || mayLearnDrives(situation),
  });
  if (!reading || !controllers) return plan;

  if (layout.kind !== "hardware") {
    if (deletesVolumes(plan)) checkDeletion(controllers, situation.goal);
    return plan;
  }
  const { logicalDisks } = planRaid(chooseDrives(layout, controllers, situation.goal), {
    rootDevice: options.rootDevice,
  });
  return { ...plan, logicalDisks };
}

function deletesVolumes(plan: RaidPlan): boolean {
  return [plan, plan.before].some((run) => run && run.steps.length > 0 && speaksRedfish(run.raidInterface));
}

/** Whether this change has built volumes that the BMC has not been asked about. */
export function owesReadBack(node: Node, { raid, work }: Journal): boolean {
  return Boolean(work?.raidTouched && raid?.sent) && !isDeployed(node) && !hasRecordedVolumes(node);
}

/** The volumes as the BMC shows them, or else as Ironic last saw them. Undefined where neither tells. */
function builtStorage(node: Node, { hardware, isLive }: Reading): Controller[] | undefined {
  if (isLive && hardware.controllers) return hardware.controllers;
  const reported = withReportedVolumes(hardware.controllers ?? [], node);
  return volumesOf(reported).length > 0 ? reported : undefined;
}

function faultsOf({ node, hardware: reading }: Situation, sent: readonly LogicalDisk[]): string[] {
  const controllers = reading && builtStorage(node, reading);
  return controllers ? volumeFaults(sent, controllers) : [];
}

/** The journal, in which volumes that differ from those sent count as not built. */
export function readBack(situation: Situation, journal: Journal): Journal {
  const { raid } = journal;
  if (!raid?.sent || !owesReadBack(situation.node, journal) || faultsOf(situation, raid.sent).length === 0)
    return journal;
  return { ...journal, raid: { ...raid, stamp: undefined } };
}

/** The failure of a build that went wrong, unless this run is about to make it again. */
export function failureOfBuild(situation: Situation<NodeGoal>, journal: Journal): Failure | undefined {
  const { node, goal, attempts } = situation;
  const { raid } = journal;
  const isOver = served(attempts, "raid") || goal.keptRaid !== undefined;
  if (!isOver || !raid?.sent || raid.stamp !== undefined || !owesReadBack(node, journal)) return undefined;
  const faults = faultsOf(situation, raid.sent);
  const advice = "Nothing was installed on them. Look at the controller's log at the BMC, then try again.";
  return faults.length > 0
    ? failed("has other RAID volumes than were asked for", [...faults, advice].join("\n"), "raid")
    : undefined;
}
