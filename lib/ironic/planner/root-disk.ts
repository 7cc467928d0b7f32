import type { JsonObject } from "../../json";
import { InvalidInputError } from "../../problem";
import {
  checkRootDevice,
  type InventoryDisk,
  memberRisk,
  type RaidLayout,
  rootChoice,
  validateHints,
} from "../../raid";
import { AGENT_INTERFACES, type Failure, type Node, refused } from "../model";
import type { Observation } from "./action";
import { arraysOf, hintsIn, refusalIfDamaged } from "./built-arrays";
import { checked, checkInventory, currentDisks, type Read } from "./checks";
import type { NewSystem } from "./goal";

// Which disk a new system is written to. It follows from the live node, so it is no part of the system's fingerprint.

/** What the node needs so that the agent chooses that disk. */
interface RootDisk {
  kind: "root";
  instanceInfo?: JsonObject;
  skipBelowGb?: number | undefined;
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
    const unmet = hints && checkInventory(observation, "root_device", (disks) => checkRootDevice(hints, disks));
    return unmet ?? AS_HINTED;
  }

  // What is certain without the inventory is said first, so that a plan can say it too.
  const risk = memberRisk(arrays, hints);
  const refusal = refusalIfDamaged(node) ?? (risk?.certain ? endangersMember(risk.message) : undefined);
  if (refusal) return refusal;
  const disks = currentDisks(observation);
  if (!Array.isArray(disks)) return disks;
  return hints ? byHints(arrays, hints, disks) : onRootVolume(arrays, disks);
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
  return refusal ?? { kind: "root", skipBelowGb: 1, sparesMembers: true };
}

function onRootVolume(arrays: RaidLayout, disks: InventoryDisk[]): RootDisk | Failure {
  try {
    const { hints, skipBelowGb } = rootChoice(arrays, disks);
    return { kind: "root", instanceInfo: { root_device: hints }, skipBelowGb };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return refused("has no root volume that the agent is sure to find", `${UNTOUCHED} ${error.message}`);
  }
}
