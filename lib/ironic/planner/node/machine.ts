import { hasMask, type JsonObject } from "../../../json";
import { show } from "../../../problem";
import {
  describeMachine,
  hasSerial,
  hostCards,
  isDell,
  isSameHardware,
  serialsOf,
  type Hardware,
} from "../../../redfish";
import {
  ACCESS_KEY,
  bmcAfter,
  bmcIdentities,
  HARDWARE,
  hardwareRecord,
  identitiesOfSettings,
  isDeployed,
  isIn,
  isRedacted,
  isSameMachine,
  LOGIN_KEY,
  macOf,
  mapOps,
  recordedHardware,
  refused,
  type Failure,
  type Journal,
  type NodeSettings,
  type PatchOp,
} from "../../model";
import type { BmcTrial, Reading } from "../action";
import { attempted, patchedPaths } from "../attempts";
import { recordsOf, type NodeGoal, type Situation } from "../goal";
import { consents, IN_USE } from "./in-use";

// Which machine a node is. Ironic's record says only what somebody once told it, so the BMC is asked.

type NodeSituation = Situation<NodeGoal>;

/** The node's BMC fields once the goal holds. */
export function wantedBmc({ node, goal }: Pick<NodeSituation, "node" | "goal">) {
  const { wanted, previous } = recordsOf(goal);
  return bmcAfter(node, wanted, previous);
}

export function hasBmc(situation: NodeSituation): boolean {
  return bmcIdentities(wantedBmc(situation)).length > 0 || isRedacted(situation.node.driver_info);
}

/** The settings of the BMC that the goal has yet to write: `driver`, and keys of `driver_info`. */
export function changedAccess({ node, goal, attempts }: NodeSituation): string[] {
  const { wanted, previous } = recordsOf(goal);
  const access = (info: JsonObject) => Object.fromEntries(Object.entries(info).filter(([key]) => ACCESS_KEY.test(key)));
  const change = { wanted: access(wanted.driver_info), previous: access(previous.driver_info) };
  const ops = mapOps("driver_info", { ...change, actual: node.driver_info, written: patchedPaths(attempts) });
  const keys = ops.map(({ path }) => path.replace("/driver_info/", ""));
  return (wanted.fields.driver ?? node.driver) === node.driver ? keys : ["driver", ...keys];
}

/** Whether the goal gives the node the address of another BMC. */
export function isMoving(situation: NodeSituation): boolean {
  const { node, goal } = situation;
  if (changedAccess(situation).length === 0) return false;
  const before = isRedacted(node.driver_info) ? identitiesOfSettings(goal.previous) : bmcIdentities(node);
  const after = bmcIdentities(wantedBmc(situation));
  return before.length > 0 && after.length > 0 && !isSameMachine(before, after);
}

const serialOf = (settings: NodeSettings | undefined) => settings?.serial?.trim() || undefined;
const macsOf = (settings: NodeSettings | undefined) => settings?.ports?.map(macOf) ?? [];

function hasNewSerial({ settings, previous }: NodeGoal): boolean {
  const serial = serialOf(settings);
  return serial !== undefined && serial.toLowerCase() !== serialOf(previous)?.toLowerCase();
}

const isNew = ({ node, goal }: NodeSituation, { phase }: Journal) =>
  phase === "creating" || (isIn(node, "enroll") && goal.state !== undefined);

/** Whether the goal says something new about which machine this is. */
export function namesMachine(situation: NodeSituation, journal: Journal): boolean {
  return isNew(situation, journal) || hasNewSerial(situation.goal) || isMoving(situation);
}

/** Whether the serial number is the machine's. Undefined where none is given, or nothing tells. */
function serialFits({ goal }: NodeSituation, { hardware, isLive }: Reading): boolean | undefined {
  const serial = serialOf(goal.settings);
  if (!serial || serialsOf(hardware).length === 0) return undefined;
  if (hasSerial(hardware, serial)) return true;
  // An inventory has only one of a Dell's two numbers.
  return !isLive && isDell(hardware) && !hardware.service_tag ? undefined : false;
}

/** Whether one of the node's ports is a card of the machine's. Undefined where there are none to compare. */
function cardsFit({ goal }: NodeSituation, { hardware }: Reading): boolean | undefined {
  const [ports, cards] = [macsOf(goal.settings), hostCards(hardware)];
  return ports.length > 0 && cards.length > 0 ? ports.some((mac) => cards.includes(mac)) : undefined;
}

/** What the goal says of the machine, and nothing could confirm. */
export function uncheckedIdentity(situation: NodeSituation, journal: Journal, reading: Reading): string | undefined {
  if (!namesMachine(situation, journal) || serialFits(situation, reading)) return undefined;
  if (serialOf(situation.goal.settings)) return "its serial number";
  const hasPorts = macsOf(situation.goal.settings).length > 0;
  return hasPorts && cardsFit(situation, reading) === undefined
    ? "that its ports are cards of this machine"
    : undefined;
}

