import { isDeepStrictEqual } from "node:util";
import type { BiosRequest } from "../../../bios";
import {
  bmcSettings,
  fingerprint,
  nodeWith,
  portWith,
  toRecord,
  type Failure,
  type Node,
  type NodeSettings,
  type Obstacle,
} from "../../model";
import { isWrite, type Attempt, type Observation, type Write } from "../action";
import type { Goal, NodeGoal } from "../goal";
import { next } from "../next";
import { effectsOf, harmless, isDisruptive, uncertain, UNPLANNED, type Effect } from "./effects";
import { afterUndeploying, finishWork, simulate, withServerDefaults, type ServerDefaults } from "./simulate";

/** What a goal will do to a node, unless the node changes first or something fails. */
export interface Preview {
  /** In order. With a refusal that has an obstacle, they are what will happen if that is gone in time. */
  effects: Effect[];
  refusal: Failure | undefined;
}

/**
 * Runs the planner to its end over the simulation. An interface that is null is taken to be the server's default, and
 * BIOS settings that are not given to differ from the goal's.
 */
export function preview(observation: Observation, goal: Goal): Preview {
  const blind = goal.kind === "node" && goal.bios !== undefined && observation.bios === undefined;
  const start = withAllParts(observation);
  const aim = blind ? { ...goal, bios: SOME_BIOS_CHANGE } : goal;

  const mildest = pastObstacles(start, aim, MILDEST);
  if (!dependsOnDefaults(goal)) return mildest;
  const worst = pastObstacles(start, aim, worstFor(goal));
  // A server that leads to a refusal leads to no effect, so the other one is then the worse.
  if (worst.refusal && !worst.refusal.obstacle) return mildest;

  const happensAnyway = (effect: Effect) => mildest.effects.some((other) => isDeepStrictEqual(other, effect));
  return { ...worst, effects: worst.effects.map((effect) => (happensAnyway(effect) ? effect : uncertain(effect))) };
}

/**
 * The refusal that a run would meet later for going beyond its plan. The planner would stop there by itself, and
 * looking ahead spares the node the steps before.
 */
export function unplannedAhead(observation: Observation, goal: Goal): Failure | undefined {
  if (typeof goal.effects !== "object") return undefined;
  const { refusal } = preview(...knowable(observation, goal));
  return refusal?.field === UNPLANNED ? refusal : undefined;
}

/** The writes that a run will surely make, and those of them that come after it has erased or rebooted the machine. */
export function writesAhead(observation: Observation, goal: Goal): Writes {
  const [known, aim] = knowable(observation, goal);
  return walk(withAllParts(known), aim, MILDEST).writes;
}

type Writes = Record<"all" | "late", Write[]>;

/** A preview reads nothing, so a part that it is not given counts as empty. */
function withAllParts(observation: Observation): Observation {
  const { node, ports = [], bios = [], firmware = {}, inventory = null, vifs = [], hardware = null } = observation;
  return { node, ports, bios, firmware, inventory, vifs, hardware };
}

/** Assumes that whatever has not been read yet needs no work. */
function knowable(observation: Observation, goal: Goal): [Observation, Goal] {
  // BIOS settings that cannot be read yet may need no step.
  const aim = goal.kind === "node" && !observation.bios ? { ...goal, bios: undefined } : goal;
  // So may firmware that names its version.
  const isUnread = aim.kind === "node" && !observation.firmware && aim.firmware?.some(({ version }) => version);
  // Ports that have not been read may spare the node an inspection.
  const ports = observation.ports ?? [portWith({ uuid: "", node_uuid: observation.node.uuid, address: "" })];
  return [{ ...observation, ports }, isUnread ? { ...aim, firmware: undefined } : aim];
}

/** A fleet has many machines of a few shapes, and a preview takes milliseconds. */
const enrolments = new Map<string, Preview>();
const MOST_SHAPES = 1000;

/** The preview for a node that has yet to be created. */
export function previewEnrolment(goal: NodeGoal): Preview {
  const shape = shapeOf(goal);
  const known = enrolments.get(shape);
  if (known) return known;
  const { effects, refusal } = preview({ node: nodeWith(plainPartOf(goal.settings)) }, goal);
  const result = { effects: [harmless("enrol"), ...effects], refusal };
  if (enrolments.size < MOST_SHAPES) enrolments.set(shape, result);
  return result;
}

/** The goal, less what only tells one machine from another. */
function shapeOf({ settings = {}, ...goal }: NodeGoal): string {
  const { name, serial, description, bmc, driver_info, ports, extra, ...shared } = settings;
  return fingerprint([goal, shared, Boolean(ports?.length), bmc ? bmcSettings(bmc).interfaces : null]);
}

/** The plain fields of a node that has these settings. */
export function plainPartOf(settings: NodeSettings | undefined): Partial<Node> {
  return toRecord(settings).fields as Partial<Node>;
}

const SOME_BIOS_CHANGE: BiosRequest = { settings: { unknown: "unknown" } };

const MILDEST: ServerDefaults = { inspect_interface: "redfish" };

function dependsOnDefaults(goal: Goal): goal is NodeGoal {
  return goal.kind === "node" && (goal.inspect !== undefined || goal.raid?.kind === "clear");
}

/** The agent boots the machine to inspect it, and erases the disks' metadata when it clears RAID. */
function worstFor({ raid }: NodeGoal): ServerDefaults {
  return { inspect_interface: "agent", raid_interface: raid?.kind === "clear" ? "agent" : undefined };
}

const WITHOUT: Record<Obstacle, (node: Node) => Node> = {
  deployed: afterUndeploying,
  maintenance: (node) => ({ ...node, maintenance: false, maintenance_reason: null }),
  protected: (node) => ({ ...node, protected: false }),
  image: (node) => node,
};

/** Another change in the same apply may remove an obstacle, so the effects behind it are planned too. */
function pastObstacles(start: Observation, goal: Goal, defaults: ServerDefaults, removed: Obstacle[] = []): Preview {
  const { writes, ...outcome } = walk(start, goal, defaults);
  const obstacle = outcome.refusal?.obstacle;
  if (!obstacle || removed.includes(obstacle)) return outcome;

  const node = WITHOUT[obstacle](start.node);
  const behind = pastObstacles({ ...start, node }, goal, defaults, [...removed, obstacle]);
  return behind.refusal && !behind.refusal.obstacle ? behind : { effects: behind.effects, refusal: outcome.refusal };
}

/** A run needs a few dozen actions, and one more for each port. */
const MOST_ACTIONS = 5000;

function walk(start: Observation, goal: Goal, defaults: ServerDefaults): Preview & { writes: Writes } {
  const attempts: Attempt[] = [];
  const effects: Effect[] = [];
  const writes: Writes = { all: [], late: [] };
  let observation: Observation | null = { ...start, node: withServerDefaults(start.node, defaults) };

  for (let count = 0; observation; count++) {
    const action = next(observation, goal, attempts);
    if (action.kind === "done") break;
    if (action.kind === "fail") return { effects, refusal: action, writes };
    if (action.kind === "read" || count > MOST_ACTIONS) throw new Error(`The planner is stuck at "${action.kind}".`);
    if (action.kind === "wait") {
      observation = { ...observation, node: finishWork(observation.node) };
      continue;
    }
    attempts.push(action);
    if (!isWrite(action)) continue;
    writes.all.push(action);
    if (effects.some(isDisruptive)) writes.late.push(action);
    effects.push(...effectsOf(observation.node, action));
    observation = simulate(observation, action, defaults);
  }
  return { effects, refusal: undefined, writes };
}
