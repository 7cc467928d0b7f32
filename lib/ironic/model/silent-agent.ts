import type { Node, Port } from "./replies";
import { AGENT_BOOT_STEP, currentStep, isIn } from "./states";

// An agent that never calls Ironic. Ironic only waits, so the likely causes are ours to name.

/** Whether Ironic waits for the first call of an agent that it has tried to boot. */
export function awaitsAgent(node: Node): boolean {
  if (isIn(node, "inspect wait")) return true;
  if (node.driver_internal_info?.redacted) return false;
  const step = currentStep(node);
  // Any other step may be waiting for the BMC instead.
  const isBooting = step === undefined || step === AGENT_BOOT_STEP;
  return (
    isIn(node, "clean wait", "wait call-back", "service wait") && isBooting && !node.driver_internal_info?.agent_url
  );
}

/** A cleaning or servicing that ran out of time names its step, which is empty if the agent never called. */
const GAVE_UP = /timeout reached while (waiting for callback|inspecting|(cleaning|servicing) .*step (\{\}|None))/is;

/** Whether this error of Ironic's says that it has stopped waiting for the agent. */
export function gaveUpOnAgent(lastError: string | undefined): boolean {
  return GAVE_UP.test(lastError ?? "");
}

/** The likely causes, the likeliest first. Without `ports`, they could not be read. */
export function silentAgentAdvice(node: Node, ports: readonly Port[] | undefined): string {
  const isInspection = isIn(node, "inspect wait", "inspect failed");
  if (ports?.length === 0 && !isInspection) {
    return (
      "Ironic has not heard from the agent. The node has no port, and Ironic finds an agent's node by its MAC address.\n" +
      "Give the node a port with the machine's MAC address, or have it inspected, which makes the ports. Then try again."
    );
  }
  return [
    "Ironic has not heard from the agent. The likely causes:",
    `- ${portCause(ports)}`,
    `- The machine did not boot the agent. Watch its console. ${bootPath(node)}`,
    "- The agent has no address, from DHCP or the node's network_data, or cannot reach Ironic's API.",
    "Correct that and try again. A machine whose console shows that it is still booting only needs more time.",
  ].join("\n");
}

function portCause(ports: readonly Port[] | undefined): string {
  if (ports?.length === 0)
    return "The node has no port, and Ironic could not tell the machine by its BMC. Give it one.";
  const addresses = ports ? ` (${ports.map(({ address }) => address).join(", ")})` : "";
  return `A wrong MAC address: one of the node's ports${addresses} must be a network card of this machine.`;
}

function bootPath({ boot_interface }: Node): string {
  if (boot_interface?.includes("virtual-media")) return "Its BMC must reach Ironic's HTTP server, for the boot ISO.";
  return "It must reach the DHCP server and Ironic's boot files.";
}
