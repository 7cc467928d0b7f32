import type { NodeGoal } from "../../lib/ironic/planner";
import { entry } from "../../lib/json";
import type { StepFields } from "../common";
import type { Draft, Fields } from "../plugin";
import { power, powerGoal } from "./power";
import { type Consents, runRunbook, worstRunbookGoal } from "./runbook";
import { clean, cleanGoal, inspect, INSPECTION, service, serviceGoal, stepsToClean, stepsToService } from "./steps";

export const actions = [power, inspect, clean, service, runRunbook];

const GOALS: Record<string, (config: Fields) => NodeGoal> = {
  // A reboot begins by powering off, which is all the harm that it does.
  ironic_power: ({ target, allow_reboot }) =>
    powerGoal(target === "power on" ? target : "power off", allow_reboot as Draft<boolean | null>),
  ironic_inspect: () => INSPECTION,
  ironic_clean: ({ step }) => cleanGoal(stepsToClean(step as Draft<StepFields[]>)),
  ironic_service: ({ step }) => serviceGoal(stepsToService(step as Draft<StepFields[]>)),
  ironic_run_runbook: ({ allow_erase, allow_reboot }) => worstRunbookGoal({ allow_erase, allow_reboot } as Consents),
};

/** The most that an action with this configuration can ask for. */
export function worstGoalOf(type: string, config: Fields): NodeGoal {
  return entry(GOALS, type)?.(config) ?? { kind: "node", effects: "unchecked" };
}
