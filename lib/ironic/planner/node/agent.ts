import type { Step } from "../../../step";
import { agentIsUp, fastTrackOf, isDeployed, isIn, type Node, type Verb } from "../../model";
import type { Action, Reading } from "../action";
import { attempted } from "../attempts";
import { effectsOf, inspectsInBand } from "../contract/effects";
import type { RemoveGoal, Situation } from "../goal";

// From API 1.109 on, Ironic boots no agent for BIOS steps alone, and waits until the BMC says that a system is starting.
// Some BMCs never say so, and an idle machine has no system. Only a step of the agent's makes Ironic boot it.

const SKIPS_AGENT = 109;
const SYSTEM_STARTED = ["OSBootStarted", "OSRunning"];

/** The agent's steps that do least: one drops the kernel's stored crash logs, and the other has no files to write. */
export const AGENT_STEPS = {
  clean: { interface: "deploy", step: "erase_pstore" },
  service: { interface: "deploy", step: "inject_files" },
} as const satisfies Record<string, Step>;

export const setsOnlyBios = (steps: readonly Step[]) =>
  steps.length > 0 && steps.every((step) => step.interface === "bios");

/** The steps, with one that boots the agent if Ironic might otherwise wait for ever. */
export function withAgentBoot(
  node: Node,
  reading: Reading | null | undefined,
  verb: keyof typeof AGENT_STEPS,
  steps: Step[],
): Step[] {
  if (!reading || reading.apiVersion < SKIPS_AGENT || !setsOnlyBios(steps)) return steps;
  if (!node.bios_interface?.endsWith("redfish")) return steps;
  const progress = reading.hardware.boot_progress;
  const mayWait =
    verb === "clean"
      ? !reading.isLive || progress !== null
      : progress !== null && !SYSTEM_STARTED.includes(progress) && node.properties.inject_files === undefined;
  return mayWait ? [...steps, AGENT_STEPS[verb]] : steps;
}

/** The steps less that one, which erases no disk and is a part of the reboot that they list. */
export function withoutAgentBoot(steps: readonly Step[]): readonly Step[] {
  const last = steps.at(-1);
  const isOurs = !last?.args && Object.values(AGENT_STEPS).some(({ step }) => step === last?.step);
  return isOurs && setsOnlyBios(steps.slice(0, -1)) ? steps.slice(0, -1) : steps;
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
