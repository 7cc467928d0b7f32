import type { Node } from "./replies";
import { AGENT_BOOT_STEP, currentStep, isIn } from "./states";

// Ironic goes on from booting the agent only if it has asked the agent for its steps once. If Ironic dies just after
// asking, it asks again and then waits for good, because the agent's heartbeats keep its timeout from firing.

/** Whether the agent has called, and yet the deployment is still at the step that boots it. */
export function isStalledAtBoot(node: Node): boolean {
  return (
    isIn(node, "wait call-back") && currentStep(node) === AGENT_BOOT_STEP && !!node.driver_internal_info?.agent_url
  );
}

export const STALLED_DEPLOYMENT_ADVICE =
  "The agent has called, but Ironic has not begun to write the image. Try again, or raise the timeout.\n" +
  "If Ironic was restarted just as the agent first called, it never goes on. Destroy this deployment and make it again.";
