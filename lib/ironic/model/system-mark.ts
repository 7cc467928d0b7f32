import { fingerprint, RECORD_KEY } from "./records";
import type { Node } from "./replies";
import { isIn } from "./states";

/** What identifies a system that carries no claim, because something else installed it. */
export interface SystemMark {
  /** The node's `provision_updated_at`. */
  stamp: string | null;
  /** Of `instance_info`. */
  info: string;
  instance: string | null;
  /** When the agent last listed its deploy steps. */
  agent: string | null;
}

/** Keys of `instance_info` that change while the system stays. */
const PASSING_KEYS = ["display_name", "rescue_password", "hashed_rescue_password", RECORD_KEY];

/** The deploy interfaces that boot the agent for every installation. */
export const AGENT_INTERFACES = ["direct", "custom-agent", "bootc"];

/** `earlier` fills in for a node from a list, which does not tell of the agent. */
export function markOf(node: Node, earlier?: SystemMark): SystemMark {
  const { driver_internal_info: internal } = node;
  const lasting = Object.entries(node.instance_info).filter(([key]) => !PASSING_KEYS.includes(key));
  return {
    stamp: node.provision_updated_at,
    info: fingerprint(Object.fromEntries(lasting)),
    instance: node.instance_uuid,
    agent: (internal === undefined ? earlier?.agent : internal?.agent_cached_deploy_steps_refreshed) ?? null,
  };
}

/** Whether the node's system is the one that was marked. Where that cannot be told, it is not. */
export function bearsMark(node: Node, mark: SystemMark): boolean {
  if (node.provision_updated_at === mark.stamp) return true;
  // Servicing and rescue move the stamp too, so it takes more to tell them from a new installation.
  if (isIn(node, "deploying", "wait call-back", "deploy hold", "deploy failed", "error")) return false;
  const now = markOf(node);
  if (now.agent !== mark.agent || now.info !== mark.info) return false;
  const agentTells = AGENT_INTERFACES.includes(node.deploy_interface ?? "") && !node.driver_internal_info?.redacted;
  return agentTells || (mark.instance !== null && now.instance === mark.instance);
}