/** The refusal, if the machine behind the BMC is not the one that the goal means. */
export function refusalOfMachine(situation: NodeSituation, journal: Journal, reading: Reading): Failure | undefined {
  const { node, goal } = situation;
  const { hardware, isLive } = reading;
  if (reading.refusal) return reading.refusal;
  const bySerial = serialFits(situation, reading);
  if (bySerial === false) {
    const found = `The BMC belongs to the ${describeMachine(hardware)}, and not to ${show(serialOf(goal.settings))}.`;
    return refused(
      "has the BMC of another machine",
      `${found} ${UNTOUCHED}\nCorrect the address, or the serial.`,
      "serial",
    );
  }

  const known = recordedHardware(node) ?? reading.earlier;
  const isSame = isLive ? isSameHardware(known, hardware) : undefined;
  if (isSame) return undefined;
  const isOther = isSame === false;
  const moves = isMoving(situation);
  if (!moves && isOther && !bySerial) return swapped(known, hardware);
  if (isDeployed(node) && !moves) return undefined;

  const ofMove = moves ? refusalOfMove(situation, hardware, isOther) : undefined;
  const goesByCards = !bySerial && (isLive || isNew(situation, journal));
  const ofCards = goesByCards && cardsFit(situation, reading) === false ? otherCards(goal, hardware) : undefined;
  // A card of another machine says more than its power does.
  return isDeployed(node) ? (ofMove ?? ofCards) : (ofCards ?? ofMove);
}

/** For a new address that is not known to lead to the same machine. `isOther`: it is known not to. */
function refusalOfMove(situation: NodeSituation, found: Hardware, isOther: boolean): Failure | undefined {
  const { node, goal } = situation;
  if (isDeployed(node)) return refusalToLeaveSystem(situation, isOther ? found : undefined);
  // Ironic would keep the new machine's power as the node has it.
  return found.power === "on" && !isIn(node, "enroll") && !consents(goal) ? IN_USE : undefined;
}

const UNTOUCHED = "It was not touched.";

function serialAdvice(hardware: Hardware, otherwise: string): string {
  const [serial] = serialsOf(hardware);
  return serial ? `set serial = ${show(serial)}` : otherwise;
}

function swapped(known: Hardware, found: Hardware): Failure {
  const cause = `Its address led to the ${describeMachine(known)}, and now leads to the ${describeMachine(found)}.`;
  const advice = `Correct the address. If the machine was replaced, ${serialAdvice(found, "replace the node")}.`;
  return refused("has the BMC of another machine", `${cause} ${UNTOUCHED}\n${advice}`, "bmc");
}

function otherCards(goal: NodeGoal, hardware: Hardware): Failure {
  const cause = `The BMC belongs to the ${describeMachine(hardware)}, whose cards are ${hostCards(hardware).join(", ")}.`;
  const lack = `None of them is a port of this node: ${macsOf(goal.settings).join(", ")}.`;
  const way = serialAdvice(hardware, "add a port for one of those");
  const advice = `Correct the address or the port. If this is the right machine, and its BMC lists only some cards, ${way}.`;
  return refused("has the BMC of another machine", `${cause} ${lack} ${UNTOUCHED}\n${advice}`, "bmc");
}

/** A running system does not follow its node to another machine. `other` is that machine, if the BMC has shown it to be one. */
function refusalToLeaveSystem({ node, goal }: NodeSituation, other: Hardware | undefined): Failure | undefined {
  const isRenamed = (goal.settings?.name || node.name) !== node.name;
  const [before, after] = [macsOf(goal.previous), macsOf(goal.settings)];
  const hasAllNewCards = before.length > 0 && after.length > 0 && !after.some((mac) => before.includes(mac));
  if (!isRenamed && (hasNewSerial(goal) || !(other ?? hasAllNewCards))) return undefined;

  const cause = other
    ? `The new address leads to the ${describeMachine(other)}.`
    : `It gets a new BMC and ${isRenamed ? "a new name" : "all new MAC addresses"} at once.`;
  const way = other ? serialAdvice(other, "give the node a new serial") : "set serial to that machine's serial number";
  const advice = [
    "If a list of machines has shifted, key them with for_each in place of count, and add moved blocks.",
    `If the system has really moved to that machine, ${way}${isRenamed ? ", and rename the node in a change of its own" : ""}.`,
  ];
  const reason = "runs a system, and would become another machine";
  return refused(reason, [`${cause} Nothing was changed.`, ...advice].join("\n"), "bmc");
}

/** New settings for a BMC that Ironic has verified are tried by Ironic first, unless our own login has proved them. */
export function trialOfBmc(situation: NodeSituation, { isLive }: Reading): BmcTrial | undefined {
  const { node, goal, attempts } = situation;
  const untried = changedAccess(situation).filter((key) => !(isLive && LOGIN_KEY.test(key)));
  if (untried.length === 0 || isIn(node, "enroll") || attempted(attempts, "try-bmc")) return undefined;
  const { fields } = recordsOf(goal).wanted;
  const bmc = wantedBmc(situation);
  const keeps = bmc.driver === node.driver;
  const management_interface = fields.management_interface ?? (keeps ? node.management_interface : null) ?? null;
  const isHidden = ([key, value]: [string, JsonObject[string]]) => !ACCESS_KEY.test(key) && hasMask(value);
  const driver_info = Object.fromEntries(Object.entries(bmc.driver_info).filter((pair) => !isHidden(pair)));
  return {
    kind: "try-bmc",
    node: { ...bmc, power_interface: bmc.power_interface ?? null, driver_info, management_interface },
  };
}

/** Keeps the record of the hardware current. It goes in the patch that changes the BMC, so that the two never disagree. */
export function hardwareOps(situation: NodeSituation): PatchOp[] {
  const { node, goal, hardware: reading } = situation;
  if (reading?.isLive) return HARDWARE.ops(node, hardwareRecord(reading.hardware, node));
  const isOutdated = reading && isMoving(situation) && (!isDeployed(node) || hasNewSerial(goal));
  return isOutdated ? HARDWARE.ops(node, undefined) : [];
}
