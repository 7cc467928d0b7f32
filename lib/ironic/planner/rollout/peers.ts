import {
  DRAIN,
  factsOf,
  groupOf,
  hasPowerFailure,
  isDeployed,
  isIn,
  isTakenByAnother,
  isUnderWay,
  MEMBER,
  type Node,
  TICKET,
  type Ticket,
} from "../../model";

// What one node means to another that wants a turn.

/** All that a list must tell of each node. */
export const PEER_FIELDS = {
  uuid: true,
  name: true,
  provision_state: true,
  power_state: true,
  target_power_state: true,
  fault: true,
  instance_uuid: true,
  extra: true,
} as const;
export type Peer = Pick<Node, keyof typeof PEER_FIELDS>;

/**
 * `asking`: it wants a turn. `working`: a run or Ironic is changing it, or its system may still be starting.
 * `failed`: its turn went wrong, or was cut short. `down`: it does not serve, and no turn explains that.
 */
export type Condition = "up" | "asking" | "working" | "failed" | "down";

const hasUnfinishedWork = (peer: Peer) => isUnderWay(peer, "enrolment", "change");
const isBusy = (peer: Peer) => factsOf(peer)?.motion === "busy" || Boolean(peer.target_power_state);

/** The first release left no ticket. Its servicing shows in the node's state, beside an unfinished journal. */
export function ticketOf(peer: Peer): Ticket | undefined {
  const written = TICKET.read(peer);
  if (written || !isIn(peer, "servicing", "service wait", "service hold", "service failed")) return written;
  if (!hasUnfinishedWork(peer)) return undefined;
  return { phase: "taken", id: peer.uuid, work: "servicing", lease_seconds: 0 };
}

/** Whether the node takes turns with this group. Those of no group take turns with each other, while they have a ticket. */
export function isPeer(peer: Peer, group: string | undefined): boolean {
  if (groupOf(peer) !== group || isTakenByAnother(peer)) return false;
  if (group !== undefined) return true;
  const ticket = ticketOf(peer);
  if (ticket?.work !== "inspection") return ticket !== undefined && isDeployed(peer);
  return ticket.phase === "asking" || hasUnfinishedWork(peer) || isDeployed(peer) || isIn(peer, "enroll", "manageable");
}

/** Off, busy or failed. That is down whatever a probe says, since a load balancer may answer in the system's place. */
export function isDownInIronic(peer: Peer): boolean {
  return !isIn(peer, "active") || isBusy(peer) || peer.power_state === "power off";
}

/** Behind a BMC that has failed, a system may run or not. So it is neither counted on, nor treated as lost. */
export const isUpInIronic = (peer: Peer) => !isDownInIronic(peer) && !hasPowerFailure(peer);

export interface Evidence {
  /** Undefined if the node has no probe, or that was not tried. */
  answers: boolean | undefined;
  /** For how many seconds its ticket has been seen. */
  ticketAge: number;
  /** For how many seconds the node has been seen in its present state. */
  stateAge: number;
  /** Whether a call of this process is changing the node. */
  attended?: boolean;
  /** Whether this process has seen its turn under way. */
  seenAtWork?: boolean;
}

export function conditionOf(peer: Peer, evidence: Evidence): Condition {
  const ticket = ticketOf(peer);
  const leased = ticket !== undefined && ticket.phase !== "failed" && evidence.ticketAge < ticket.lease_seconds;
  if (leased) return ticket.phase === "asking" ? "asking" : "working";
  if (isBusy(peer)) return "working";

  const serves = isUp(peer, evidence);
  if (!ticket || ticket.phase === "asking") return serves ? "up" : "down";
  // A drain or a servicing may fail and leave the system running. That stops the runs that saw it, or until it is finished.
  if (ticket.phase === "failed") return serves && !evidence.seenAtWork && !hasUnfinishedWork(peer) ? "up" : "failed";
  if (evidence.attended) return "working";
  return serves ? "up" : conditionInTurn(peer, ticket, evidence);
}

/** Outside a group, a machine that is off holds nobody up. */
function isUp(peer: Peer, { answers }: Evidence): boolean {
  if (groupOf(peer) === undefined) return isIn(peer, "active") && answers !== false;
  return isUpInIronic(peer) && answers !== false && !DRAIN.read(peer);
}

/** A live run moves its node on within the lease, and gives its system no longer than the probe's timeout. */
function conditionInTurn(peer: Peer, ticket: Ticket, { stateAge, answers }: Evidence): Condition {
  if (factsOf(peer)?.motion !== "stable") return "failed";
  // A run renews its ticket while it drains or resumes, so this one was cut short.
  if (DRAIN.read(peer) && answers !== false && isUpInIronic(peer)) return "down";
  const isStarting = isIn(peer, "active") && peer.power_state !== "power off";
  const probe = isStarting ? MEMBER.read(peer)?.probe : undefined;
  if (stateAge < (probe?.timeout_seconds ?? 0) + ticket.lease_seconds) return "working";
  // An inspection that was cut short before it began has stopped nothing.
  if (ticket.work === "inspection") return hasUnfinishedWork(peer) ? "failed" : "up";
  // Nor does a run that was killed between two systems say anything against the new one.
  return isDeployed(peer) ? "failed" : "down";
}
