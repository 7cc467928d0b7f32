import type { HistoryEvent, Node } from "./replies";
import { factsOf } from "./states";
import { isRedacted } from "./values";

// What a node's history adds to an error.

const LINES = 5;
const LINE_LENGTH = 300;
/** Newer releases note the start and the end of each run of steps, with a list of all of them. */
const STEP_LIST = / with steps=\[.*$/s;
const HIDDEN = "hidden from these credentials by the policy baremetal:node:get:last_error. Ask the node's owner.";

/** Why Ironic failed, in full. Ironic 39 empties `last_error` when it powers off the machine of a failed deployment. */
export function lastErrorOf(node: Node, history: readonly HistoryEvent[]): string | undefined {
  if (isRedacted(node.last_error)) return factsOf(node)?.motion === "failed" ? HIDDEN : undefined;
  if (node.last_error && !STEP_LIST.test(node.last_error)) return node.last_error;
  // In any other state, the newest error may be one that was mended long ago.
  const events = factsOf(node)?.motion === "failed" ? history : [];
  const newest = events.findLast(({ severity, event }) => severity === "ERROR" && event && !STEP_LIST.test(event));
  return newest?.event ?? node.last_error?.replace(STEP_LIST, "");
}

/** One short line for each of the latest events, oldest first. The error that is given in full is not repeated. */
export function historyLines(history: readonly HistoryEvent[], lastError: string | undefined): string[] {
  return history.slice(-LINES).map(({ created_at, event }) => {
    const text = event === lastError ? "(the error above)" : (event ?? "").replace(STEP_LIST, "");
    return `  ${created_at} ${text.slice(0, LINE_LENGTH)}`;
  });
}
