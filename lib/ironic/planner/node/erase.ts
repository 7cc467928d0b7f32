import { isObject } from "../../../json";
import { show } from "../../../problem";
import {
  bareDrives,
  describeDrive,
  describeVolume,
  GiB,
  type InventoryDisk,
  isArray,
  seenByAgent,
  volumesOf,
} from "../../../raid";
import type { Step } from "../../../step";
import {
  currentStep,
  failed,
  type Failure,
  isIn,
  type Node,
  predatesRaid,
  recordedHardware,
  redfishVolumes,
  refused,
  reportedLevels,
  visibleError,
} from "../../model";
import { type Action, type Note, setField, verb, WAIT } from "../action";
import { attempted, type Attempts, patchedPaths, standing } from "../attempts";
import { inspectsInBand, stepName } from "../contract/effects";
import { arraysOf } from "../deployment/built-arrays";
import type { RemoveGoal, Situation } from "../goal";
import { currentDisks } from "./inspection";
import { leaveMaintenance } from "./maintenance";

// Erasing a node's disks before its record goes. Once an erase is over, nothing on the node tells it from any other
// cleaning. So one counts only if this run has started it or has seen it running, and has then seen it succeed.

const STEPS: Record<NonNullable<RemoveGoal["erase"]>, Step> = {
  full: { interface: "deploy", step: "erase_devices" },
  metadata: { interface: "deploy", step: "erase_devices_metadata" },
};
const DELETE_ARRAYS: Step = { interface: "raid", step: "delete_configuration" };

const RECORD_STAYS = "Its disks may still hold data, so its record stays.";
const OR_FORGET = "To remove it without an erase, apply without erase_on_destroy first.";

const stepOf = ({ erase, mode }: RemoveGoal) => (erase && mode !== "detach" ? STEPS[erase] : undefined);

/** Whether this run has started the last cleaning, and whether it knows that one to be the erase. */
function knownOf(attempts: Attempts): { isOurs: boolean; isSeen: boolean } {
  const last = standing(attempts).findLast(({ kind }) => kind === "transition" || kind === "see-erase");
  const isOurs = last?.kind === "transition" && last.transition.target === "clean";
  return { isOurs, isSeen: isOurs || last?.kind === "see-erase" };
}

/** Takes note of an erase that is running. A lock must not hide it, as every heartbeat of the agent takes one. */
export function seeErase({ node, goal, attempts }: Situation): Action | undefined {
  const step = goal.kind === "remove" ? stepOf(goal) : undefined;
  const isRunning = step && isIn(node, "cleaning", "clean wait") && currentStep(node) === stepName(step);
  return isRunning && !knownOf(attempts).isSeen ? { kind: "see-erase" } : undefined;
}

/** The next step of the erase that the goal asks for. Nothing, once it has been seen. */
export function eraseBeforeRemoval(situation: Situation<RemoveGoal>): Action | undefined {
  const { node, goal, attempts } = situation;
  const step = stepOf(goal);
  if (!step) return undefined;
  const { isOurs, isSeen } = knownOf(attempts);
  // A full erase takes hours, so the one that an interrupted run has left running is not aborted.
  if (isIn(node, "clean wait")) return WAIT;
  if (isIn(node, "inspect wait")) return undefined;

  const disks = currentDisks(situation);
  if (!Array.isArray(disks)) return disks;
  const refusal = refusalToErase(situation, disks);
  if (refusal) return refusal;
  if (!isIn(node, "manageable")) return leaveMaintenance(node) ?? verb("manage");
  if (isSeen && hasEndedWell(node)) return attempted(attempts, "note") ? undefined : resultOf(situation, disks);
  if (isOurs) return failed("failed cleaning", `${RECORD_STAYS} Fix the cause and try again.`);
  return leaveMaintenance(node) ?? erase(situation, disks, step);
}

const hasEndedWell = (node: Node) => !visibleError(node) && !node.fault;

