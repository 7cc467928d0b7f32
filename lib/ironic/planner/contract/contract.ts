import { type Failure, refused } from "../../model";
import type { Action } from "../action";
import { standing } from "../attempts";
import type { Situation } from "../goal";
import { describeEffect, effectsOf, ERASURES, isDisruptive, type PlannedEffect } from "./effects";

/** The `field` of a refusal for going beyond the plan. */
export const UNPLANNED = "effects";

/** Refuses an action that would erase or reboot beyond the goal's effects. Each planned effect allows its step once. */
export function refusalIfUnplanned({ node, goal, attempts }: Situation, action: Action): Failure | undefined {
  if (typeof goal.effects !== "object" || (action.kind !== "transition" && action.kind !== "power")) return undefined;

  const unused = [...goal.effects];
  const useUp = (allows: (planned: PlannedEffect) => boolean) => {
    const index = unused.findIndex(allows);
    if (index >= 0) unused.splice(index, 1);
    return index >= 0;
  };
  for (const { step } of standing(attempts).flatMap((attempt) => effectsOf(node, attempt))) {
    useUp((planned) => planned.step === step);
  }
  const unplanned = effectsOf(node, action)
    .filter(isDisruptive)
    .filter((effect) => !useUp((planned) => covers(planned, effect)));
  if (unplanned.length === 0) return undefined;

  return refused(
    `needs a step that the plan did not list: ${unplanned.map(describeEffect).join(", ")}`,
    "The node has changed since the plan was made, and the step was not started. Make a new plan, and read it.",
    UNPLANNED,
  );
}

function covers(planned: PlannedEffect, effect: PlannedEffect): boolean {
  const erasesEnough = ERASURES.indexOf(planned.erases) >= ERASURES.indexOf(effect.erases);
  return planned.step === effect.step && erasesEnough && (planned.reboots || !effect.reboots);
}
