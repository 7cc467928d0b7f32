import type { JsonObject } from "../../../json";
import { ifInvalid } from "../../../problem";
import {
  bareDrives,
  checkRootDevice,
  defaultRoots,
  lastingHint,
  memberRisk,
  planRaid,
  rootChoice,
  rootIndex,
  seenByAgent,
  conditionsOf,
  volumeChoice,
  volumesOf,
  type InventoryDisk,
  type RaidLayout,
  type VolumeChoice,
} from "../../../raid";
import {
  AGENT_INTERFACES,
  isDeployed,
  isHalfDeployed,
  raidStamp,
  readJournal,
  refused,
  storedHardware,
  withReportedVolumes,
  type Failure,
  type Node,
} from "../../model";
import type { Observation } from "../action";
import type { NewSystem } from "../goal";
import { checked, checkInventory, currentDisks, type Read } from "../node/inspection";
import { arraysOf, hintsIn, refusalIfDamaged } from "./built-arrays";
import { claimedHints, type Skipped } from "./instance-info";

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
  const malformed = agentWritesDisk(node, info) ? checked("root_device", () => conditionsOf(hints)).refusal : undefined;
  if (malformed) return malformed;
  const buildsRaid = system.deploySteps?.some((step) => step.interface === "raid");
  const keepsDisks = agentWritesDisk(node, info) && !buildsRaid;
  if (keepsDisks && hasForgottenArrays(node)) return FORGOTTEN_ARRAYS;
  const arrays = keepsDisks ? arraysOf(node) : undefined;
  if (!arrays) {
    if (!hints && keepsDisks) return withoutHints(observation, system);
    const unmet = hints && checkInventory(observation, "root_device", (disks) => checkRootDevice(hints, disks));
    return unmet ?? AS_HINTED;
  }

  // What is certain without the inventory is said first, so that a plan can say it too.
  const risk = memberRisk(arrays, hints);
  const refusal = refusalIfDamaged(node) ?? (risk?.certain ? endangersMember(risk.message) : undefined);
  if (refusal) return refusal;
  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  return hints ? byHints(arrays, hints, disks) : chosen("arrays", () => rootChoice(arrays, disks, shownDisks(node)));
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

/** Ironic lets nobody write its report of a node's RAID, so a record that was put back has none. */
function hasForgottenArrays(node: Node): boolean {
  const { raid } = readJournal(node);
  return raid?.layout.kind === "software" && raid.stamp === null && raidStamp(node) === null;
}

const FORGOTTEN_ARRAYS = refused(
  "has software RAID of which Ironic has lost its record",
  `${UNTOUCHED} Ironic could not make the arrays bootable. To build them again, which erases them, replace the node and its deployment.`,
);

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

function withoutHints(observation: Observation, { install }: NewSystem): RootDisk | Failure | Read {
  const { node } = observation;
  const rebuilds = install === "rebuild" && isDeployed(node) && !isHalfDeployed(node);
  return onHardwareVolume(observation) ?? (rebuilds ? onSameDisk(observation) : onDefaultDisk(observation));
}

/** The root mark of a hardware volume means nothing to the agent, which would take the smallest disk. */
function onHardwareVolume(observation: Observation): RootDisk | Failure | Read | undefined {
  const { node } = observation;
  const { raid } = readJournal(node);
  if (raid?.layout.kind !== "hardware" || raid.stamp !== raidStamp(node)) return undefined;
  // A system that was installed without hints is where the agent put it, and the root volume may hold its data.
  if (isDeployed(node) && !isHalfDeployed(node) && !claimedHints(node)) return undefined;
  const controllers = storedHardware(node, null).controllers ?? withReportedVolumes([], node);
  if (volumesOf(controllers).length === 0) return undefined;

  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  const sent = raid.sent ?? planRaid(raid.layout).logicalDisks;
  return chosen("devices", () => volumeChoice(sent, rootIndex(raid.layout), controllers, disks));
}

/** Where the agent would choose among equal disks, the choice is made here, so that a rebuild can repeat it. */
function onDefaultDisk(observation: Observation): RootDisk | Read {
  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  const [first, second] = seenByAgent(disks) ? defaultRoots(disks) : [];
  const root_device = first && second && lastingHint(first, disks);
  return root_device ? { kind: "root", instanceInfo: { root_device } } : AS_HINTED;
}

/** A rebuild is to keep the other disks, so it must find the one that the system is on. */
function onSameDisk(observation: Observation): RootDisk | Failure | Read {
  const { node } = observation;
  const instanceInfo = claimedHints(node);
  if (instanceInfo) return { kind: "root", instanceInfo };

  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  const { length } = defaultRoots(seenByAgent(disks) ? disks : shownDisks(node));
  if (length < 2) return AS_HINTED;
  return refused(
    "could be rebuilt on another disk than its system is on",
    `${UNTOUCHED} Without hints the agent takes any of its ${length} smallest disks.\n` +
      'Give root_device the serial number of the disk that the system is on, or use "reinstall", which cleans all disks.',
    "root_device",
  );
}

/** What the agent would see as disks, by the BMC's account. */
function shownDisks(node: Node): { size: number | null }[] {
  const controllers = storedHardware(node, null).controllers ?? [];
  return [...volumesOf(controllers), ...controllers.flatMap(bareDrives)].map(({ size }) => ({ size }));
}

function chosen(kind: Skipped["kind"], choose: () => VolumeChoice): RootDisk | Failure {
  const choice = ifInvalid(choose, ({ message }) => message);
  if (typeof choice === "string")
    return refused("has no root volume that the agent is sure to find", `${UNTOUCHED} ${choice}`);
  const { hints, skipBelowGb: belowGb } = choice;
  return { kind: "root", instanceInfo: { root_device: hints }, skipped: belowGb ? { kind, belowGb } : undefined };
}
