import { isObject } from "../../../lib/json";
import { type DeviceHints, memberRisk } from "../../../lib/raid";
import { raidLayout } from "../../common";
import type { Connection } from "../../connection";
import { DiagnosticError, isKnown, type PlanArgs, sameJson } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import type { NodeDraft, NodeSchema } from "./schema";

/** The arguments that decide which disk a deployment is written to. */
const DISK_ARGUMENTS = ["raid", "root_device", "properties", "inspect"] as const;

/** The node's hints, if it has some and they are known. */
export function rootHintsOf({
  root_device,
  properties,
}: Pick<NodeDraft, "root_device" | "properties">): DeviceHints | undefined {
  const hints = root_device ?? (isKnown(properties) ? properties?.root_device : undefined);
  return isKnown(hints) && isObject(hints) ? hints : undefined;
}

/**
 * Refuses new hints that select a member of the node's software RAID. Those that the node has already only get a
 * warning, so that it can still be changed and destroyed. A deployment refuses both.
 */
export function checkRootHints({ prior, planned, connection, diagnostics }: PlanArgs<NodeSchema, Connection>): void {
  if (prior && DISK_ARGUMENTS.some((name) => !sameJson(prior[name], planned[name]))) {
    knownNodes(connection).changingDisks.add(prior.id);
  }
  const hints = rootHintsOf(planned);
  const risk = isKnown(planned.raid) ? memberRisk(raidLayout(planned.raid), hints) : undefined;
  if (!risk || (!risk.certain && planned.inspect)) return;

  const node = typeof planned.name === "string" && planned.name ? `Node "${planned.name}"` : "The node";
  const summary = `${node} could be installed on a member of its software RAID`;
  const isNew =
    !prior || !sameJson(prior.raid, planned.raid) || JSON.stringify(rootHintsOf(prior)) !== JSON.stringify(hints);
  if (risk.certain && isNew) throw new DiagnosticError(summary, risk.message, ["root_device"]);
  diagnostics.warn(summary, `The next deployment will be refused. ${risk.message}`, ["root_device"]);
}
