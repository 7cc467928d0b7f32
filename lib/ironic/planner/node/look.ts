import { speaksRedfish } from "../../../raid";
import { type Journal, raidIsApplied } from "../../model";
import type { Attempt, Note, Reading } from "../action";
import type { NodeGoal, Situation } from "../goal";
import { owesReadBack } from "./drives";
import { owesInspection } from "./inspection";
import { changedAccess, hasBmc, namesMachine, uncheckedIdentity } from "./machine";

// When a run reads the BMC, and what it says where it cannot.

function buildsRaid({ node, goal }: Situation<NodeGoal>, journal: Journal): boolean {
  return goal.raid !== undefined && !raidIsApplied(journal, node, goal.raid);
}

/** Whether the goal depends on what the machine really is. A node that stays in enroll never touches it. */
export function looksAtMachine(situation: Situation<NodeGoal>, journal: Journal): boolean {
  const { node, goal } = situation;
  if (goal.state === "enroll" || goal.oneOff || !hasBmc(situation)) return false;
  return (
    namesMachine(situation, journal) ||
    changedAccess(situation).length > 0 ||
    buildsRaid(situation, journal) ||
    owesReadBack(node, journal) ||
    Boolean(goal.firmware?.length) ||
    owesInspection(situation, journal)
  );
}

/** Whether the machine must be read again after this. An inspection adds only to what stands in for the BMC. */
export function outdates(reading: Reading, attempt: Attempt): boolean {
  if (attempt.kind !== "transition") return false;
  if (attempt.transition.target === "inspect") return !reading.isLive;
  return attempt.purposes?.some((purpose) => ["raid", "old raid", "firmware"].includes(purpose)) ?? false;
}

/** What the run goes on without, because nothing tells. */
export function noteOfUnchecked(situation: Situation<NodeGoal>, journal: Journal, reading: Reading): Note | undefined {
  const { node, goal } = situation;
  const lacksDrives = buildsRaid(situation, journal) && !reading.hardware.controllers;
  const onController = goal.raid?.kind === "hardware" && speaksRedfish(node.raid_interface ?? "redfish");
  const unchecked = [
    uncheckedIdentity(situation, journal, reading),
    lacksDrives &&
      onController &&
      "that it has the drives for its RAID, which Ironic finds out only after it has deleted the old volumes",
  ].filter(Boolean);
  if (unchecked.length === 0) return undefined;
  return {
    kind: "note",
    message: `${reading.trouble ?? "Its BMC does not list all of its hardware"}.\nNot checked: ${unchecked.join("; ")}.`,
  };
}
