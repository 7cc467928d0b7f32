import { type Failure, groupOf, isDeployed, isIn, MEMBER_KEY, nodeLabel, refused, type TurnWork } from "../../model";
import type { TurnRequest } from "../action";
import { type Condition, type Peer, ticketOf } from "./peers";

// Who may go down next. Each run announces itself before it reads the group, so of two that ask together at least one
// sees the other.

export interface Standing {
  peer: Peer;
  condition: Condition;
  /** What its probe answered, if that was not a pass. */
  answer?: string | undefined;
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

/** `own` is the condition that the node was in before it asked. `excused` are failures that only count as down. */
export function judgeTurn(
  own: Standing,
  others: Standing[],
  limit: number,
  excused: readonly Standing[] = [],
): TurnVerdict {
  const those = (...conditions: Condition[]) => others.filter(({ condition }) => conditions.includes(condition));
  const busy = those("asking", "working");

  // Members that have failed must not block each other's repair.
  if (own.condition !== "failed") {
    const mending = busy.filter(({ peer }) => isMending(peer));
    if (own.condition === "up" && mending.length > 0) return { kind: "wait", blockers: mending };
    const failures = those("failed").filter((failure) => !excused.includes(failure));
    if (failures.length > 0) return { kind: "stuck", blockers: failures };
  }

  // Mending a member that is down costs nothing more. It still waits for those at work, because a probe that this
  // machine cannot reach makes every member look down.
  const down = own.condition === "up" ? those("down", "failed") : [];
  if (busy.length + down.length < limit) return { kind: "go" };
  if (down.length >= limit) return { kind: "stuck", blockers: down };

  const givesWay = ({ peer, condition }: Standing) => condition === "asking" && peer.uuid > own.peer.uuid;
  const staying = busy.filter((standing) => !givesWay(standing));
  return { kind: staying.length + down.length < limit ? "insist" : "wait", blockers: busy };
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
  return condition === "down"
    ? `${node} is down`
    : `the ${ticketOf(peer)?.work ?? "change"} of ${node} did not succeed`;
}

function describe({ peer, answer }: Standing): string {
  const power = peer.power_state === "power off" ? ", and powered off" : "";
  return `Node ${nodeLabel(peer)} is in "${peer.provision_state}"${power}.${answer ? ` Its probe fails: ${answer}` : ""}`;
}

function nextStep({ peer, condition }: Standing, seconds: number | undefined): string {
  if (seconds !== undefined) return "Try again, or raise the timeout.";
  const mend =
    condition === "down" ? "Bring it up, or install it again." : "Fix it and repeat its change, or revert that change.";
  const retry = `${mend} Then try again. If this same run mends it, only try again.`;
  if (isDeployed(peer) || groupOf(peer) === undefined) return retry;
  return `${retry}\nIf it has left the group for good, run "baremetal node unset ${peer.uuid} --extra ${MEMBER_KEY}".`;
}
