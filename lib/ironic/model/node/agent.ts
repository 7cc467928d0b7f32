import { parseBoolean } from "../../../input";
import type { Node, Port } from "../wire/replies";
import { AGENT_BOOT_STEP, currentStep, isIn } from "../wire/states";

// What a node's record tells of the agent, which Ironic boots on the machine to work on it.

export const FAST_TRACK = "/driver_info/fast_track";

/** Null where the node leaves it to the server, whose default the API does not tell. */
export function fastTrackOf({ driver_info }: Pick<Node, "driver_info">): boolean | null {
  return parseBoolean(driver_info.fast_track) ?? null;
}

/** Whether the agent has called since Ironic last powered the machine off. Only fast track leaves a node at rest so. */
export function agentIsUp({ power_state, driver_internal_info }: Node): boolean {
  return power_state === "power on" && Boolean(driver_internal_info?.agent_url);
}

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
const AGENT_TIMEOUT =
  /timeout reached while (waiting for callback|inspecting|(cleaning|servicing) .*step (\{\}|None))/is;

/** Whether this error of Ironic's says that it has stopped waiting for the agent. */
export function gaveUpOnAgent(lastError: string | undefined): boolean {
  return AGENT_TIMEOUT.test(lastError ?? "");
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

// Ironic 39 ends a BIOS step only once every setting reads back. If the BMC drops one, Ironic waits and names no cause.

/** Whether Ironic waits for a machine to take its BIOS settings. */
export function awaitsBios(node: Node): boolean {
  return isIn(node, "clean wait", "service wait") && currentStep(node) === "bios.apply_configuration";
}

/** The error quotes the step as a Python dictionary, whose keys come in any order. */
const BIOS_TIMEOUT =
  /timeout reached while (cleaning|servicing) (?=.*'interface': 'bios')(?=.*'apply_configuration')/is;

/** Whether this error of Ironic's says that it has stopped waiting for the settings. */
export function gaveUpOnBios(lastError: string | undefined): boolean {
  return BIOS_TIMEOUT.test(lastError ?? "");
}

export const SILENT_BIOS_ADVICE =
  "Ironic has not seen the machine come back with the new BIOS settings. The BMC may have ignored one of them.\n" +
  "Look at its pending settings and its log, then correct or remove that setting and try again. " +
  "A machine whose console shows that it is still booting only needs more time.";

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
