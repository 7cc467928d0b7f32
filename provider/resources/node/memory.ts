import {
  isAbandoned,
  isSettled,
  type Journal,
  JOURNAL,
  MEMBER,
  memberOf,
  type Node,
  nodeWith,
  type ProvisionState,
  raidStamp,
  readJournal,
  recordedHardware,
  settleJournal,
} from "../../../lib/ironic/model";
import { type Effect, plainPartOf } from "../../../lib/ironic/planner";
import { serialsOf } from "../../../lib/redfish";
import { perConnection } from "../../per-connection";
import { type Drained, drainedOn } from "../shared/drained";
import { memory, nodeFacts, type NodeFacts } from "../shared/memory";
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
  /** A failover has left it. */
  abandoned: boolean | undefined;
  /** Its deployment drains its system. */
  needsDrain: boolean | undefined;
  drained: Drained | undefined;
  journal: Journal;
  /** The last RAID layout that we built is still there. */
  raidIntact: boolean;
  node: NodeFacts;
}

export const { recall: recallNode, remember: rememberNode } = memory<NodeMemory>();

export function memoryOfNode(node: Node) {
  const { displaced, ...stored } = readJournal(node);
  const journal = isSettled(node) ? settleJournal(stored, node) : stored;
  const raidIntact = journal.raid?.stamp === raidStamp(node) && !journal.work?.intent?.raid;
  const hardware = recordedHardware(node);
  const [serial] = hardware ? serialsOf(hardware) : [];
  return {
    journal,
    raidIntact,
    node: nodeFacts(node),
    serial,
    abandoned: isAbandoned(node) || undefined,
    needsDrain: MEMBER.read(node)?.drain && true,
    drained: drainedOn(node),
  } satisfies Partial<NodeMemory>;
}

/** Whether a run of ours began a change and did not see it through. */
export function isUnfinished({ journal }: Partial<NodeMemory>): boolean {
  return journal !== undefined && journal.phase !== "ready";
}

/** The node as the last refresh saw it, as far as the planner can tell the difference. */
export function rememberedNode(prior: NodeState, { journal, raidIntact, node, needsDrain }: Partial<NodeMemory>): Node {
  const intent = journal?.work?.intent;
  const intactStamp = intent?.raid ? intent.raid.stamp : journal?.raid?.stamp;
  return nodeWith({
    ...plainPartOf(nodeSettings(prior)),
    ...node,
    uuid: prior.id,
    provision_state: (prior.provision_state ?? "enroll") as ProvisionState,
    power_state: prior.power_state,
    extra: {
      ...JOURNAL.entry(journal),
      ...(needsDrain && MEMBER.entry(memberOf({ drain: {} }))),
    },
    // An intent that is still in the journal is one whose verb has not arrived, or has not finished.
    provision_updated_at: intent?.since ?? null,
    raid_config: { last_updated: raidIntact || intent?.raid ? (intactStamp ?? null) : "another stamp" },
  });
}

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
