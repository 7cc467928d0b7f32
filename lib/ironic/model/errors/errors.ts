import { historyLines, lastErrorOf } from "../wire/history";
import type { Allocation, HistoryEvent, Node } from "../wire/replies";
import type { Failure, Obstacle } from "./failure";

/** The base of every error that this library raises about Ironic. */
export class IronicError extends Error {
  override name = "IronicError";
}

/** A plugin or a back end cannot be loaded, has failed, or lacks what is asked of it. */
export class PluginError extends IronicError {
  override name = "PluginError";
}

export function nodeLabel(node: Pick<Node, "name" | "uuid">): string {
  return node.name ? `"${node.name}"` : node.uuid || "without a name";
}

export interface FailureContext {
  /** The step that was seen running last, or else the verb. */
  step?: string;
  history?: readonly HistoryEvent[];
  cause?: unknown;
}

/** A node did not reach its goal. */
export class NodeError extends IronicError {
  override name = "NodeError";
  readonly code: Failure["code"];
  /** The part of the goal at fault. */
  readonly field: string | undefined;
  /** What stood in the way, if the same request may work once that is gone. */
  readonly obstacle: Obstacle | undefined;
  readonly step: string | undefined;
  /** The message's first line, and the rest of it. */
  readonly summary: string;
  readonly detail: string;

  constructor(
    /** As last seen. */
    readonly node: Node,
    failure: Omit<Failure, "kind">,
    { step, history = [], cause }: FailureContext = {},
  ) {
    const summary = `Node ${nodeLabel(node)} ${failure.reason}`;
    const lastError = lastErrorOf(node, history);
    const facts = [
      lastError && `Last error: ${lastError}`,
      // A node that is refused before it is created has no UUID.
      node.uuid && `Node: ${node.uuid}`,
      node.uuid && `State: ${node.provision_state}${node.maintenance ? " (in maintenance)" : ""}`,
      step && `Step: ${step}`,
    ];
    const events = historyLines(history, lastError);
    const parts = [facts, events.length > 0 ? ["Recent history:", ...events] : [], [failure.advice]];
    const detail = parts.flatMap((lines) => lines.filter(Boolean).join("\n") || []).join("\n\n");
    super(`${summary}.\n${detail}`, { cause });
    this.code = failure.code;
    this.field = failure.field;
    this.obstacle = failure.obstacle;
    this.step = step;
    this.summary = summary;
    this.detail = detail;
  }
}

/** A call's `timeoutSeconds` ran out, outside any node's run. Ironic carries on, and the same call resumes the work. */
export class TimeoutError extends IronicError {
  override name = "TimeoutError";
}

/** Ironic has no node with this UUID or name. */
export class NodeNotFoundError extends IronicError {
  override name = "NodeNotFoundError";

  constructor(readonly ident: string) {
    super(`Ironic has no node ${JSON.stringify(ident)}.`);
  }
}

/** An object of that name exists, and no unfinished work of ours made it. */
export class NameTakenError extends IronicError {
  override name = "NameTakenError";
  readonly existing: { name: string | null; uuid: string };

  constructor(
    readonly type: "node" | "allocation",
    { name, uuid }: NameTakenError["existing"],
    advice?: string,
  ) {
    super(`The ${type} "${name}" already exists, as ${uuid}.${advice ? `\n${advice}` : ""}`);
    this.existing = { name, uuid };
  }
}

/** No node could be reserved. No failed allocation is left behind. */
export class AllocationError extends IronicError {
  override name = "AllocationError";

  constructor(
    message: string,
    /** Finished allocations of the same request, from other runs. One may be what a killed run did not save. */
    readonly alike: readonly Allocation[] = [],
  ) {
    super(message);
  }
}

/** Some hosts of an `install` have failed. */
export class InstallError extends IronicError {
  override name = "InstallError";

  constructor(
    summary: string,
    readonly failures: readonly { name: string; error: Error }[],
  ) {
    super([summary, ...failures.map(({ name, error }) => `${name}: ${error.message}`)].join("\n\n"));
  }
}

/** One of this product's commands for a node, as advice quotes it. */
export function nodeCommand(verb: "reboot" | "release", node?: Pick<Node, "name" | "uuid">, flag?: string): string {
  return `"${["terraform-provider-ironic node", verb, node ? (node.name ?? node.uuid) : "NODE", flag].filter(Boolean).join(" ")}"`;
}
