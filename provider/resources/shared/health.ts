import { type Node, nodeLabel } from "../../../lib/ironic/model";
import { ailmentOf, type Intended } from "../../common";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import type { Connected } from "../../plugin";

/** What a refresh has warned of, so that a node and its deployment do not both say it. */
const warned = perConnection(() => new Set<string>());

/** Warns of what Ironic knows to be wrong with a machine. */
export function warnOfHealth(
  { connection, diagnostics }: Connected<Connection>,
  node: Node,
  intended: Intended = {},
): void {
  if (warned(connection).has(node.uuid)) return;
  warned(connection).add(node.uuid);
  const ailment = ailmentOf(node, intended);
  if (ailment) diagnostics.warn(`Node ${nodeLabel(node)} ${ailment.summary}`, ailment.lines.filter(Boolean).join("\n"));
}
