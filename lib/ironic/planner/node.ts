import { isDeepStrictEqual } from "node:util";
import { type Json, matches } from "../../json";
import type { Step } from "../../step";
import {
  failed,
  isDeployed,
  isIn,
  type Journal,
  type Node,
  type PatchOp,
  readJournal,
  RECORD_KEY,
  refuse,
  settle,
  stampBefore,
  toRecord,
  withWork,
} from "../model";
import { type Action, type Attempts, type Observation, sent, transitions, verb } from "./action";
import type { NodeGoal } from "./goal";
import { nextRun, type Run } from "./hardware";
import { leaveMaintenance, liftsMaintenance } from "./maintenance";
import { nextRecordAction } from "./record";

/** An action, with what must be on record before it is taken. */
interface Move {
  action: Action;
  journal?: Journal;
  ops?: PatchOp[];
}

interface Situation {
  node: Node;
  goal: NodeGoal;
  journal: Journal;
  attempts: Attempts;
  run: Run;
  inspect: boolean;
}

/** Inspection through these interfaces does not boot the machine. */
const OUT_OF_BAND = /^(redfish|idrac.*|ilo|irmc|fake)$/;

export function inspectsInBand(inspectInterface: string | null | undefined): boolean {
  return !OUT_OF_BAND.test(inspectInterface ?? "");
}

/** Steps that a running system would not survive. Vendors name theirs freely, so only known harmless ones pass. */
export function mayErase({ interface: owner, step }: Step): boolean {
  return (
    !["bios", "firmware", "management", "power"].includes(owner) ||
    /erase|wipe|sanitize|factory_default|import_\w*configuration/.test(step)
  );
}

export function nextForNode(observation: Observation, goal: NodeGoal, attempts: Attempts): Action {
  const { node } = observation;
  const stored = readJournal(node);
  const last = attempts.findLast(({ kind }) => kind === "transition" || kind === "patch");
  const journal = settle(stored, node, last?.kind === "transition" && last.purposes !== undefined);

  const run = nextRun(observation, goal, journal, attempts);
  if (run.kind === "read") return run;
  // What did happen goes on record even when the run is about to fail.
  if (run.kind !== "run") return recording(node, stored, { action: run, journal });
  const situation = { node, goal, journal, attempts, run, inspect: owesInspection(node, goal, journal, attempts) };
  const move = isDeployed(node) && !isIn(node, "adopt failed") ? whileDeployed(situation) : whileIdle(situation);
  if (move?.action.kind === "fail") return recording(node, stored, { ...move, journal });
  if (liftsMaintenance(node, goal)) return { kind: "clear-maintenance" };

  const borrowed = {
    raid_interface: run.raidInterface !== undefined,
    automated_clean: journal.work?.automatedClean !== undefined,
  };
  return (
    nextRecordAction(observation, goal, attempts, borrowed) ??
    recording(node, stored, { journal, ...(move ?? finishing(situation)) })
  );
}

function recording(node: Node, stored: Journal, { action, journal = stored, ops = [] }: Move): Action {
  const asJson = (value: Journal) => JSON.parse(JSON.stringify(value)) as Json;
  const value = asJson(journal);
  const pending = ops.filter((op) => op.op !== "add" || !matches(op.value, node[op.path.slice(1) as keyof Node]));
  if (!isDeepStrictEqual(value, asJson(stored))) pending.push({ op: "add", path: `/extra/${RECORD_KEY}`, value });
  return pending.length > 0 ? { kind: "patch", ops: pending } : action;
}

function owesInspection(node: Node, goal: NodeGoal, { work }: Journal, attempts: Attempts): boolean {
  if (!goal.inspect) return false;
  const latest = transitions(attempts).findLast(
    ({ transition, purposes }) => transition.target === "inspect" || purposes?.includes("raid"),
  );
  if (latest) return latest.transition.target !== "inspect";
  if (work?.inspectAfter === undefined) return goal.inspect === "again" || !node.inspection_finished_at;
  return !node.inspection_finished_at || node.inspection_finished_at === work.inspectAfter;
}