function refusalToErase({ node, inventory }: Situation, disks: InventoryDisk[]): Failure | undefined {
  const { skip_block_devices: skipped } = node.properties;
  if (Array.isArray(skipped) && skipped.some(isObject)) {
    const advice = `The agent would pass over ${show(skipped)}. Remove skip_block_devices from its properties, and apply.`;
    return refused("cannot be erased whole, because it has a skip list", `${advice} ${OR_FORGET}`, "erase_on_destroy");
  }
  const wasListed =
    Array.isArray(inventory?.inventory.disks) && inspectsInBand(node.inspect_interface) && !predatesRaid(node);
  if (!wasListed || disks.length > 0) return undefined;
  const advice =
    "Its last inspection found none. Put its drives into a RAID volume, or inspect it again if they have changed.";
  return refused("cannot be erased, because the agent sees no disk", `${advice} ${OR_FORGET}`, "erase_on_destroy");
}

/** The agent passes over the members of a software array, whoever built it, and reports success. So arrays go first. */
function erase({ node, attempts }: Situation, disks: InventoryDisk[], step: Step): Action {
  const hasArrays = arraysOf(node) !== undefined || disks.some(isArray);
  const isAgents = node.raid_interface === "agent";
  if (!isAgents && !patchedPaths(attempts).has("/raid_interface")) {
    return { kind: "patch", ops: [setField("/raid_interface", "agent")], ifAllowed: true };
  }
  // An agent with a vendor's tools would also delete the hardware volumes that it has built, and so hide their drives.
  const hasOwnVolumes = !arraysOf(node) && reportedLevels(node).length > 0 && redfishVolumes(node).length === 0;
  const deletesArrays = isAgents && !hasOwnVolumes;
  if (hasArrays && !deletesArrays) {
    const advice = isAgents
      ? "Deleting them would delete the hardware volumes beneath them too. Clear its RAID first."
      : 'Only the RAID interface "agent" deletes them. Enable that in Ironic, or use credentials that may set it.';
    return refused(
      "cannot be erased whole, because it has software arrays",
      `${advice} ${OR_FORGET}`,
      "erase_on_destroy",
    );
  }
  const clean_steps = deletesArrays ? [DELETE_ARRAYS, step] : [step];
  return { kind: "transition", transition: { target: "clean", clean_steps }, advice: [RECORD_STAYS] };
}

/** Ironic does not pass the agent's own account on, so this goes by what the agent or the BMC last listed. */
function resultOf({ node, goal }: Situation<RemoveGoal>, listed: InventoryDisk[]): Note {
  // Deleting the arrays has emptied Ironic's report of the volumes too, although those are still there.
  const controllers = recordedHardware(node)?.controllers ?? [];
  const disks = seenByAgent(listed) ? listed.filter((disk) => !isArray(disk)) : undefined;
  const loose = controllers.flatMap((controller) =>
    bareDrives(controller).map((drive) => {
      const isPassedThrough = controller.levels?.length === 0;
      const isSeen =
        disks && drive.serial
          ? disks.some(({ serial }) => String(serial).includes(drive.serial ?? ""))
          : isPassedThrough;
      return { isSeen, text: `${describeDrive(drive)}, of controller ${show(controller.id)}` };
    }),
  );
  const erased = disks?.map(describeDisk) ?? [
    ...volumesOf(controllers).map(describeVolume),
    ...loose.filter(({ isSeen }) => isSeen).map(({ text }) => text),
  ];
  const unseen = loose.filter(({ isSeen }) => !isSeen).map(({ text }) => text);
  const what = goal.erase === "full" ? "all data" : "the partition tables";
  const list = (head: string, lines: string[]) => (lines.length > 0 ? [head, ...lines.map((line) => `  ${line}`)] : []);
  const lines = [
    `The agent erased ${what} on every disk that it saw.`,
    ...list(`As ${disks ? "it" : "the BMC"} last listed them:`, erased),
    ...list(
      "A controller may hide a drive that is in no volume, so these may still hold data. Erase them at the BMC:",
      unseen,
    ),
    ...(erased.length + unseen.length === 0 ? ["Ironic has no list of its disks."] : []),
    ...(node.raid_interface === "agent"
      ? []
      : ["Software arrays could not be deleted first, so the members of any were passed over."]),
  ];
  return { kind: "note", summary: "was erased", message: lines.join("\n") };
}

function describeDisk({ name, size, serial }: InventoryDisk): string {
  return `${name}: ${Math.floor(Number(size) / GiB)} GiB${typeof serial === "string" ? `, serial ${serial}` : ""}`;
}
