import {
  failed,
  isAbandoned,
  isIn,
  isReboot,
  powerStateAfter,
  type PowerTarget,
  refused,
  visibleError,
} from "../../model";
import type { Action } from "../action";
import { ABANDONED } from "../allocation/failover";
import type { NodeGoal, Situation } from "../goal";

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
