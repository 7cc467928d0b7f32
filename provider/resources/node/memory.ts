import {
  isSettled,
  isUnderWay,
  type Journal,
  JOURNAL,
  type Node,
  nodeWith,
  type ProvisionState,
  raidStamp,
  readJournal,
  recordedHardware,
  settleJournal,
} from "../../../lib/ironic/model";
import { type Effect, plainPartOf } from "../../../lib/ironic/planner";
import { serialsOf, UNKNOWN_HARDWARE } from "../../../lib/redfish";
import { perConnection } from "../../per-connection";
import { memory, type Observed, observed } from "../shared/memory";
import { nodeSettings } from "./request";
import type { NodeState } from "./schema";

export interface NodeMemory {
  /** No update has run since the import. The next one takes the configuration's word for what Ironic cannot tell. */
  imported: boolean;
  /** What stands in for arguments that an imported node's configuration leaves out. */
  defaults: { target_state: "enroll" | "manageable" | "available"; on_destroy: "delete" | "detach" };
  /** The record differs from the state in a way that no argument shows. */
  stale: boolean;
  /** Destroying the node would leave a system running. */
  leavesRunning: boolean;
  /** Stands for the `bios` block as a refresh found it, and for the moment in the node's life at which it did. */
  biosSeen: string | undefined;
  /** The keys of `driver_secrets_wo`, which the state cannot tell. */
  secretKeys: string[];
  /** Only from the plan of a tainted node's successor to its destroy half, which then leaves the record to it. */
  isResumed: boolean;
  /** Only from the plan of a replacement to its destroy half: what that erases, and the name of the new node. */
  replacing: { effects: Effect[]; by?: string };
  /** Ironic no longer has the record, or putting it back has not finished. */
  lost: boolean;
  /** As its BMC last showed it. */
  serial: string | undefined;
  node: Observed;
}

/** What earlier releases kept in place of the node's journal and stamps. */
type EarlierMemory = { journal: Journal; raidIntact: boolean };

export const { recall: recallNode, remember: rememberNode } = memory<NodeMemory, EarlierMemory>(
  ({ journal, raidIntact, ...rest }) => {
    if (!journal) return rest;
    // An intent that is still in the journal is one whose verb has not arrived, or has not finished.
    const { since = null, raid = raidIntact ? journal.raid : { stamp: "another" } } = journal.work?.intent ?? {};
    const stamps = { provision_updated_at: since, raid_config: { last_updated: raid?.stamp ?? null } };
    return { ...rest, node: { ...rest.node, ...stamps, extra: JOURNAL.entry(journal) } };
  },
);

export function memoryOfNode(node: Node): Partial<NodeMemory> {
  return { node: observed(node), serial: serialsOf(recordedHardware(node) ?? UNKNOWN_HARDWARE)[0] };
}

/** The node as it was last seen. The state stands in for what is not remembered. */
export function nodeOf(state: NodeState | null, { node }: Partial<NodeMemory>): Node {
  const provision_state = (state?.provision_state ?? "enroll") as ProvisionState;
  const stated = state && { ...plainPartOf(nodeSettings(state)), uuid: state.id, power_state: state.power_state };
  return nodeWith({ ...stated, provision_state, ...node });
}

/** The journal, with the outcome of the last cleaning or servicing. */
export function journalOf(node: Node): Journal {
  return isSettled(node) ? settleJournal(readJournal(node), node) : readJournal(node);
}

/** Our record of the last RAID layout that we built, if that is still there. */
export function intactRaid(node: Node): Journal["raid"] {
  const { raid, work } = journalOf(node);
  return raid?.stamp === raidStamp(node) && !work?.intent?.raid ? raid : undefined;
}

/** Whether a run of ours began a change and did not see it through. */
export const isUnfinished = (node: Node) => isUnderWay(node, "enrolment", "change");

/** The names of the nodes that this run has refreshed, and whose destruction would leave a system running. */
export const leftRunning = perConnection(() => new Set<string>());

/** A node whose creation failed or was stopped. Terraform replaces it, and its successor carries on from there. */
export interface UnfinishedNode {
  prior: NodeState;
  memory: Partial<NodeMemory>;
}

/** By name: those that a plan has refreshed, or that an apply has left to their successors. */
export const unfinishedNodes = perConnection(() => new Map<string, UnfinishedNode>());

/** What this apply has erased of the nodes that it replaces, by the names of their successors, which are planned again. */
export const replacedNodes = perConnection(() => new Map<string, Effect[]>());
