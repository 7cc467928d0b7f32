import { firmwareSteps, planBios, verifyBios } from "../../../bios";
import { isObject } from "../../../json";
import { show } from "../../../problem";
import {
  canonicalLayout,
  checkDisks,
  sameLayout,
  speaksRedfish,
  type LogicalDisk,
  type RaidLayout,
  type RaidPlan,
} from "../../../raid";
import type { Step } from "../../../step";
import {
  blocked,
  bmcSettings,
  failed,
  fingerprint,
  isDeployed,
  isIn,
  raidIsApplied,
  raidStamp,
  reportedLevels,
  type Failure,
  type Intent,
  type Journal,
  type Node,
} from "../../model";
import type { Action, Purpose } from "../action";
import { patchedPaths, sent, served, transitions, type Attempts } from "../attempts";
import { recordsOf, type NodeGoal, type Situation } from "../goal";
import { planOnDrives } from "./drives";
import { imagesToWrite } from "./firmware";
import { checked, checkInventory } from "./inspection";

/** The steps of the next cleaning or servicing. There are none when the hardware is as wanted. */
export interface Batch {
  kind: "batch";
  steps: Step[];
  purposes: Purpose[];
  intent: Omit<Intent, "since">;
  /** What the node needs before RAID steps run. */
  raidInterface?: string;
  logicalDisks?: LogicalDisk[];
  /** Of the firmware images, which are looked for first. */
  urls?: string[];
  warnings: string[];
  advice?: string[] | undefined;
}

type Planned = Batch | Failure | Extract<Action, { kind: "read" }>;

const NOTHING: Batch = { kind: "batch", steps: [], purposes: [], intent: {}, warnings: [] };

/** Checks all of the goal's hardware settings against the node, before any step for one of them runs. */
export function nextBatch(situation: Situation<NodeGoal>, journal: Journal): Planned {
  const firmware = firmwareBatch(situation, journal);
  if (firmware.kind !== "batch") return firmware;
  const bios = biosBatch(situation);
  if (bios.kind !== "batch") return bios;
  const raid = hiddenFailure(situation) ?? raidBatch(situation, journal);
  if (raid.kind !== "batch") return raid;

  // Firmware runs first and alone, since it may reset settings: BIOS is then planned against what it left.
  if (firmware.steps.length > 0) return firmware;
  // BIOS comes before RAID: a BIOS failure then costs no data, and Ironic 21.4 hangs on the other order. It hangs on
  // any step that follows a synchronous RAID step, so further steps wait for a cleaning of their own.
  const rest = raid.steps.length > 0 ? raid : batchFor(situation, "steps", situation.goal.steps ?? []);
  return {
    ...rest,
    steps: [...bios.steps, ...rest.steps],
    purposes: [...bios.purposes, ...rest.purposes],
    warnings: bios.warnings,
    advice: bios.advice,
  };
}

/** Each purpose is served once in a run. */
function batchFor(
  { goal, attempts }: Situation<NodeGoal>,
  purpose: Purpose,
  steps: readonly Step[],
  more: Partial<Batch> = {},
): Batch {
  if (steps.length === 0 || served(attempts, purpose)) return NOTHING;
  const added = (goal.addedSteps ?? []).flatMap(({ before, ...step }) => (before === purpose ? [step] : []));
  return { ...NOTHING, steps: [...added, ...steps], purposes: [purpose], ...more };
}

function firmwareBatch(situation: Situation<NodeGoal>, journal: Journal): Planned {
  const images = imagesToWrite(situation, journal);
  if (!Array.isArray(images)) return images;
  const firmware = Object.fromEntries(images.map(({ component, url }) => [component, fingerprint(url)]));
  return batchFor(situation, "firmware", firmwareSteps(images), {
    intent: { firmware },
    urls: images.map(({ url }) => url),
  });
}

