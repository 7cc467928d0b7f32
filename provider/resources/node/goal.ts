import { firmwareImages, type BiosRequest, type BiosValue, type FirmwareImage } from "../../../lib/bios";
import { hasInstance, hasTouchedRaid, type Journal, type Node, type PowerTarget } from "../../../lib/ironic/model";
import type { NodeGoal, RemoveGoal } from "../../../lib/ironic/planner";
import { entry, matches } from "../../../lib/json";
import { sameLayout, type RaidLayout } from "../../../lib/raid";
import { raidLayout } from "../../common";
import { intactRaid, isUnfinished, journalOf, type NodeMemory } from "./memory";
import { biosRequest, nodeSettings, previousSettings } from "./request";
import type { NodeConfig, NodeState } from "./schema";

/** A change to a node, as Terraform states it. `prior` is null at creation. */
export interface NodeChange {
  prior: NodeState | null;
  planned: NodeState;
  memory: Partial<NodeMemory>;
  /** As it was last seen. */
  node: Node;
  /** What the provider block adds to every node's goal. */
  site?: Pick<NodeGoal, "addedSteps" | "serverHasFastTrack" | "cannotSkipCleaning" | "apiVersion">;
}

/**
 * The goal that plan and apply both give the planner. It names only the hardware work that the change is about, so that
 * a new description never repairs drift by erasing. `config` is where the write-only values come from.
 */
export function nodeGoal(change: NodeChange, config: NodeConfig | NodeState = change.planned): NodeGoal {
  const { prior, planned, memory } = change;
  const trusted = takenOnTrust(change);
  const raid = trusted.includes("raid") ? undefined : raidToBuild(change);
  const hardware = {
    raid,
    bios: biosToSet(change),
    firmware: trusted.includes("firmware") ? undefined : firmwareToWrite(change),
    inspect: inspectionToRun(change, raid),
    state: trusted.includes("target_state") ? undefined : stateToReach(change),
  };
  return {
    kind: "node",
    effects: "unchecked",
    ...hardware,
    keptRaid: raid ? undefined : raidLayout(planned.raid),
    ...change.site,
    power: powerToSet(change, isUnfinished(change.node) || Object.values(hardware).some(Boolean)),
    allowReboot: planned.allow_reboot ?? false,
    overwrite: planned.overwrite ?? false,
    drains: Boolean(planned.drain),
    settings: nodeSettings(config),
    // An import owns nothing yet, so it removes nothing.
    previous: prior && !memory.imported ? previousSettings(prior, config, memory.secretKeys) : undefined,
    previousBios: biosRequest(prior?.bios ?? null),
  };
}

export function removeGoal({ on_destroy, adopt, erase_on_destroy }: NodeState): RemoveGoal {
  const mode = on_destroy || (adopt && !erase_on_destroy ? "detach" : "delete");
  return { kind: "remove", effects: "unchecked", mode, erase: erase_on_destroy || undefined };
}

/** The arguments that would erase or reflash an imported node, and that are taken as already true of it. */
export function takenOnTrust(change: NodeChange): (keyof NodeState)[] {
  if (!change.memory.imported) return [];
  const trusted: (keyof NodeState)[] = [];
  if (raidToBuild(change)) trusted.push("raid");
  if (firmwareToWrite(change)) trusted.push("firmware");
  if (stateToReach(change) === "available") trusted.push("target_state");
  return trusted;
}

const isInUse = ({ node }: NodeChange) => hasInstance(node);

/** The journal, if it tells of a change of this workspace's that did not finish. */
function unfinishedJournal({ memory, node }: NodeChange): Journal | undefined {
  return isUnfinished(node) && !memory.imported ? journalOf(node) : undefined;
}

function raidToBuild(change: NodeChange): RaidLayout | undefined {
  const { prior, planned, node } = change;
  const layout = raidLayout(planned.raid);
  if (sameLayout(intactRaid(node)?.layout, layout)) return undefined;
  const journal = unfinishedJournal(change);
  const halfBuilt = journal !== undefined && hasTouchedRaid(journal) && !isInUse(change);
  return halfBuilt || !sameLayout(raidLayout(prior?.raid ?? null), layout) ? layout : undefined;
}

function biosToSet(change: NodeChange): BiosRequest | undefined {
  const wanted = biosRequest(change.planned.bios);
  if (!wanted || unfinishedJournal(change)) return wanted;
  return holdsAll(biosRequest(change.prior?.bios ?? null), wanted) ? undefined : wanted;
}

/** Dropping a setting leaves it as it is, so the applied request may hold more than is wanted. */
function holdsAll(applied: BiosRequest | undefined, { settings = {}, types, ...switches }: BiosRequest): boolean {
  const holdsSwitch = ([name, on]: [string, boolean]) => applied?.[name as keyof typeof switches] === on;
  const holdsSetting = ([name, value]: [string, BiosValue]) => {
    const had = entry(applied?.settings, name);
    return had !== undefined && matches(value, had);
  };
  return Object.entries(switches).every(holdsSwitch) && Object.entries(settings).every(holdsSetting);
}

function firmwareToWrite({ prior, planned }: NodeChange): FirmwareImage[] | undefined {
  const isApplied = ({ component, url, version }: FirmwareImage) =>
    prior?.firmware.some(
      (old) =>
        old.component.trim().toLowerCase() === component.toLowerCase() &&
        old.url.trim() === url &&
        (old.version?.trim() || undefined) === version,
    );
  const images = firmwareImages(planned.firmware).filter((image) => !isApplied(image));
  return images.length > 0 ? images : undefined;
}

function inspectionToRun(change: NodeChange, raid: RaidLayout | undefined): NodeGoal["inspect"] {
  const { prior, planned, memory } = change;
  if (!planned.inspect) return undefined;
  if (!prior) return "once";
  if (memory.imported) return isInUse(change) || change.node.inspection_finished_at ? undefined : "once";
  if (!prior.inspect) return "again";
  const owed = unfinishedJournal(change)?.work?.inspectAfter !== undefined && !isInUse(change);
  return raid || owed ? "once" : undefined;
}

function stateToReach(change: NodeChange): NodeGoal["state"] {
  const { prior, planned } = change;
  const unfinished = isInUse(change) ? undefined : unfinishedJournal(change);
  if (planned.adopt) return !isInUse(change) && (!prior?.adopt || unfinished) ? "adopted" : undefined;

  const target = planned.target_state || "available";
  if (target === prior?.target_state && !unfinished && !leavesRetirement(change)) return undefined;
  // A node that was available goes back there unasked. Asking would also provide one that has left since the plan.
  const wasAvailable = isInUse(change) || prior?.provision_state === "available" || unfinished?.work?.wasAvailable;
  return target === "available" && wasAvailable ? undefined : target;
}

function leavesRetirement({ prior, planned, memory }: NodeChange): boolean {
  return prior?.retired === true && !planned.retired && !memory.imported;
}

/** Cleaning leaves a machine off, so the wish is stated again with any work on an idle one. */
function powerToSet(change: NodeChange, hasWork: boolean): PowerTarget | undefined {
  const wanted = change.planned.target_power_state || undefined;
  return wanted !== change.prior?.target_power_state || (hasWork && !isInUse(change)) ? wanted : undefined;
}
