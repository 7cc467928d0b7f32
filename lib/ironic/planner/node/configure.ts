import { isDeepStrictEqual } from "node:util";
import { asJson, matches, type Json } from "../../../json";
import {
  FAST_TRACK,
  groupOf,
  hasInstance,
  JOURNAL,
  readJournal,
  settleJournal,
  stampBefore,
  withWork,
  type Journal,
  type Node,
  type PatchOp,
  type PlainName,
} from "../../model";
import { DONE, patchOf, setField, WAIT, type Action, type TurnRequest } from "../action";
import { attempted, patchedPaths } from "../attempts";
import { inspectsInBand } from "../contract/effects";
import { recordDamage, withRootMark } from "../deployment/built-arrays";
import type { NodeGoal, Situation } from "../goal";
import { turnUnlessTaken } from "../rollout/membership";
import { setsOnlyBios } from "./agent-boot";
import { failureOfBuild, mayLearnDrives, readBack } from "./drives";
import { unconfirmedFirmware } from "./firmware";
import { nextBatch, unconfirmed, type Batch } from "./hardware";
import { owesInspection } from "./inspection";
import { looksAtMachine, noteOfUnchecked } from "./look";
import { hasBmc, refusalOfMachine, trialOfBmc } from "./machine";
import { keepInMaintenance, liftMaintenance } from "./maintenance";
import { refusalOfOneOff, withRunbook } from "./one-off";
import { powerForAllocation, switchPower } from "./power";
import { nextRecordAction } from "./record";

/** An action, with what must be on record before it is taken. */
export interface Move {
  action: Action;
  journal?: Journal;
  fields?: Partial<Record<PlainName, Json>>;
  ops?: PatchOp[];
}

/** A node goal's situation, with what is still to be done. */
export interface Configuration extends Situation<NodeGoal> {
  /** With the outcome of the last cleaning or servicing. */
  journal: Journal;
  batch: Batch;
  owesInspection: boolean;
}

/** What one state does next for a node goal. Nothing, once only the finishing touches are left. */
export type Configurer = (configuration: Configuration) => Move | undefined;

/** Puts a state's own handler into the pipeline that every node goal goes through. */
export const configuring =
  (handler: Configurer) =>
  (situation: Situation<NodeGoal>): Action => {
    const { node, goal, attempts } = situation;
    const refusal = refusalOfOneOff(situation);
    if (refusal) return refusal;
    // This change may remove the hints that are the only sign of it.
    const damage = recordDamage(node);
    if (damage) return damage;

    const journal = readBack(situation, withRootMark(settledJournal(situation), goal.raid ?? goal.keptRaid));
    const { hardware: reading } = situation;
    if (reading === undefined && looksAtMachine(situation, journal)) return READ_HARDWARE;
    const wrong = reading && (refusalOfMachine(situation, journal, reading) ?? failureOfBuild(situation, journal));
    const batch = wrong ?? nextBatch(situation, journal);
    if (batch.kind === "read") return batch;
    // What did happen goes on record even when the run is about to fail.
    if (batch.kind === "fail") return recordFirst(node, { action: batch, journal });

    const configuration = { ...situation, journal, batch, owesInspection: owesInspection(situation, journal) };
    const move = giveBackBorrowed(configuration) ?? handler(configuration);
    if (move?.action.kind === "fail") return recordFirst(node, { action: move.action, journal });
    const turn = turnFor(configuration);

    return (
      beforeWriting(configuration) ??
      (turn && turnUnlessTaken(attempts, turn)) ??
      liftMaintenance(node, goal) ??
      nextRecordAction(situation, borrowedFields(configuration)) ??
      withRunbook(recordFirst(node, { journal, ...(move ?? finish(configuration)) }), goal)
    );
  };

const giveBackBorrowed: Configurer = (configuration) => allowPowerOff(configuration) ?? endFastTrack(configuration);

const READ_HARDWARE: Action = { kind: "read", part: "hardware" };

/** What the machine itself must be asked, and the caller be told, before the node changes. */
function beforeWriting(configuration: Configuration): Action | undefined {
  const { hardware: reading, journal, batch, attempts, owesInspection } = configuration;
  if (batch.urls && !attempted(attempts, "check-firmware")) return { kind: "check-firmware", urls: batch.urls };
  if (reading === undefined) return setsOnlyBios(batch.steps) && hasBmc(configuration) ? READ_HARDWARE : undefined;
  if (reading === null) return undefined;
  // An inspection that comes before any cleaning may yet tell what the BMC has not.
  const mayLearn = mayLearnDrives(configuration) || (owesInspection && batch.steps.length === 0 && !reading.isLive);
  const note = mayLearn || attempted(attempts, "note") ? undefined : noteOfUnchecked(configuration, journal, reading);
  return trialOfBmc(configuration, reading) ?? note;
}

