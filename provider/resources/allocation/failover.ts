import { awaitsFencing, nodeCommand, nodeLabel, type FailoverCause, type Node } from "../../../lib/ironic/model";
import { FENCING, leaving, type FailoverVerdict } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import { findNode, plannedEffects, runOptions, showPreview, warnOfEffects } from "../../common";
import type { Connection } from "../../connection";
import { unknown, type Connected, type DraftStateOf, type ResourceContext } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { allocatedSystem, recallAllocation, rememberAllocation } from "./memory";
import { findShortage, labelOfHeld } from "./plan-placement";
import { reportedOfAllocation } from "./reported";
import { requestOf, type AllocationSchema, type AllocationState, type Planning, type Updating } from "./schema";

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
  failed: `The node is put in maintenance. ${nodeCommand("release")} returns it to the pool.`,
};

/** The plan that moves the allocation, or undefined if it stays. */
export async function planFailover(args: Planning, prior: AllocationState) {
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
async function firstVerdict(args: Planning, prior: AllocationState) {
  const node = await findNode(args, prior.node_uuid);
  return node ? verdictOn(node, prior, args) : undefined;
}

/** Gives the allocation another node. Without a cause, it is the configuration that asks for one. */
export async function moveAllocation(args: Updating, cause: FailoverCause | undefined) {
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

// A dead machine that starts again has the name and the addresses of the one that replaced it. So it stays in the
// allocation's state, and every apply tries to power it off, until that has been seen.

type Fencing = Pick<AllocationState, "abandoned_nodes" | "operations" | "effects">;

export const NO_FENCING: Fencing = { abandoned_nodes: [], operations: [], effects: [] };

/** What a refresh finds of the nodes that the allocation has left. */
export async function readFencing({ connection, signal }: Connected<Connection>, left: string[]): Promise<Fencing> {
  const nodes = await Promise.all([...new Set(left)].map((uuid) => connection.snapshot.node(uuid, signal)));
  const unfenced = nodes.filter((node) => node !== undefined).filter(awaitsFencing);
  for (const node of unfenced) knownNodes(connection).saw(node);
  return { ...NO_FENCING, abandoned_nodes: unfenced.map(({ uuid }) => uuid) };
}

/** `dead` is the node that this plan leaves, of which the failover's own warning tells. */
export function planFencing(
  { connection, diagnostics }: Connected<Connection>,
  prior: Fencing,
  dead?: string,
): Fencing {
  const earlier = prior.abandoned_nodes?.filter((uuid) => uuid !== dead) ?? [];
  for (const uuid of earlier) {
    const label = nodeLabel({ name: knownNodes(connection).asPlanned(uuid)?.name ?? null, uuid });
    const note =
      "A failover has left it, and it has not been seen to be off. To give it up, remove its node from Ironic.";
    warnOfEffects(diagnostics, label, [FENCING], note);
  }
  const abandoned_nodes = dead ? [...earlier, dead] : earlier;
  if (abandoned_nodes.length === 0) return pick(prior, ["abandoned_nodes", "operations", "effects"]);
  const { operations, effects } = showPreview({ effects: abandoned_nodes.map(() => FENCING), refusal: undefined });
  return { abandoned_nodes, operations, effects };
}

export async function fence(args: Connected<Connection>, state: AllocationState) {
  const { allocations } = args.connection.engine;
  const [left, options] = [state.abandoned_nodes ?? [], runOptions(args, state, "update")];
  for (const { node } of await allocations.fence(left, state.node_uuid, plannedEffects(state), options)) {
    args.diagnostics.warn(
      `Node ${nodeLabel(node)} could not be powered off`,
      "If the machine starts again, its old system has the same name and addresses as the one that replaces it.\n" +
        "Keep it off, or off the network. The next apply tries again.",
    );
  }
}
