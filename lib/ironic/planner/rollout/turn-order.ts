import {
  DRAIN,
  type Failure,
  fingerprint,
  groupOf,
  hasPowerFailure,
  isDeployed,
  isIn,
  MEMBER,
  nodeCommand,
  nodeLabel,
  refused,
  type TurnWork,
} from "../../model";
import type { TurnRequest } from "../action";
import { type Condition, isDownInIronic, type Peer, ticketOf } from "./peers";

// Who may go down next. Each run announces itself before it reads the group, so of two that ask together at least one
// sees the other.

export interface Standing {
  peer: Peer;
  condition: Condition;
  /** What its probe answered, if that was not a pass. */
  answer?: string | undefined;
  /** This process has seen its turn under way. */
  seenAtWork?: boolean;
}

export type TurnVerdict =
  | { kind: "go" }
  /** Only members that come later in the order are asking, and they will give way. */
  | { kind: "insist"; blockers: Standing[] }
  /** The blockers will be out of the way by themselves. */
  | { kind: "wait"; blockers: Standing[] }
  /** The blockers stay until somebody mends them. */
  | { kind: "stuck"; blockers: Standing[] };

/** Whether the work can take nothing from the group: it only brings the member up, or Ironic knows that to be down. */
export function needsNoWait(node: Peer, { work, harmless }: TurnRequest): boolean {
  return harmless === true || (groupOf(node) !== undefined && work !== "inspection" && !isIn(node, "active"));
}

/** The strictest of the members' limits. */
export function limitOf(members: readonly Peer[]): number {
  return Math.min(...members.map((member) => MEMBER.read(member)?.rollout?.max_unavailable ?? 1));
}

/** `own` has the condition that the node was in before it asked. */
export function judgeTurn(own: Standing, others: Standing[], request: TurnRequest): TurnVerdict {
  const limit = limitOf([own, ...others].map(({ peer }) => peer));
  const those = (...conditions: Condition[]) => others.filter(({ condition }) => conditions.includes(condition));
  const busy = those("asking", "working");

  // Members that have failed must not block each other's repair.
  if (own.condition !== "failed") {
    const mending = busy.filter(({ peer }) => isMending(peer));
    if (own.condition === "up" && mending.length > 0) return { kind: "wait", blockers: mending };
    const failures = those("failed").filter((failure) => speaksAgainst(failure, request));
    if (failures.length > 0) return { kind: "stuck", blockers: failures };
  }

  // Mending a member costs nothing more only on Ironic's word: a probe that fails may just be out of reach from here.
  const isLost = groupOf(own.peer) === undefined ? own.condition === "failed" : isDownInIronic(own.peer);
  const neverCameBack = own.condition === "failed" && own.answer !== undefined;
  const down = isLost ? [] : neverCameBack ? those("down") : those("down", "failed");
  if (busy.length + down.length < limit) return { kind: "go" };
  if (down.length >= limit) return { kind: "stuck", blockers: down };

  const givesWay = ({ peer, condition }: Standing) => condition === "asking" && peer.uuid > own.peer.uuid;
  const staying = busy.filter((standing) => !givesWay(standing));
  return { kind: staying.length + down.length < limit ? "insist" : "wait", blockers: busy };
}

/** Whether these members may all go down at once. Those that Ironic knows to be down take nothing more from the group. */
export function canSpare(members: readonly Standing[], going: ReadonlySet<string>, limit: number): boolean {
  const uuidsOf = (some: readonly Standing[]) => some.map(({ peer }) => peer.uuid);
  const lost = uuidsOf(members.filter(({ peer }) => isDownInIronic(peer)));
  const unavailable = uuidsOf(members.filter(({ condition }) => condition !== "up"));
  return [...going].every((uuid) => lost.includes(uuid)) || new Set([...going, ...unavailable]).size <= limit;
}

/** An earlier run's failure only counts as down, so that its repair need not come first, unless its image would spread. */
function speaksAgainst({ peer, seenAtWork }: Standing, { image, keepsImage }: TurnRequest): boolean {
  const failedOn = ticketOf(peer)?.image;
  return seenAtWork === true || !failedOn || !image || (failedOn === fingerprint(image) && !keepsImage);
}

function isMending(peer: Peer): boolean {
  const ticket = ticketOf(peer);
  return ticket?.mending === true || ticket?.phase === "failed";
}

const NOT_DONE: Record<TurnWork, string> = {
  installation: "was not installed again",
  servicing: "was not serviced",
  inspection: "was not inspected",
  "power change": "kept its power",
  rescue: "was not rescued",
};

/** Why a node gets no turn. `seconds` is how long it has waited for blockers that are still at work. */
export function refusalOfTurn(work: TurnWork, blockers: Standing[], limit: number, seconds?: number): Failure {
  const [first] = blockers as [Standing];
  const group = groupOf(first.peer);
  const rule =
    group === undefined
      ? "Machines without a rollout group go one at a time."
      : `The group "${group}" may have ${limit} unavailable.`;
  const advice = [`It was not touched. ${rule}`, ...blockers.map(describe), nextStep(first, seconds)];
  return refused(`${NOT_DONE[work]}, because ${causeOf(first, seconds)}`, advice.join("\n"), "rollout");
}

function causeOf({ peer, condition }: Standing, seconds: number | undefined): string {
  const node = `node ${nodeLabel(peer)}`;
  if (seconds !== undefined) return `${node} was still unavailable after ${seconds} s`;
  if (condition === "working" || condition === "asking") return `${node} has its turn`;
  return condition === "down"
    ? `${node} is down`
    : `the ${ticketOf(peer)?.work ?? "change"} of ${node} did not succeed`;
}

function describe({ peer, answer }: Standing): string {
  const facts = [
    `is in "${peer.provision_state}"`,
    peer.power_state === "power off" && "powered off",
    hasPowerFailure(peer) && "out of Ironic's reach",
    DRAIN.read(peer) && "drained",
  ];
  return `Node ${nodeLabel(peer)} ${facts.filter(Boolean).join(", and ")}.${answer ? ` Its probe fails: ${answer}` : ""}`;
}

const SILENT_ADVICE =
  "If that probe only fails from here, apply from where it passes. If several members hang, raise max_unavailable on all.";

function nextStep({ peer, condition, answer }: Standing, seconds: number | undefined): string {
  if (seconds !== undefined) return "Try again, or raise the timeout.";
  if (condition === "working" || condition === "asking")
    return "A replacement cannot wait. Try again when that is over.";
  const mend =
    condition === "down" ? "Bring it up, or install it again." : "Fix it and repeat its change, or revert that change.";
  const retry = `${mend} Then try again. If this same run mends it, only try again.`;
  if (answer && condition === "down") return `${retry}\n${SILENT_ADVICE}`;
  if (isDeployed(peer) || groupOf(peer) === undefined) return retry;
  return `${retry}\nIf it has left the group for good, run ${nodeCommand("release", peer)}.`;
}
