import { getOrMake } from "../../../cache";
import { type NodeRecord, toRecord } from "../../model";
import type { NodeGoal } from "../goal";

/** The record that a goal wants, and the one that was applied last. */
export interface Records {
  wanted: NodeRecord;
  previous: NodeRecord;
}

const records = new WeakMap<NodeGoal, Records>();

/** A run asks for them at each of its decisions, so they are worked out once. */
export function recordsOf(goal: NodeGoal): Records {
  return getOrMake(records, goal, () => ({ wanted: toRecord(goal.settings), previous: toRecord(goal.previous) }));
}
