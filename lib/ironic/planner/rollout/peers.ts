import {
  factsOf,
  groupOf,
  hasPowerFailure,
  isDeployed,
  isIn,
  type Node,
  readJournal,
  readMember,
  readTicket,
  RECORD_VERSION,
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
  extra: true,
} as const;
export type Peer = Pick<Node, keyof typeof PEER_FIELDS>;

/**
 * `asking`: it wants a turn. `working`: a run or Ironic is changing it, or its system may still be starting.
 * `failed`: its turn went wrong, or was cut short. `down`: it does not serve, and no turn explains that.
 */
export type Condition = "up" | "asking" | "working" | "failed" | "down";

const hasUnfinishedWork = (peer: Peer) => readJournal(peer).phase !== "ready";
const isBusy = (peer: Peer) => factsOf(peer)?.motion === "busy" || Boolean(peer.target_power_state);

/** The first release left no ticket. Its servicing shows in the node's state, beside an unfinished journal. */
export function ticketOf(peer: Peer): Ticket | undefined {
  const written = readTicket(peer);
  if (written || !isIn(peer, "servicing", "service wait", "service hold", "service failed")) return written;
  if (!hasUnfinishedWork(peer)) return undefined;
  return { version: RECORD_VERSION, phase: "taken", id: peer.uuid, work: "servicing", lease_seconds: 0 };
}

/** Whether the node takes turns with this group. Those of no group take turns with each other, while they have a ticket. */
export function isPeer(peer: Peer, group: string | undefined): boolean {
  if (groupOf(peer) !== group) return false;
  if (group !== undefined) return true;
  const ticket = ticketOf(peer);
  if (ticket?.work !== "inspection") return ticket !== undefined && isDeployed(peer);
  return ticket.phase === "asking" || hasUnfinishedWork(peer) || isDeployed(peer) || isIn(peer, "enroll", "manageable");
}

/**
 * Whether a passing probe would show the member to be up. One that was undeployed outside any turn may have moved to
 * another node, where it answers at the same address.
 */
export function mayAnswer(peer: Peer): boolean {
  if (isBusy(peer)) return false;
  return isIn(peer, "active") || (!isDeployed(peer) && !ticketOf(peer));
}

export interface Evidence {
  /** Undefined if the node has no probe, or that was not tried. */
  answers: boolean | undefined;
  /** For how many seconds its ticket has been seen. */
  ticketAge: number;
  /** For how many seconds the node has been seen in its present state. */
  stateAge: number;
  /** Whether a call of this process is changing the node. */
  attended: boolean;
}

export function conditionOf(peer: Peer, evidence: Evidence): Condition {
  const ticket = ticketOf(peer);
  const leased = ticket !== undefined && ticket.phase !== "failed" && evidence.ticketAge < ticket.lease_seconds;
  if (leased) return ticket.phase === "asking" ? "asking" : "working";
  if (isBusy(peer)) return "working";

  const serves = evidence.answers ?? looksUp(peer);
  if (!ticket || ticket.phase === "asking") return serves ? "up" : "down";
  // Servicing may fail and leave the node active, so then only its journal tells.
  if (ticket.phase === "failed") return serves && !hasUnfinishedWork(peer) ? "up" : "failed";
  if (evidence.attended) return "working";
  return serves ? "up" : conditionInTurn(peer, ticket, evidence);
}

/** Without a probe, Ironic's word is all there is. Outside a group, a machine that is off holds nobody up. */
function looksUp(peer: Peer): boolean {
  if (!isIn(peer, "active")) return false;
  return groupOf(peer) === undefined || (peer.power_state !== "power off" && !hasPowerFailure(peer));
}

/** A live run moves its node on within the lease, and gives its system no longer than the probe's timeout. */
function conditionInTurn(peer: Peer, ticket: Ticket, { stateAge }: Evidence): Condition {
  if (factsOf(peer)?.motion !== "stable") return "failed";
  const isStarting = isIn(peer, "active") && peer.power_state !== "power off";
  const probe = isStarting ? readMember(peer)?.probe : undefined;
  if (stateAge < (probe?.timeout_seconds ?? 0) + ticket.lease_seconds) return "working";
  // An inspection that was cut short before it began has stopped nothing.
  return ticket.work === "inspection" && !hasUnfinishedWork(peer) ? "up" : "failed";
}
