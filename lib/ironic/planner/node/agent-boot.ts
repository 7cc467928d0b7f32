import type { Step } from "../../../step";
import { can } from "../../model";
import type { NodeGoal, Situation } from "../goal";

// From API 1.109 on, Ironic boots no agent for BIOS steps alone, and waits until the BMC says that a system is starting.
// Some BMCs never say so, and an idle machine has no system. Only a step of the agent's makes Ironic boot it.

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
  { node, goal, hardware: reading }: Situation<NodeGoal>,
  verb: keyof typeof AGENT_STEPS,
  steps: Step[],
): Step[] {
  if (!reading || !can(goal.apiVersion, "change the BIOS without booting the agent") || !setsOnlyBios(steps))
    return steps;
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
