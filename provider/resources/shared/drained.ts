import { DRAIN, type DrainRecord, type Node } from "../../../lib/ironic/model";
import { isUpInIronic, mayResume } from "../../../lib/ironic/planner";
import { type Drain, NO_COMMANDS } from "../../common";

// The next apply resumes what a crash has left drained.

/** The step of a change that only resumes a system. */
export const RESUME = "resume";

/** A resource whose block has gone since it drained still ends the record, which would hold up its group. */
export function drainOf(resource: DrainRecord["by"], block: Drain | null, node: Node | undefined): Drain | undefined {
  return block ?? (node && DRAIN.read(node)?.by === resource ? NO_COMMANDS : undefined);
}

export function owesResume(resource: DrainRecord["by"], block: Drain | null, node: Node): boolean {
  const by = isUpInIronic(node) ? DRAIN.read(node)?.by : undefined;
  return by !== undefined && mayResume(resource, by) && drainOf(resource, block, node) !== undefined;
}
