import * as z from "zod";
import type { NodeWish, Progress } from "../../lib/ironic/engine";
import { factsOf, type Failure, type Node, NodeError, nodeLabel, readJournal, refuse } from "../../lib/ironic/model";
import { report, secondsOf } from "../common";
import type { Connection } from "../connection";
import { describeError } from "../errors";
import { type Connected, DiagnosticError, isKnown, optional, required, string, type Unknown } from "../plugin";

export const targetFields = {
  node_uuid: required(string(z.string().min(1, "Name a node")), "UUID or name of the node."),
  timeout: optional(
    string(z.string().refine((text) => text === "" || secondsOf(text), 'Use a duration such as "45m" or "1h30m"')),
    'How long to wait, such as "45m" or "1h30m". Three hours by default.',
  ),
};

/** Why the action must not run on the node as it is, if it must not. */
export type Guard = (node: Node) => Failure | undefined;

/** The engine finishes whatever it finds half-done. An action must not do that where the plan did not say so. */
function unfinished(node: Node, request: NodeWish): Failure | undefined {
  if (factsOf(node)?.motion === "busy") return undefined;
  const { phase, work } = readJournal(node);
  // After RAID steps, making the node available again erases its disks.
  const erases = work?.raidTouched ?? work?.intent?.raid;
  if (phase !== "creating" && !erases && !(request.power && work?.wasAvailable)) return undefined;
  return refuse("has a change that did not finish", "Apply its ironic_node, or repeat the action that failed, first.");
}

interface Planning extends Connected<Connection> {
  readonly config: { node_uuid: string | Unknown };
}

/**
 * Says what the action will do to the node. A refusal is only a warning here, because the same apply may deploy or
 * undeploy the node first.
 */
export async function announce(args: Planning, effect: string, detail: string, guard: Guard): Promise<void> {
  const { config, connection, diagnostics, signal } = args;
  const ident = isKnown(config.node_uuid) ? config.node_uuid : undefined;
  const node = ident && !connection.pending ? await connection.ironic.client.nodes.find(ident, { signal }) : undefined;
  const subject = node ? `Node ${nodeLabel(node)}` : ident ? `Node "${ident}"` : "A node that is not known yet";
  diagnostics.warn(`${subject} ${effect}`, detail);
  const refusal = node && guard(node);
  if (refusal)
    diagnostics.warn(`${subject} ${refusal.reason}`, `As it is now, the action is refused. ${refusal.advice}`);
}

interface Invocation extends Connected<Connection> {
  readonly config: { node_uuid: string; timeout: string | null };
  readonly progress: (message: string) => void;
}

/** Takes the node through the engine, and shows each state and step. */
export async function carryOut(args: Invocation, request: NodeWish, guard: Guard): Promise<Node> {
  const { config, connection, progress, signal } = args;
  const { ironic } = connection;
  const check = (node: Node) => {
    const refusal = guard(node) ?? unfinished(node, request);
    if (refusal) throw new NodeError(node, refusal);
  };
  let started = false;
  const onProgress = (event: Progress) => {
    // The node may be deployed while we wait for it, so the guard sees every state up to the first real step.
    if (event.kind === "state" && !started) check(event.node);
    if (event.kind === "write" && ["transition", "power"].includes(event.write.kind)) started = true;
    const line = lineOf(event);
    if (line) progress(`Node ${nodeLabel(event.node)}: ${line}`);
    report(args, event);
  };
  try {
    const timeoutSeconds = secondsOf(config.timeout);
    return await ironic.configure(config.node_uuid, request, { signal, timeoutSeconds, onProgress });
  } catch (error) {
    // The arguments that errors point at are those of ironic_node.
    const problem = describeError(error);
    throw problem ? new DiagnosticError(problem.summary, problem.detail) : error;
  }
}

function lineOf(event: Progress): string | undefined {
  if (event.kind === "state") return [event.node.provision_state, event.step].filter(Boolean).join(", ");
  if (event.kind !== "write") return undefined;
  if (event.write.kind === "power") return `sent "${event.write.target}"`;
  return event.write.kind === "transition" ? `sent "${event.write.transition.target}"` : undefined;
}
