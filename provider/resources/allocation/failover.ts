import type { FailoverCause, Node } from "../../../lib/ironic/model";
import { type FailoverVerdict, leaving } from "../../../lib/ironic/planner";
import { findNode, runOptions } from "../../common";
import type { Connection } from "../../connection";
import { type DraftStateOf, type PlanArgs, type ResourceContext, unknown, type UpdateArgs } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { fence, planFencing } from "./fencing";
import { allocatedSystem, recallAllocation, rememberAllocation } from "./memory";
import { findShortage, labelOfHeld } from "./plan-placement";
import { reportedOfAllocation } from "./reported";
import { type AllocationSchema, type AllocationState, requestOf } from "./schema";

// A failover is an update. Terraform would destroy a replaced deployment first, before there is a spare to move to.

const MOVED_ALREADY = "It has failed on another node too, so the fault may be in the image or the configuration.";

/** Undefined while the host has no reason to leave the node. */
export async function verdictOn(
  node: Node,
  state: AllocationState,
  args: ResourceContext<Connection>,
): Promise<FailoverVerdict | undefined> {
  const verdict = await args.connection.engine.allocations.failover.verdictOn(node, args.signal);
  if (!verdict || verdict.obstacle) return verdict;
  const hasMoved = verdict.cause === "failed" && recallAllocation(args.privateState).moved;
  const obstacle = hasMoved ? MOVED_ALREADY : await findShortage(args, leaving(requestOf(state), node.uuid));
  return { ...verdict, obstacle };
}

const TROUBLES: Readonly<Record<FailoverVerdict["cause"], string>> = {
  dead: "is dead",
  failed: "failed to deploy",
  doubtful: "may be dead",
};

const FATES: Readonly<Record<FailoverCause, string>> = {
  dead: "The node is powered off if it can be, and stays in maintenance. Its disks are not erased.",
  failed: 'The node is put in maintenance. "baremetal node maintenance unset" returns it to the pool.',
};

/** The plan that moves the allocation, or undefined if it stays. */
export async function planFailover(args: PlanArgs<AllocationSchema, Connection>, prior: AllocationState) {
  const { planned, connection, privateState, diagnostics } = args;
  if (planned.failover !== true) return undefined;
  const verdict = prior.failover ? recallAllocation(privateState).verdict : await firstVerdict(args, prior);
  if (!verdict) return undefined;

  const { cause, obstacle } = verdict;
  const trouble = `Node ${labelOfHeld(prior)} ${TROUBLES[cause]}`;
  if (obstacle || cause === "doubtful") {
    diagnostics.warn(`${trouble}, and its host stays on it`, obstacle ?? "");
    return undefined;
  }
  diagnostics.warn(`${trouble}, and its host moves to a spare`, FATES[cause]);
  rememberAllocation(privateState, { verdict });
  if (cause === "dead") knownNodes(connection).abandoned.add(prior.node_uuid);
  // The failed deployment is undeployed first, which maintenance would prevent.
  else knownNodes(connection).vacated.set(prior.node_uuid, "replace");
  const fencing = planFencing(args, prior, cause === "dead" ? prior.node_uuid : undefined);
  return { ...planned, ...UNKNOWN_NODE, ...fencing, state: "active" } satisfies DraftStateOf<AllocationSchema>;
}

export const UNKNOWN_NODE = {
  node_uuid: unknown,
  node_name: unknown,
  mac_addresses: unknown,
  node_extra: unknown,
  node_properties: unknown,
  last_error: unknown,
} as const;

/** A refresh does not see the configuration, so it has not looked when this plan is the one that turns failover on. */
async function firstVerdict(args: PlanArgs<AllocationSchema, Connection>, prior: AllocationState) {
  const node = await findNode(args, prior.node_uuid);
  return node ? verdictOn(node, prior, args) : undefined;
}

/** Gives the allocation another node. Without a cause, it is the configuration that asks for one. */
export async function moveAllocation(args: UpdateArgs<AllocationSchema, Connection>, cause: FailoverCause | undefined) {
  const { prior, connection, privateState } = args;
  const planned = args.planned as AllocationState;
  const from = { node: prior.node_uuid, system: allocatedSystem(privateState), cause };
  const options = runOptions(args, planned, "update");
  const allocation = await connection.engine.allocations.move(prior.id, requestOf(planned), from, options);

  const state = { ...planned, ...(await reportedOfAllocation(args, allocation)) };
  rememberAllocation(privateState, { imported: undefined, verdict: undefined, moved: cause === "failed" });
  args.checkpoint(state);
  await fence(args, state);
  return state;
}
