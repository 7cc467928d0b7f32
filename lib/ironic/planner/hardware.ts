import { firmwareSteps, planBios, verifyBios } from "../../bios";
import { entry, isObject } from "../../json";
import { show } from "../../problem";
import { canonicalLayout, checkDisks, type LogicalDisk, planRaid, type RaidPlan, sameLayout } from "../../raid";
import type { Step } from "../../step";
import {
  bmcSettings,
  failed,
  fingerprint,
  type Intent,
  isDeployed,
  isIn,
  type Journal,
  type Node,
  raidIsApplied,
  raidStamp,
  refuse,
  toRecord,
} from "../model";
import {
  type Action,
  type Attempts,
  type Observation,
  patchedPaths,
  type Purpose,
  served,
  transitions,
} from "./action";
import { checked, disksOf, inventoryIsCurrent } from "./checks";
import type { NodeGoal } from "./goal";

/** The next cleaning or servicing. It has no steps when the hardware is as wanted. */
export interface Run {
  kind: "run";
  steps: Step[];
  purposes: Purpose[];
  intent: Omit<Intent, "since">;
  /** What the node needs before RAID steps run. */
  raidInterface?: string;
  logicalDisks?: LogicalDisk[];
  warnings: string[];
}

/** Checks all of the goal's hardware settings against the node, before any step for one of them runs. */
export function nextRun(observation: Observation, goal: NodeGoal, journal: Journal, attempts: Attempts): Run | Action {
  const run = allSteps(observation, goal, journal, attempts);
  if (run.kind !== "run" || !run.purposes.includes("firmware")) return run;
  // Firmware runs alone: it is then on record before a later step can fail, and BIOS is planned against what it left.
  const { warnings, intent } = run;
  const steps = run.steps.slice(0, 1);
  return { kind: "run", steps, purposes: ["firmware"], intent: { firmware: intent.firmware }, warnings };
}

function allSteps(observation: Observation, goal: NodeGoal, journal: Journal, attempts: Attempts): Run | Action {
  const { node, bios, inventory } = observation;
  const run: Run = { kind: "run", steps: [], purposes: [], intent: {}, warnings: [] };
  const add = (purpose: Purpose, steps: readonly Step[]) => {
    if (steps.length === 0 || served(attempts, purpose)) return;
    run.steps.push(...steps);
    run.purposes.push(purpose);
  };

  // Firmware comes first, since it may reset settings. BIOS comes before RAID: a BIOS failure then costs no data,
  // and Ironic 21.4 hangs on the other order.
  const images = goal.firmware?.filter(({ component, url }) => entry(journal.firmware, component) !== fingerprint(url));
  const firmware = checked("firmware", () => firmwareSteps(images));
  if (firmware.refusal) return firmware.refusal;
  add("firmware", firmware.value);
  if (images && run.purposes.includes("firmware")) {
    run.intent.firmware = Object.fromEntries(images.map(({ component, url }) => [component, fingerprint(url)]));
  }

  // Ironic lists a node's BIOS settings once it has verified the BMC.
  if (goal.bios && !isIn(node, "enroll")) {
    if (!bios) return { kind: "read", part: "bios" };
    const plan = checked("bios", () => planBios(goal.bios, { current: bios, applied: goal.previousBios }));
    if (plan.refusal) return plan.refusal;
    const unchanged = served(attempts, "bios") ? verifyBios(goal.bios, bios) : [];
    if (unchanged.length > 0) {
      const list = unchanged.map(
        ({ name, wanted, actual }) => `${name}: wanted ${show(wanted)}, actual ${show(actual)}`,
      );
      const advice = "The BMC accepted them. Look for a setting that they depend on, or a job pending on the BMC.";
      return failed("did not keep its BIOS settings", `${list.join("\n")}\n${advice}`, "bios");
    }
    add("bios", plan.value.steps);
    run.warnings.push(...plan.value.warnings);
  }

  // A Redfish step can fail and still leave the node manageable. Only the fault tells.
  if (node.fault && isIn(node, "manageable") && transitions(attempts).at(-1)?.purposes) {
    return failed("failed cleaning", "Fix the cause and try again; the node is recovered first.");
  }

  if (goal.raid && !raidIsApplied(journal, node, goal.raid)) {
    if (served(attempts, "raid")) {
      const reported = show(node.raid_config.logical_disks ?? []);
      const advice = `Ironic reports ${reported}. Check the controller, then try again.`;
      return failed("finished cleaning without the RAID volumes asked for", advice, "raid");
    }
    const plan = checked("raid", () => raidPlan(node, goal, journal, attempts));
    if (plan.refusal) return plan.refusal;
    const { before, steps, logicalDisks, raidInterface } = plan.value;
    if (steps.length > 0 && isDeployed(node)) {
      return refuse("is deployed, and changing its RAID would erase it", RAID_ADVICE, "raid");
    }
    if (goal.raid.kind === "software" && !before && inventoryIsCurrent(node)) {
      if (inventory === undefined) return { kind: "read", part: "inventory" };
      const { refusal } = checked("raid", () => checkDisks(goal.raid, disksOf(inventory)));
      if (refusal) return refusal;
    }
    const stamp = raidStamp(node);
    if (before && !served(attempts, "old raid")) {
      add("old raid", before.steps);
      return { ...run, raidInterface: before.raidInterface, intent: { ...run.intent, raid: { levels: [], stamp } } };
    }
    if (steps.length > 0) {
      add("raid", steps);
      const levels = logicalDisks.map((disk) => disk.raid_level);
      run.intent.raid = { layout: canonicalLayout(goal.raid), levels, stamp };
      Object.assign(run, { raidInterface, logicalDisks });
    }
  }

  // Ironic 21.4 never starts a step that follows a synchronous RAID step, so these get a cleaning of their own.
  if (!run.purposes.includes("raid")) add("steps", goal.steps ?? []);
  return run;
}

const RAID_ADVICE = "Nothing was changed. Undeploy the node first, or revert the change.";

function raidPlan(node: Node, goal: NodeGoal, journal: Journal, attempts: Attempts): RaidPlan {
  const hints = toRecord(goal.settings).properties.root_device ?? node.properties.root_device;
  const last = journal.raid?.layout;
  return planRaid(goal.raid, {
    raidInterface: ownInterface(node, goal, attempts),
    // The same layout, if it is here, was left unfinished or changed by hand: build it again.
    applied: sameLayout(last, goal.raid) ? undefined : last,
    rootDevice: isObject(hints) ? hints : undefined,
  });
}

/** The interface that drives the node's controller. Software RAID puts `agent` in its place for as long as it stays. */
function ownInterface(node: Node, { settings, previous, raid }: NodeGoal, attempts: Attempts): string | undefined {
  const given = settings?.raid_interface || undefined;
  const chosen = raid?.kind === "software" && given === "agent" ? undefined : given;
  const implied = settings?.bmc ? bmcSettings(settings.bmc).interfaces.raid : undefined;
  // The patch that resets it to the server's default has yet to tell what that is.
  const leaving = !given && previous?.raid_interface && !patchedPaths(attempts).has("/raid_interface");
  return chosen ?? implied ?? (leaving ? undefined : (node.raid_interface ?? undefined));
}
