import { Pool } from "../../../lib/ironic/engine";
import { nodeLabel, type Node } from "../../../lib/ironic/model";
import {
  ALLOCATION_ARGUMENTS,
  isAmong,
  leaving,
  type AllocationRequest,
  type Selector,
} from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import { Mutex } from "../../../lib/mutex";
import { findNode } from "../../common";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import { isKnown, itemsOf, sameJson, type Connected } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { requestOf, type AllocationState, type Planning } from "./schema";

// Only a change to the configuration moves a host. A node that was relabelled or has lost memory keeps its system.

/** An argument that the allocation's node does not meet any more. */
interface Misplacement {
  argument: "exclude_nodes" | "selector";
  reason: string;
}

export const labelOfHeld = (prior: AllocationState) => nodeLabel({ name: prior.node_name, uuid: prior.node_uuid });

export async function misplacements(args: Planning, prior: AllocationState): Promise<Misplacement[]> {
  const { planned, connection } = args;
  const entries = Array.isArray(planned.exclude_nodes) ? planned.exclude_nodes : [];
  const added = entries.filter(
    (ident): ident is string => typeof ident === "string" && !prior.exclude_nodes?.includes(ident),
  );
  const selector = sameJson(planned.selector, prior.selector) ? undefined : knownPartOf(planned.selector);
  const node = added.length > 0 || selector ? await findNode(args, prior.node_uuid) : undefined;

  const found: Misplacement[] = [];
  // The name in the state is the one at allocation, and may be another node's by now.
  const isExcluded =
    isAmong({ uuid: prior.node_uuid, name: node?.name ?? null }, added) ||
    added.some((ident) => knownNodes(connection).get(ident)?.uuid === prior.node_uuid);
  if (isExcluded) found.push({ argument: "exclude_nodes", reason: "It is in exclude_nodes." });
  const reason = selector && node && (await whyUnselected(args, selector, node));
  if (reason) found.push({ argument: "selector", reason });
  if (found.length === 0) warnOfUnknowns(args, prior);
  return found;
}

function knownPartOf(block: unknown): Selector | undefined {
  const [fields] = itemsOf(block);
  return fields && Object.fromEntries(Object.entries(fields).filter(([, value]) => isKnown(value)));
}

/** Undefined unless the node is known not to meet the selector. */
async function whyUnselected({ connection, diagnostics, signal }: Planning, selector: Selector, node: Node) {
  const shortfall = await connection.engine.reader.shortfall(selector, node, signal);
  if (!shortfall) return undefined;
  const { found, wanted } = shortfall;
  // The update may give the node the very label or property that the selector now asks for.
  const isChanging = knownNodes(connection).isChanging(node.uuid);
  if (found && !isChanging) return `It has ${found}, and so does not meet ${wanted}.`;

  const doubt = isChanging ? "This plan also changes the node" : "Neither its properties nor an inventory tell";
  diagnostics.warn(
    `Node ${nodeLabel(node)} is not known to meet ${wanted}`,
    `${doubt}, so the allocation keeps it. To move the host, add the node to exclude_nodes.`,
    ["selector"],
  );
  return undefined;
}

function warnOfUnknowns({ planned, diagnostics }: Planning, prior: AllocationState): void {
  for (const argument of ["exclude_nodes", "selector"] as const) {
    if (isKnown(planned[argument])) continue;
    const detail = `The allocation keeps node ${labelOfHeld(prior)}. If the value turns out to rule that out, the apply stops.`;
    diagnostics.warn(`${argument} is not known yet`, detail, [argument]);
  }
}

/** Says why the host moves, and whether it has anywhere to go. A spare may yet be enrolled, so its lack is no error. */
export async function warnOfMove(
  args: Planning,
  prior: AllocationState,
  unmet: string[],
  causes: Misplacement[],
): Promise<void> {
  const { planned, connection, diagnostics } = args;
  const label = labelOfHeld(prior);
  const reasons = causes.map(({ reason }) => reason).join(" ") || `The change to ${unmet.join(", ")} asks for another.`;
  const detail = `${reasons} Any deployment on the allocation follows it.`;
  diagnostics.warn(`The host moves off node ${label}`, detail);
  if (connection.pending || !isKnown(pick(planned, ALLOCATION_ARGUMENTS))) return;

  const shortage = await findShortage(args, leaving(requestOf(planned as AllocationState), prior.node_uuid));
  const risk = "Unless this apply adds or frees one, it fails, and a system on the node stays as it is.";
  if (shortage) diagnostics.warn(`No other node fits the host on node ${label}`, `${risk}\n${shortage}`);
}

/** One look for the whole plan, so that two hosts never count on the same spare. */
const spares = perConnection(({ engine }: Connection) => ({
  pool: new Pool(engine.reader),
  mutex: new Mutex(),
}));

/** Counts on a free node for a host that is to move. Returns nothing if there is one, and else why there is none. */
export async function findShortage({ connection, signal }: Connected<Connection>, request: AllocationRequest) {
  const { pool, mutex } = spares(connection);
  const countOnSpare = async () => {
    const { nodes, coming, shortage } = await pool.choices(request, signal);
    const spare = nodes[0] ?? coming[0];
    if (spare) pool.take(spare.uuid, request);
    return spare ? undefined : shortage;
  };
  // Hosts are planned in parallel, and each must see which spare the one before it counts on.
  return mutex.run(countOnSpare, signal);
}
