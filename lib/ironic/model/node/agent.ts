import type { Node } from "../wire/replies";

// What a node's record tells of the agent, which Ironic boots on the machine to work on it.

/** Ironic's spellings of the two values. */
const YES = /^(1|t|true|on|y|yes)$/i;
const NO = /^(0|f|false|off|n|no)$/i;

/** Null where the node leaves it to the server, whose default the API does not tell. */
export function fastTrackOf({ driver_info }: Pick<Node, "driver_info">): boolean | null {
  const { fast_track } = driver_info;
  const text = typeof fast_track === "object" ? "" : String(fast_track).trim();
  if (YES.test(text)) return true;
  return NO.test(text) ? false : null;
}

/** Whether the agent has called since Ironic last powered the machine off. Only fast track leaves a node at rest so. */
export function agentIsUp({ power_state, driver_internal_info }: Node): boolean {
  return power_state === "power on" && Boolean(driver_internal_info?.agent_url);
}
