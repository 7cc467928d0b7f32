import * as z from "zod";
import { abilitiesFor } from "../../lib/ironic/backend";
import type { Progress } from "../../lib/ironic/engine";
import { type Failure, type Node, NodeError, nodeLabel, nodeWith } from "../../lib/ironic/model";
import { type Effect, type NodeGoal, preview } from "../../lib/ironic/planner";
import { show } from "../../lib/problem";
import { type Drain, drainHooks, duration, findNode, report, secondsOf } from "../common";
import type { Connection } from "../connection";
import {
  type Connected,
  DiagnosticError,
  Diagnostics,
  isKnown,
  optional,
  required,
  string,
  type Unknown,
} from "../plugin";

export const targetFields = {
  node_uuid: required(string(z.string().min(1, "Name a node")), "UUID or name of the node."),
  timeout: optional(duration, 'How long to wait, such as "45m" or "1h30m". Three hours by default.'),
};

/**
 * What an action may do. Terraform keeps nothing of an action's plan, so that is the preview of its goal on a node
 * that it is meant for, which the configuration alone decides.
 */
export function effectsOfOneOff(goal: NodeGoal): Effect[] {
  // Steps that suit either kind of node can do more to an idle one, and a power change to a deployed one.
  const isIdle = goal.oneOff?.ifDeployed ?? (goal.steps && !goal.oneOff?.ifIdle);
  const provision_state = isIdle ? "available" : "active";
  const node = nodeWith({ provision_state, target_raid_config: { logical_disks: [] } });
  return preview({ node }, goal).effects;
}

interface Planning extends Connected<Connection> {
  readonly config: { node_uuid: string | Unknown; drain?: unknown };
}

/**
 * Says what the action will do to the node. A refusal is only a warning here, because the same apply may deploy or
 * undeploy the node first. Returns the node, if it exists already.
 */
export async function announce(args: Planning, goal: NodeGoal, fate: string, detail: string) {
  const { config, connection, diagnostics } = args;
  connection.requireAbilities(abilitiesFor(goal));
  const ident = isKnown(config.node_uuid) ? config.node_uuid : undefined;
  const node = ident ? await findNode(args, ident) : undefined;
  const label = node ? nodeLabel(node) : show(ident);
  const subject = ident ? `Node ${label}` : "A node that is not known yet";
  diagnostics.warn(`${subject} ${fate}`, detail);

  const refusal =
    node && preview({ node }, { ...goal, effects: effectsOfOneOff(goal), drains: Boolean(config.drain) }).refusal;
  if (refusal) warnOfRefusedAction(diagnostics, node, refusal);
  return node;
}

export function warnOfRefusedAction(diagnostics: Diagnostics, node: Node, { reason, advice }: Failure): void {
  diagnostics.warn(`Node ${nodeLabel(node)} ${reason}`, `As it is now, the action is refused. ${advice}`);
}

interface Invocation extends Connected<Connection> {
  readonly config: { node_uuid: string; timeout: string | null; drain?: Drain | null };
  readonly progress: (message: string) => void;
}

/** Takes the node to the goal, and shows each state and step. */
export async function carryOut(args: Invocation, goal: NodeGoal): Promise<Node> {
  const { config, connection, progress, signal } = args;
  const onProgress = (event: Progress) => {
    const line = lineOf(event);
    if (line) progress(`Node ${nodeLabel(event.node)}: ${line}`);
    report(args, event);
  };
  const options = { signal, timeoutSeconds: secondsOf(config.timeout), onProgress, ...drainHooks(args, config.drain) };
  try {
    return await connection.engine.configure(config.node_uuid, { ...goal, effects: effectsOfOneOff(goal) }, options);
  } catch (error) {
    // The arguments that errors point at are those of ironic_node.
    throw error instanceof NodeError ? new DiagnosticError(error.summary, error.detail) : error;
  }
}

function lineOf(event: Progress): string | undefined {
  if (event.kind === "state") return [event.node.provision_state, event.step].filter(Boolean).join(", ");
  if (event.kind !== "write") return undefined;
  if (event.write.kind === "power") return `sent "${event.write.target}"`;
  return event.write.kind === "transition" ? `sent "${event.write.transition.target}"` : undefined;
}