function whileDeployed({ node, goal, journal, attempts, run, inspect }: Situation): Move | undefined {
  const stop = (...why: Parameters<typeof refuse>): Move => ({ action: refuse(...why) });
  if (goal.state === "enroll" || goal.state === "manageable") {
    return stop(`is deployed, so it cannot become ${goal.state}`, "Undeploy it first.", "state");
  }
  if (inspect) {
    const advice = "Undeploy it first. An adopted node is inspected by detaching it and adopting it again.";
    return stop("is deployed, and Ironic inspects only idle nodes", advice, "inspect");
  }
  if (run.steps.length === 0) {
    // Our servicing failed, and the change has been reverted since.
    if (!isIn(node, "service failed") || journal.phase === "ready") return undefined;
    if (sent(attempts, "abort")) return stop("could not leave its failed servicing", "Service it again.");
    return { action: leaveMaintenance(node) ?? verb("abort") };
  }

  const field = run.purposes[0];
  const erasing = run.steps.find(mayErase);
  if (erasing)
    return stop(`is deployed, and ${erasing.interface}.${erasing.step} may erase it`, "Undeploy it first.", field);
  if (!goal.allowReboot) {
    return stop(
      "is deployed, and this change would reboot it",
      "Nothing was changed. Allow a reboot, or revert.",
      field,
    );
  }
  if (!isIn(node, "active", "service failed"))
    return stop("cannot be serviced", "Bring it back to active first.", field);
  const blocked = leaveMaintenance(node, goal);
  if (blocked) return { action: blocked };
  return {
    journal: withWork(journal, { intent: { ...run.intent, since: stampBefore(node, journal.work?.intent?.since) } }),
    action: {
      kind: "transition",
      transition: { target: "service", service_steps: run.steps },
      purposes: run.purposes,
      warnings: run.warnings,
    },
  };
}

function whileIdle(situation: Situation): Move | undefined {
  const { node, goal, journal, run, inspect } = situation;
  const target = goal.state ?? (journal.work?.wasAvailable ? "available" : undefined);
  const hasWork = inspect || run.steps.length > 0 || (goal.bios !== undefined && isIn(node, "enroll"));
  if (target === "enroll") {
    if (isIn(node, "enroll") && !hasWork) return undefined;
    const advice = "A node cannot go back to enroll, nor be configured or inspected there. Use manageable.";
    return { action: refuse("cannot be kept in enroll", advice, "state") };
  }
  if (target === "adopted") return adopting(situation);
  if (isIn(node, "adopt failed") && (hasWork || target === "available")) {
    return { action: refuse("may be running a system", "Adopt it again, or make it manageable first.", "state") };
  }
  if (!hasWork && (target === undefined || node.provision_state === target)) return undefined;

  const blocked = leaveMaintenance(node, goal);
  if (blocked) return { action: blocked };
  if (!isIn(node, "manageable")) {
    const wasAvailable = isIn(node, "available") || journal.work?.wasAvailable;
    return { journal: withWork(journal, { wasAvailable }), action: verb("manage") };
  }
  if (run.steps.length > 0) return cleaning(situation);
  if (inspect) return inspecting(situation);

  // The disks were clean when this change began, and it has not touched them: erasing them again could take hours.
  const { wasAvailable, raidTouched, automatedClean } = journal.work ?? {};
  if (!wasAvailable || raidTouched) return { journal: withWork(journal, {}), action: verb("provide") };
  return {
    journal: withWork(journal, {
      automatedClean: automatedClean === undefined ? node.automated_clean : automatedClean,
    }),
    ops: [{ op: "add", path: "/automated_clean", value: false }],
    action: verb("provide"),
  };
}

