import { describeProgress, type Progress, UNCHECKED } from "../../lib/ironic/engine";
import { nodeLabel } from "../../lib/ironic/model";
import { perConnection } from "../per-connection";
import type { Connected } from "../plugin";

/** An apply plans each node again before it changes it, and both would say the same. */
const said = perConnection(() => new Set<string>());

/** Says once what could not be checked of a node. */
export function warnOfUnchecked({ connection, diagnostics }: Connected<object>, name: string | null, message: string) {
  const key = JSON.stringify([name, message]);
  if (name && said(connection).has(key)) return;
  said(connection).add(key);
  diagnostics.warn(`Node ${nodeLabel({ name, uuid: "" })} ${UNCHECKED}`, message);
}

/** Logs a node's progress, and shows its warnings. Writes are named by kind only: their values may be secret. */
export function report(context: Connected<object>, progress: Progress): void {
  const { log, diagnostics } = context;
  switch (progress.kind) {
    case "state":
      return log.info(describeProgress(progress));
    case "write":
      return log.debug(describeProgress(progress));
    case "warning":
      if (progress.summary === UNCHECKED) return warnOfUnchecked(context, progress.node.name, progress.message);
      return diagnostics.warn(`Node ${nodeLabel(progress.node)} ${progress.summary}`, progress.message);
  }
}