/** Takes back the `disable_power_off` that an inspection has borrowed. */
function allowPowerOff({ goal, journal, owesInspection }: Configuration): Move | undefined {
  if (!journal.work?.keptOn || owesInspection) return undefined;
  const fields = { disable_power_off: goal.settings?.disable_power_off ?? false };
  // The patch always comes first, and the planner then decides afresh.
  return { journal: withWork(journal, { keptOn: undefined }), fields, action: WAIT };
}

/** Takes back the fast track that a servicing has borrowed. */
function endFastTrack({ node, journal, batch }: Configuration): Move | undefined {
  const before = journal.work?.fastTrack;
  if (before === undefined || batch.steps.length > 0) return undefined;
  const removal: PatchOp[] = node.driver_info.fast_track === undefined ? [] : [{ op: "remove", path: FAST_TRACK }];
  const ops = before === null ? removal : [setField(FAST_TRACK, before)];
  return { journal: withWork(journal, { fastTrack: undefined }), ops, action: WAIT };
}

function settledJournal({ node, attempts }: Situation): Journal {
  const last = attempts.findLast((one) => one.kind === "transition" || patchedPaths([one]).has(JOURNAL.path));
  const stepsJustRan = last?.kind === "transition" && last.purposes !== undefined;
  return settleJournal(readJournal(node), node, stepsJustRan);
}

/** The turn comes before the first write, so that a node that never gets one is left as it was. */
function turnFor(configuration: Configuration): Omit<TurnRequest, "kind"> | undefined {
  const { node, goal, batch } = configuration;
  if (!hasInstance(node))
    return goal.state === "adopted" && inspectionBoots(configuration) ? { work: "inspection" } : undefined;
  if (batch.steps.length > 0) return { work: "servicing" };

  // Outside a group, nothing says that two machines must not lose power together.
  const switches = groupOf(node) !== undefined && switchPower(configuration, goal.power)?.kind === "power";
  return switches ? { work: "power change", harmless: goal.power === "power on" } : undefined;
}

export function inspectionBoots({ node, goal, owesInspection }: Configuration): boolean {
  return owesInspection && inspectsInBand(goal.settings?.inspect_interface ?? node.inspect_interface);
}

function borrowedFields({ batch, journal }: Configuration): PlainName[] {
  const borrowed: PlainName[] = [];
  if (batch.raidInterface !== undefined) borrowed.push("raid_interface");
  if (journal.work?.automatedClean !== undefined) borrowed.push("automated_clean");
  if (journal.work?.keptOn) borrowed.push("disable_power_off");
  return borrowed;
}

/** The patch that the move needs first, or else its action. */
function recordFirst(node: Node, { action, journal, fields = {}, ops: more = [] }: Move): Action {
  const ops = Object.entries(fields)
    .filter(([name, value]) => !matches(value, node[name as PlainName]))
    .map(([name, value]) => setField(`/${name}`, value));
  if (journal && !isDeepStrictEqual(asJson(journal), asJson(readJournal(node)))) ops.push(JOURNAL.op(journal));
  return patchOf([...ops, ...more]) ?? action;
}

function finish(configuration: Configuration): Move {
  const { node, goal, journal } = configuration;
  // Maintenance comes last, since Ironic refuses most work on a node that is in it.
  const action =
    switchPower(configuration, goal.power ?? powerForAllocation(configuration)) ?? keepInMaintenance(node, goal);
  if (action) return { action };

  const { work, ...kept } = journal;
  const provideOnDeploy = (goal.provideOnDeploy ?? kept.provideOnDeploy) || undefined;
  const warnings = [...unconfirmed(configuration), ...unconfirmedFirmware(configuration)];
  const done: Action = warnings.length > 0 ? { kind: "done", warnings } : DONE;
  const phase = goal.staysUnfinished ? journal.phase : "ready";
  const finished: Move = { action: done, journal: { ...kept, phase, provideOnDeploy } };
  if (work?.automatedClean === undefined) return finished;
  return { ...finished, fields: { automated_clean: goal.settings?.automated_clean ?? work.automatedClean } };
}

/** The journal with the batch's intent, which must be on record before its verb is sent. */
export function withIntent({ node, journal, batch }: Configuration, keepsInventory?: true): Journal {
  const since = stampBefore(node, journal.work?.intent?.since);
  return withWork(journal, { intent: { ...batch.intent, keepsInventory, since } });
}
