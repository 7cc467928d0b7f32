import type { JsonObject } from "../../json";
import { InvalidInputError } from "../../problem";
import {
  checkRootDevice,
  type InventoryDisk,
  memberRisk,
  type RaidLayout,
  planRaid,
  rootChoice,
  rootIndex,
  validateHints,
  type VolumeChoice,
  volumeChoice,
  volumesOf,
} from "../../raid";
import {
  AGENT_INTERFACES,
  type Failure,
  isDeployed,
  isHalfDeployed,
  type Node,
  raidStamp,
  readClaim,
  readJournal,
  refused,
  storedHardware,
  withReportedVolumes,
} from "../model";
import type { Observation } from "./action";
import { arraysOf, hintsIn, refusalIfDamaged } from "./built-arrays";
import { checked, checkInventory, currentDisks, type Read } from "./checks";
import type { NewSystem } from "./goal";
import type { Skipped } from "./skip-list";

// Which disk a new system is written to. It follows from the live node, so it is no part of the system's fingerprint.

/** What the node needs so that the agent chooses that disk. */
interface RootDisk {
  kind: "root";
  instanceInfo?: JsonObject;
  skipped?: Skipped | undefined;
  sparesMembers?: true;
}

const AS_HINTED: RootDisk = { kind: "root" };
const UNTOUCHED = "No disk was touched.";

export function planRootDisk(
  observation: Observation,
  system: NewSystem,
  inherited: JsonObject,
): RootDisk | Failure | Read {
  const { node } = observation;
  const info = { ...inherited, ...system.instanceInfo };
  const hints = hintsIn(info, node);
  const malformed = agentWritesDisk(node, info)
    ? checked("root_device", () => validateHints(hints)).refusal
    : undefined;
  if (malformed) return malformed;
  const buildsRaid = system.deploySteps?.some((step) => step.interface === "raid");
  const arrays = agentWritesDisk(node, info) && !buildsRaid ? arraysOf(node) : undefined;
  if (!arrays) {
    if (!hints && agentWritesDisk(node, info) && !buildsRaid) return onHardwareVolume(observation);
    const unmet = hints && checkInventory(observation, "root_device", (disks) => checkRootDevice(hints, disks));
    return unmet ?? AS_HINTED;
  }

  // What is certain without the inventory is said first, so that a plan can say it too.
  const risk = memberRisk(arrays, hints);
  const refusal = refusalIfDamaged(node) ?? (risk?.certain ? endangersMember(risk.message) : undefined);
  if (refusal) return refusal;
  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  return hints ? byHints(arrays, hints, disks) : chosen("arrays", () => rootChoice(arrays, disks));
}

/** The refusal of a new system for its root disk, or the read that must come first. */
export function checkRootDisk(
  observation: Observation,
  system: NewSystem,
  inherited: JsonObject,
): Failure | Read | undefined {
  const root = planRootDisk(observation, system, inherited);
  return root.kind === "root" ? undefined : root;
}

function agentWritesDisk(node: Node, info: JsonObject): boolean {
  const deploy = info.deploy_interface ?? node.deploy_interface;
  return [...AGENT_INTERFACES, "autodetect"].some((name) => name === deploy) && !info.ironic_ramdisk_deploy;
}

function endangersMember(message: string): Failure {
  return refused("could be installed on a member of its software RAID", `${UNTOUCHED} ${message}`, "root_device");
}

function byHints(arrays: RaidLayout, hints: JsonObject, disks: InventoryDisk[]): RootDisk | Failure {
  const risk = memberRisk(arrays, hints, disks);
  if (risk) return endangersMember(risk.message);
  const { refusal } = checked("root_device", () => checkRootDevice(hints, disks));
  // The array of the EFI partitions, which an earlier system may have left, is never what hints mean.
  return refusal ?? { kind: "root", skipped: { kind: "arrays", belowGb: 1 }, sparesMembers: true };
}

/** The root mark of a hardware volume means nothing to the agent, which would take the smallest disk. */
function onHardwareVolume(observation: Observation): RootDisk | Failure | Read {
  const { node } = observation;
  const { raid } = readJournal(node);
  if (raid?.layout.kind !== "hardware" || raid.stamp !== raidStamp(node)) return AS_HINTED;
  // A system that was installed without hints is where the agent put it, and the root volume may hold its data.
  if (isDeployed(node) && !isHalfDeployed(node) && !readClaim(node)?.keys.includes("root_device")) return AS_HINTED;
  const controllers = storedHardware(node, null).controllers ?? withReportedVolumes([], node);
  if (volumesOf(controllers).length === 0) return AS_HINTED;

  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  const sent = raid.sent ?? planRaid(raid.layout).logicalDisks;
  return chosen("devices", () => volumeChoice(sent, rootIndex(raid.layout), controllers, disks));
}

function chosen(kind: Skipped["kind"], choose: () => VolumeChoice): RootDisk | Failure {
  try {
    const { hints, skipBelowGb: belowGb } = choose();
    return { kind: "root", instanceInfo: { root_device: hints }, skipped: belowGb ? { kind, belowGb } : undefined };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return refused("has no root volume that the agent is sure to find", `${UNTOUCHED} ${error.message}`);
  }
}
