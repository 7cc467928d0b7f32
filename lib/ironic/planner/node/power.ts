import {
  agentIsUp,
  failed,
  fastTrackOf,
  isAbandoned,
  isDeployed,
  isIn,
  isReboot,
  type Node,
  powerStateAfter,
  type PowerTarget,
  refused,
  type Verb,
  visibleError,
} from "../../model";
import type { Action } from "../action";
import { ABANDONED } from "../allocation/failover";
import { attempted } from "../attempts";
import { effectsOf, inspectsInBand } from "../contract/effects";
import type { NodeGoal, RemoveGoal, Situation } from "../goal";

const CHECK_BMC = "Check the BMC, then try again.";
const STAYS_ON =
  'Its system was asked to shut down, and the power was not cut. Try again, or use "power off" to cut it.';

/** The request that takes the machine to this target, or the failure of the one that was sent. */
export function switchPower(
  { node, goal, attempts }: Situation<NodeGoal>,
  target: PowerTarget | undefined,
): Action | undefined {
  if (!target) return undefined;
  const justSent = attempts.findLast(({ kind }) => kind === "power" || kind === "transition")?.kind === "power";
  const arrived = node.power_state === powerStateAfter(target);
  // A reboot ends in the state that it began in, so only Ironic's last error tells how it went.
  const finished = isReboot(target) ? arrived && justSent && !visibleError(node) : arrived;
  if (finished) return undefined;
  if (justSent) return failed(`did not reach "${target}"`, target === "soft power off" ? STAYS_ON : CHECK_BMC, "power");
  if (isAbandoned(node) && powerStateAfter(target) === "power on") return ABANDONED;
  if (node.disable_power_off && powerStateAfter(target) === "power off") {
    return refused("must not be powered off", 'Set "disable_power_off" to false first.', "power");
  }
  return { kind: "power", target, timeoutSeconds: goal.powerTimeoutSeconds };
}

/** Allocations pass over a node whose power state is unknown, and any request makes it known. */
export function powerForAllocation({ node, goal }: Situation<NodeGoal>): PowerTarget | undefined {
  if (goal.state !== "available" || !isIn(node, "available") || node.power_state) return undefined;
  return node.disable_power_off ? "power on" : "power off";
}

// Under fast track Ironic does not restart a machine on which it believes the agent to run, and leaves an idle one on.

/** The most that Ironic allows for its `fast_track_timeout`, in milliseconds. */
const TRUSTED_FOR = 300_000;
const BOOTING_VERBS: readonly Verb[] = ["clean", "provide", "active", "rebuild"];

/** What must come before a verb that boots the agent, if Ironic would skip that boot and then wait in vain. */
export function powerOffBefore({ node, attempts }: Situation, action: Action): Action | undefined {
  if (action.kind !== "transition" || !BOOTING_VERBS.includes(action.transition.target)) return undefined;
  if (!mayBeMistakenForAgent(node) || !effectsOf(node, action).some(({ reboots }) => reboots)) return undefined;
  if (attempts.findLast(({ kind }) => kind === "power" || kind === "transition")?.kind === "power") return undefined;
  // A running system is not stopped for a verb that Ironic would then refuse.
  if (isDeployed(node) && !attempted(attempts, "validate")) return { kind: "validate" };
  return { kind: "power", target: "power off", beginsReboot: true };
}

function mayBeMistakenForAgent(node: Node): boolean {
  if (fastTrackOf(node) === false || node.disable_power_off || node.power_state !== "power on") return false;
  const isRecent = (stamp: string | null) => Date.parse(node.updated_at ?? "") - Date.parse(stamp ?? "") <= TRUSTED_FOR;
  // Ironic remembers the agent that deployed a system, because that agent powered the machine off by itself.
  const remembersAgent = agentIsUp(node) && isRecent(`${node.driver_internal_info?.agent_last_heartbeat}Z`);
  // Ironic 39 also expects an agent after any inspection, even one through the BMC, which revokes the agent's token.
  const expectsAgent = isRecent(node.inspection_finished_at);
  if (isDeployed(node)) return remembersAgent || expectsAgent;
  return expectsAgent && !agentIsUp(node) && !inspectsInBand(node.inspect_interface);
}

/** Nothing would ever stop the agent of a node that Ironic has forgotten. A BMC that fails does not keep the record. */
export function stopAgentBeforeRemoval({ node, goal, attempts }: Situation<RemoveGoal>): Action | undefined {
  const isLeftAlone = goal.mode === "detach" || node.maintenance || node.disable_power_off;
  const runsAgent = isIn(node, "manageable", "available") && agentIsUp(node);
  return runsAgent && !isLeftAlone && !attempted(attempts, "power")
    ? { kind: "power", target: "power off" }
    : undefined;
}