function cleaning({ node, journal, run, attempts }: Situation): Move {
  const { raidInterface, logicalDisks, steps, purposes, warnings } = run;
  const wish = node.target_raid_config.logical_disks ?? [];
  const wished = attempts.some(({ kind }) => kind === "set-raid") || isDeepStrictEqual(wish, logicalDisks ?? wish);
  return {
    journal: withWork(journal, { intent: { ...run.intent, since: stampBefore(node, journal.work?.intent?.since) } }),
    ops: raidInterface ? [{ op: "add", path: "/raid_interface", value: raidInterface }] : [],
    action:
      logicalDisks && !wished
        ? { kind: "set-raid", logicalDisks }
        : { kind: "transition", transition: { target: "clean", clean_steps: steps }, purposes, warnings },
  };
}

function inspecting({ node, goal, journal }: Situation): Move {
  // A first inspection is its own evidence.
  const first = goal.inspect === "once" && !node.inspection_finished_at;
  const work = first ? {} : { inspectAfter: node.inspection_finished_at };
  return { journal: withWork(journal, work), action: verb("inspect") };
}

/** Manage, perhaps inspect, and adopt. BIOS and firmware wait until the node is active, and are then serviced. */
function adopting(situation: Situation): Move {
  const { node, goal, journal, attempts, inspect } = situation;
  if (goal.raid) return { action: refuse("is being adopted, and RAID would erase it", "Leave RAID out.", "raid") };
  const inBand = inspect && inspectsInBand(goal.settings?.inspect_interface ?? node.inspect_interface);
  if (inBand && !goal.allowReboot) {
    const advice = "Allow a reboot, choose an out-of-band inspect interface such as redfish, or do not inspect.";
    return { action: refuse(`would be rebooted by ${node.inspect_interface} inspection`, advice, "inspect") };
  }
  if (!isIn(node, "manageable")) return { journal: withWork(journal, {}), action: verb("manage") };
  if (inspect) {
    const seen = node.power_state === "power on" || node.power_state === "power off" ? node.power_state : undefined;
    const power = journal.work?.power ?? (inBand ? seen : undefined);
    return inspecting({ ...situation, journal: withWork(journal, { power }) });
  }
  return { action: powering(node, journal.work?.power, attempts) ?? verb("adopt") };
}

function powering(node: Node, target: NodeGoal["power"], attempts: Attempts): Action | undefined {
  if (!target || node.power_state === target) return undefined;
  const tried = attempts.findLast(({ kind }) => kind === "power" || kind === "transition");
  if (tried?.kind !== "power") return { kind: "power", target };
  return failed(`did not reach "${target}"`, "Check the BMC, then try again.", "power");
}

function finishing({ node, goal, journal, attempts }: Situation): Move {
  // Allocations pass over a node whose power state is unknown.
  const unknownPower = goal.state === "available" && isIn(node, "available") && !node.power_state;
  const action =
    powering(node, goal.power ?? (unknownPower ? "power off" : undefined), attempts) ?? maintaining(node, goal);
  if (action) return { action };

  const { work, ...rest } = journal;
  const automatedClean = toRecord(goal.settings).fields.automated_clean ?? work?.automatedClean ?? null;
  return {
    journal: { ...rest, phase: "ready", provideOnDeploy: (goal.provideOnDeploy ?? rest.provideOnDeploy) || undefined },
    ops: work?.automatedClean === undefined ? [] : [{ op: "add", path: "/automated_clean", value: automatedClean }],
    action: { kind: "done" },
  };
}

/** Last of all, since Ironic refuses most work on a node in maintenance. */
function maintaining(node: Node, { settings, previous }: NodeGoal): Action | undefined {
  if (!settings?.maintenance) return undefined;
  const reason = settings.maintenance_reason || null;
  const ownsReason = reason !== null || Boolean(previous?.maintenance_reason);
  const same = node.maintenance && (!ownsReason || matches(reason, node.maintenance_reason));
  return same ? undefined : { kind: "set-maintenance", reason };
}
