import { DRAIN, type DrainRecord, type Node } from "../../../lib/ironic/model";
import { isUpInIronic, mayResume } from "../../../lib/ironic/planner";
import { type Drain, NO_COMMANDS } from "../../common";

// What a node and a deployment remember of a drain, so that the next apply resumes what a crash has left drained.

export interface Drained {
  by: DrainRecord["by"];
  isUp: boolean;
}

/** The step of a change that only resumes a system. */
export const RESUME = "resume";

export function drainedOn(node: Node): Drained | undefined {
  const record = DRAIN.read(node);
  return record && { by: record.by, isUp: isUpInIronic(node) };
}

/** A resource whose block has gone since it drained still ends the record, which would hold up its group. */
export function drainOf(resource: Drained["by"], block: Drain | null, drained: Drained | undefined): Drain | undefined {
  return block ?? (drained?.by === resource ? NO_COMMANDS : undefined);
}

export function owesResume(resource: Drained["by"], block: Drain | null, drained: Drained | undefined): boolean {
  return drained?.isUp === true && mayResume(resource, drained.by) && drainOf(resource, block, drained) !== undefined;
}
