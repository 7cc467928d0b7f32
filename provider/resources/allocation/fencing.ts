import { awaitsFencing, nodeLabel } from "../../../lib/ironic/model";
import { FENCING } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import { plannedEffects, runOptions, showPreview, warnOfEffects } from "../../common";
import type { Connection } from "../../connection";
import type { Connected } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import type { AllocationState } from "./schema";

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