function biosBatch(situation: Situation<NodeGoal>): Planned {
  const { node, bios, goal, attempts } = situation;
  // Ironic lists a node's BIOS settings once it has verified the BMC.
  if (!goal.bios || isIn(node, "enroll")) return NOTHING;
  if (!bios) return { kind: "read", part: "bios" };
  const plan = checked("bios", () => planBios(goal.bios, { current: bios, applied: goal.previousBios }));
  if (plan.refusal) return plan.refusal;

  const lost = served(attempts, "bios") ? verifyBios(goal.bios, bios) : [];
  const { steps, warnings, advice } = plan.value;
  if (lost.length === 0) return batchFor(situation, "bios", steps, { warnings, advice });
  const list = lost.map(({ name, wanted, actual }) => `${name}: wanted ${show(wanted)}, actual ${show(actual)}`);
  const cause = sent(attempts, "provide")
    ? "They held until automated cleaning, so one of its steps resets them. Turn that step off in Ironic."
    : "The BMC accepted them. Look for a setting that they depend on, or a job pending on the BMC.";
  return failed("did not keep its BIOS settings", [...list, cause, ...advice].join("\n"), "bios");
}

/** What a finished run could not see to be as wanted. */
export function unconfirmed({ node, bios, goal, attempts }: Situation<NodeGoal>): string[] {
  // With nothing left to send, the only warnings are of what the node cannot set at all.
  const isListed = bios !== undefined && bios.length > 0 && !isIn(node, "enroll");
  const waivers = isListed ? planBios(goal.bios, { current: bios, applied: goal.bios }).warnings : [];
  const built = goal.raid?.kind === "hardware" && served(attempts, "raid");
  return built && reportedLevels(node).length === 0 ? [...waivers, RAID_UNSEEN] : waivers;
}

const RAID_UNSEEN =
  "The RAID steps succeeded, but Ironic reports no volume with a level, as happens with a BMC that names none. " +
  "The layout is taken as built. Check it at the BMC.";

/** A Redfish step can fail and still leave the node manageable. Only the fault tells. */
function hiddenFailure({ node, attempts }: Situation): Failure | undefined {
  if (!node.fault || !isIn(node, "manageable") || !transitions(attempts).at(-1)?.purposes) return undefined;
  return failed("failed cleaning", "Fix the cause and try again; the node is recovered first.");
}

function raidBatch(situation: Situation<NodeGoal>, journal: Journal): Planned {
  const { node, goal, attempts } = situation;
  const layout = goal.raid;
  if (!layout || raidIsApplied(journal, node, layout)) return NOTHING;
  if (served(attempts, "raid")) {
    const advice = `Ironic reports ${show(node.raid_config.logical_disks ?? [])}. Check the controller, then try again.`;
    return failed("finished cleaning without the RAID volumes asked for", advice, "raid");
  }

  const plan = checked("raid", () => raidPlan(situation, layout, journal));
  if (plan.refusal) return plan.refusal;
  const { before, steps, logicalDisks, raidInterface } = plan.value;
  if (steps.length > 0 && isDeployed(node)) {
    const advice = "Undeploy the node first, or revert the change.";
    return blocked("deployed", "is deployed, and changing its RAID would erase it", advice, "raid");
  }

  const stamp = raidStamp(node);
  if (before && !served(attempts, "old raid")) {
    const intent = { raid: { levels: [], stamp } };
    return batchFor(situation, "old raid", before.steps, { intent, raidInterface: before.raidInterface });
  }
  // Software volumes are built on the disks that the inventory lists, unless other volumes were in the way.
  const unfit =
    layout.kind === "software" && !before
      ? checkInventory(situation, "raid", (disks) => checkDisks(layout, disks))
      : undefined;
  const levels = logicalDisks.map((disk) => disk.raid_level);
  const isReadBack = layout.kind === "hardware" && speaksRedfish(raidInterface) && Boolean(situation.hardware);
  const intent = {
    raid: { layout: canonicalLayout(layout), levels, sent: isReadBack ? logicalDisks : undefined, stamp },
  };
  return unfit ?? batchFor(situation, "raid", steps, { intent, raidInterface, logicalDisks });
}

function raidPlan(situation: Situation<NodeGoal>, layout: RaidLayout, journal: Journal): RaidPlan {
  const { node, goal, attempts } = situation;
  const { wanted, previous } = recordsOf(goal);
  // Hints that only the previous settings name are about to be removed.
  const kept = previous.properties.root_device ? undefined : node.properties.root_device;
  const hints = wanted.properties.root_device ?? kept;
  const rootDevice = isObject(hints) ? hints : undefined;
  const last = journal.raid?.layout;
  return planOnDrives(situation, layout, {
    raidInterface: ownInterface(node, goal, attempts),
    // The same layout, if it is here, was left unfinished or changed by hand: build it again.
    applied: sameLayout(last, layout) ? undefined : last,
    rootDevice,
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
