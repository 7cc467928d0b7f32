import { describeProgress, type Progress, UNCHECKED } from "../../lib/ironic/engine";
import { type Node, nodeLabel } from "../../lib/ironic/model";
import { show } from "../../lib/problem";
import type { Connection } from "../connection";
import { perConnection } from "../per-connection";
import { type Connected, DiagnosticError, type Path } from "../plugin";
import { secondsOf } from "./timeouts";

// What resources, data sources and actions all ask of the engine.

type Context = Pick<Connected<Connection>, "connection" | "signal">;

/** A live read. While the provider's settings are not known, a plan finds no node. */
export async function findNode({ connection, signal }: Context, ident: string): Promise<Node | undefined> {
  return connection.pending ? undefined : connection.engine.client.nodes.find(ident, { signal });
}

export function noSuchNode(ident: string, path?: Path): never {
  throw new DiagnosticError("No such node", `Ironic has no node with the name or UUID ${show(ident)}.`, path);
}

type Operation = "create" | "update" | "delete";

export function runOptions(
  context: Connected<Connection>,
  { timeouts }: { timeouts?: Record<Operation, string | null> | null },
  operation: Operation,
) {
  const onProgress = (progress: Progress) => report(context, progress);
  return { signal: context.signal, timeoutSeconds: secondsOf(timeouts?.[operation]), onProgress };
}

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
    case "wait":
      return log.info(describeProgress(progress));
    case "write":
      return log.debug(describeProgress(progress));
    case "warning":
      if (progress.summary === UNCHECKED) return warnOfUnchecked(context, progress.node.name, progress.message);
      return diagnostics.warn(`Node ${nodeLabel(progress.node)} ${progress.summary}`, progress.message);
  }
}
