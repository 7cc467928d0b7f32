import { show } from "../../../problem";
import { bareDrives, describeDrive, describeLogicalDisk, describeVolume, volumesOf, type Health } from "../../../raid";
import { readJournal, type Failure } from "../../model";
import type { Observation, Reading, Write } from "../action";
import { stepName } from "../contract/effects";
import { preview, writesAhead } from "../contract/preview";
import { afterUndeploying } from "../contract/simulate";
import type { NodeGoal } from "../goal";
import { RELEASE } from "./firmware";
import { noteOfUnchecked } from "./look";

/** What a look at the machine adds to the preview of a goal. None of it may become a planned value. */
export interface Survey {
  /** A refusal that only another configuration, or a change to the machine, can mend. */
  refusal: Failure | undefined;
  /** The refusal may not hold for a later look, because this one could not read the BMC. */
  isTentative: boolean;
  unchecked: string | undefined;
  health: Health | null;
  /** In words: the hardware volumes that are deleted, and those that are built. */
  deleted: string[];
  built: string[];
  /** In words: the disks of a software volume that names none, if they are more than a mirror needs. */
  spanned: string[];
}

const OF_MACHINE = ["bmc", "password", "serial", "overwrite", "raid", "firmware", RELEASE];

export function survey(observation: Observation & { hardware: Reading }, goal: NodeGoal): Survey {
  const { node, hardware: reading } = observation;
  const { refusal: found } = preview(observation, goal);
  const refusal = found && !found.obstacle && OF_MACHINE.includes(found.field ?? "") ? found : undefined;
  const situation = { ...observation, goal, attempts: [] };
  // The same apply may undeploy the node first.
  const start = found?.obstacle === "deployed" ? { ...observation, node: afterUndeploying(node) } : observation;
  const writes = refusal || !goal.raid ? [] : writesAhead(start, goal).all;
  return {
    refusal,
    isTentative:
      refusal?.field === "password" || (refusal?.field === "raid" && !reading.isLive && !reading.hardware.controllers),
    unchecked: noteOfUnchecked(situation, readJournal(node), reading)?.message,
    health: reading.isLive ? reading.hardware.health : null,
    ...raidInWords(goal, writes, reading),
  };
}

function raidInWords({ raid }: NodeGoal, writes: Write[], { hardware }: Reading) {
  const controllers = hardware.controllers ?? [];
  const volumes = volumesOf(controllers).map(
    (volume) => `${describeVolume(volume)} of controller ${show(volume.controller)}`,
  );
  const cleanings = writes.flatMap((write) =>
    write.kind === "transition" && write.transition.target === "clean"
      ? [write.transition.clean_steps.map(stepName)]
      : [],
  );
  // Software arrays go in a cleaning that erases their metadata too.
  const deletesVolumes = cleanings.some(
    (steps) => steps.includes("raid.delete_configuration") && !steps.includes("deploy.erase_devices_metadata"),
  );
  const sent = writes.flatMap((write) => (write.kind === "set-raid" ? write.logicalDisks : []));

  const spansAll =
    raid?.kind === "software" &&
    cleanings.length > 0 &&
    raid.volumes.some(({ physicalDisks }) => !physicalDisks?.length);
  const drives = controllers.flatMap((controller) =>
    bareDrives(deletesVolumes ? { ...controller, volumes: [] } : controller).map(
      (drive) => `${describeDrive(drive)}, of controller ${show(controller.id)}`,
    ),
  );
  const disks = deletesVolumes ? drives : [...volumes, ...drives];
  return {
    deleted: deletesVolumes ? volumes : [],
    built: raid?.kind === "hardware" && hardware.controllers ? sent.map(describeLogicalDisk) : [],
    spanned: spansAll && disks.length > 2 ? disks : [],
  };
}
