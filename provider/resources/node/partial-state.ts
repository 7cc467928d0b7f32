import { fingerprint, JOURNAL, macOf, type Node } from "../../../lib/ironic/model";
import type { Write } from "../../../lib/ironic/planner";
import { pick } from "../../../lib/json";
import { sameLayout } from "../../../lib/raid";
import { raidLayout } from "../../common";
import { emptyState } from "../../plugin";
import type { NodeChange } from "./goal";
import { intactRaid, journalOf } from "./memory";
import { nodeSchema, type NodeState } from "./schema";

/** The state after a failure: the planned value of what did converge, and the prior value of the rest. */
export function stateAfterFailure(change: NodeChange, node: Node, writes: readonly Write[]): NodeState {
  const { prior, planned, memory } = change;
  if (prior && (writes.length === 0 || memory.imported)) return prior;
  return {
    ...(prior ? recordAfterFailure(prior, planned, writes) : planned),
    ...hardwareAfterFailure(prior ?? { ...emptyState(nodeSchema), raid_revision: 0 }, planned, node),
    inspect: prior ? prior.inspect : (node.inspection_finished_at && planned.inspect) || null,
    // A node that failed its enrolment may be beyond erasing, and being tainted, could never have this taken off.
    erase_on_destroy: prior && planned.erase_on_destroy,
  };
}

/** These are the provider's own, and need no write to Ironic. */
const STATE_ONLY = [
  "timeouts",
  "on_destroy",
  "allow_reboot",
  "overwrite",
  "drain",
  "operations",
  "effects",
  "refusal",
] as const;
/** These are reached last. */
const FINAL = ["maintenance", "maintenance_reason", "target_state", "adopt"] as const;

function recordAfterFailure(prior: NodeState, planned: NodeState, writes: readonly Write[]): NodeState {
  // One PATCH carries all of the record's fields.
  const patched = writes.some((write) => write.kind === "patch" && write.ops.some((op) => op.path !== JOURNAL.path));
  // The next refresh sorts out which ports exist.
  const added = planned.port.filter((port) => !prior.port.some((old) => macOf(old) === macOf(port)));
  return {
    ...(patched ? planned : prior),
    ...pick(planned, STATE_ONLY),
    ...pick(prior, FINAL),
    traits: writes.some(({ kind }) => kind === "set-traits") ? planned.traits : prior.traits,
    port: [...prior.port, ...added],
  };
}

function hardwareAfterFailure(before: NodeState, planned: NodeState, node: Node): Partial<NodeState> {
  const journal = journalOf(node);
  const built = sameLayout(intactRaid(node)?.layout, raidLayout(planned.raid));
  const flashed = planned.firmware.every(({ component, url }) => journal.firmware?.[component] === fingerprint(url));
  return {
    ...pick(built ? planned : before, ["raid", "raid_revision"]),
    firmware: flashed ? planned.firmware : before.firmware,
    bios: before.bios,
    target_power_state: before.target_power_state,
  };
}
