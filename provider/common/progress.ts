import { describeProgress, type Progress } from "../../lib/ironic/engine";
import { nodeLabel } from "../../lib/ironic/model";
import type { Context } from "../plugin";

/** Logs a node's progress, and shows its warnings. Writes are named by kind only: their values may be secret. */
export function report({ log, diagnostics }: Context, progress: Progress): void {
  switch (progress.kind) {
    case "state":
      return log.info(describeProgress(progress));
    case "write":
      return log.debug(describeProgress(progress));
    case "warning":
      return diagnostics.warn(`Node ${nodeLabel(progress.node)} ${progress.summary}`, progress.message);
  }
}

/** Follows the error of a creation that got far enough to be saved. */
export function explainTaint({ diagnostics }: Context, what: string): void {
  diagnostics.warn(
    `The ${what} is saved as tainted`,
    `The next apply replaces it. To carry on from where it stopped instead, run "untaint" on the resource first.`,
  );
}
