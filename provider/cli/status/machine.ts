import { redact } from "../../../lib/ironic/api";
import {
  currentStep,
  DRAIN,
  factsOf,
  groupOf,
  hasPowerFailure,
  healthOf,
  holdsSystem,
  imageUrlIn,
  inBriefMaintenance,
  IronicError,
  isAbandoned,
  isIn,
  isOverwritten,
  lastErrorOf,
  type Node,
  nodeCommand,
  recordedHardware,
  TICKET,
  withoutRecords,
} from "../../../lib/ironic/model";
import { type Condition, conditionOf, isInRescue, objectionTo } from "../../../lib/ironic/planner";
import { folded } from "../../../lib/inventory/hosts";
import { type Ailment, ailmentOf, asText } from "../../common";

// What one node's record says of its machine. Pure.

/** A machine as `--json` prints it. Null is not known, or does not apply. */
export interface Machine {
  name: string;
  uuid: string;
  state: string;
  step: string | null;
  /** Whether Ironic is at work on it. */
  busy: boolean;
  /** When its step began, or else its state. */
  since: string | null;
  maintenance: boolean;
  power: string | null;
  health: string | null;
  /** Its URL, without the parts that may be credentials. */
  image: string | null;
  /** That image is written, and its turn is over. */
  installed: boolean;
  probe: "up" | "down" | null;
  group: string | null;
  turn: "waiting" | "taken" | "failed" | null;
  resource_class: string | null;
  /** An allocation could take it now. */
  free: boolean;
  model: string | null;
  firmware: Record<string, string>;
  rack: string | null;
  unit: number | null;
  /** What is wrong, to follow "Node x", and the next step. */
  attention: { summary: string; advice: string } | null;
}

/** What was found out beside the record. */
export interface Sighting {
  since: string | null;
  /** Why its probe fails. Null if it passes, and absent if it was not tried. */
  problem?: string | null | undefined;
  /** Seconds since anything was written to the node. A run that has died leaves its ticket, which this tells. */
  age: number;
}

const TURNS: Partial<Record<Condition, Machine["turn"]>> = { asking: "waiting", working: "taken", failed: "failed" };

/** As the other members of its group would see it. */
function turnOf(node: Node, { problem, age }: Sighting): Machine["turn"] {
  if (!TICKET.read(node)) return null;
  const answers = problem === undefined ? undefined : problem === null;
  return TURNS[conditionOf(node, { answers, ticketAge: age, stateAge: age })] ?? null;
}

/** A later release's record on one node must not hide the fleet. */
export function machineOf(node: Node, sighting: Sighting): Machine {
  try {
    return readMachine(node, sighting);
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    const plain = readMachine(
      { ...node, extra: withoutRecords(node.extra), instance_info: withoutRecords(node.instance_info) },
      sighting,
    );
    return { ...plain, free: false, attention: { summary: "has a record that cannot be read", advice: error.message } };
  }
}

function readMachine(node: Node, sighting: Sighting): Machine {
  const { since, problem } = sighting;
  const { resource_class } = node;
  const [turn, hardware] = [turnOf(node, sighting), recordedHardware(node)];
  const ailment = troubleOf(node, turn, problem);
  return {
    name: node.name ?? node.uuid,
    uuid: node.uuid,
    state: node.provision_state,
    step: currentStep(node) ?? null,
    busy: isBusy(node),
    since,
    maintenance: node.maintenance && !inBriefMaintenance(node),
    power: node.power_state?.replace(/^power /, "") ?? null,
    health: healthOf(node),
    image: imageOf(node),
    installed: isIn(node, "active") && !isOverwritten(node) && turn !== "failed",
    probe: problem === undefined ? null : problem === null ? "up" : "down",
    group: groupOf(node) ?? null,
    turn,
    resource_class,
    free: isIn(node, "available") && !objectionTo(node, { resource_class }),
    model: [hardware?.manufacturer, hardware?.model].filter(Boolean).join(" ") || null,
    firmware: hardware?.firmware ?? {},
    ...placeOf(node),
    attention: ailment ? { summary: ailment.summary, advice: redact(ailment.lines.filter(Boolean).join("\n")) } : null,
  };
}

export const isBusy = (node: Node) => factsOf(node)?.motion === "busy" || Boolean(node.target_power_state);

function imageOf(node: Node): string | null {
  const url = holdsSystem(node) ? imageUrlIn(node.instance_info) : undefined;
  return typeof url === "string" ? url.replace(/[?#].*/s, "").replace(/(?<=:\/\/)[^/]*@/, "") : null;
}

/** The keys are those that `generate` makes of a sheet's headings. Two rooms may each have a rack A1. */
function placeOf({ extra }: Node): Pick<Machine, "rack" | "unit"> {
  const label = (keys: RegExp) => asText(Object.entries(extra).find(([key]) => keys.test(folded(key)))?.[1]);
  const rack = label(/^(rack(name|id|no|number)?|cabinet)$/);
  const around = [label(/^(site|dc|datacent(er|re))$/), label(/^(room|hall)$/), label(/^row$/)];
  const unit = /^\s*r?u?\s*(\d{1,2})(?!\d)/i.exec(label(/^(r?u|unit|u?position|rack(unit|u|position))$/) ?? "")?.[1];
  return { rack: rack ? [...around, rack].filter(Boolean).join(" / ") : null, unit: unit ? Number(unit) : null };
}

const APPLY_AGAIN = "Fix the cause, and apply again.";

function troubleOf(node: Node, turn: Machine["turn"], problem: Sighting["problem"]): Ailment | undefined {
  if (isAbandoned(node)) {
    const advice = `Once it is repaired, ${nodeCommand("release", node)} erases it and returns it to the pool.`;
    return { summary: "was left by a failover", lines: [advice] };
  }
  if (isBusy(node)) return undefined;
  // In its turn a system may be off or silent.
  const isInTurn = turn === "taken";
  return (
    failureOf(node) ??
    ailmentOf(node, { off: isInTurn }) ??
    (isInTurn ? undefined : troubleOfSystem(node, turn, problem))
  );
}

/** A dead BMC, a rescue and a servicing have better advice of their own. */
function failureOf(node: Node): Ailment | undefined {
  if (hasPowerFailure(node) || isInRescue(node) || isIn(node, "service failed")) return undefined;
  const error = lastErrorOf(node, []) ?? null;
  if (isIn(node, "enroll") && error) return { summary: "failed verification of its BMC", lines: [error, APPLY_AGAIN] };
  const motion = factsOf(node)?.motion;
  if (motion === "stable") return undefined;
  return {
    summary: `is in ${node.provision_state}`,
    lines: [error, motion === "failed" ? APPLY_AGAIN : "It waits for a person."],
  };
}

function troubleOfSystem(node: Node, turn: Machine["turn"], problem: Sighting["problem"]): Ailment | undefined {
  if (turn === "failed")
    return { summary: `has not come back from its ${TICKET.read(node)?.work}`, lines: [problem ?? null, APPLY_AGAIN] };
  if (!isIn(node, "active")) return undefined;
  if (DRAIN.read(node)) return { summary: "is still drained", lines: ["The next apply resumes it."] };
  if (!problem || isOverwritten(node)) return undefined;
  return {
    summary: "does not pass its probe",
    lines: [problem, `If its system hangs, try ${nodeCommand("reboot", node)}.`],
  };
}
