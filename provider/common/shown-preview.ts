import { describeEffect, harmless, type PlannedEffect, type Preview, uncertain } from "../../lib/ironic/planner";
import { bool, computed, isKnown, list, object, sameJson, type StateOf, string, unknown } from "../plugin";

// How a preview shows in a plan.

const effect = object({ step: string(), erases: string(), reboots: bool() });

export const previewFields = {
  operations: computed(
    list(string()),
    "What this change does, in order, with what it erases or reboots. A refresh empties it.",
  ),
  effects: computed(
    list(effect),
    "The same for programs: each operation's `step`, what it `erases` at worst (`none`, `root_disk` or `all_disks`), " +
      "and whether it `reboots` the machine or stops its system. The apply goes no further.",
  ),
  refusal: computed(
    object({ reason: string(), obstacle: string() }),
    "Set when the apply will refuse the planned change: the `reason`, and the `obstacle` that would have to go first " +
      "(`deployed`, `maintenance` or `protected`), if there is one.",
  ),
  // The CLIs cannot show a stored state, nor a plan with -target, that holds an attribute which the schema lacks.
  replace_warning: computed(string(), "Always null. The `operations` of a replacement say what it erases."),
};

export type ShownPreview = StateOf<typeof previewFields>;

export const UNKNOWN_PREVIEW = {
  operations: unknown,
  effects: unknown,
  refusal: unknown,
  replace_warning: null,
} as const;

/** Of a resource that has been imported or moved, and not changed. */
export const NO_PREVIEW: ShownPreview = { operations: [], effects: [], refusal: null, replace_warning: null };

/** A plan shows only what differs from the state, so a refresh drops the last change's steps. Null ones mark an upgrade. */
export function withoutPreview({ operations }: ShownPreview): Partial<ShownPreview> {
  return operations === null ? {} : NO_PREVIEW;
}

/** The step of a change that touches only Ironic's record, or only the state. */
export const UPDATE = "update";

/** The step of a change that only waits for an installation which an earlier run began. */
export const FINISH_DEPLOYING = "finish deploying";

export function showPreview({ effects, refusal }: Preview, otherwise = UPDATE): ShownPreview {
  const listed = effects.length > 0 ? effects : [harmless(otherwise)];
  return {
    operations: listed.map(describeEffect),
    effects: listed.map(({ step, erases, reboots }) => ({ step, erases, reboots })),
    refusal: refusal ? { reason: refusal.reason, obstacle: refusal.obstacle ?? null } : null,
    replace_warning: null,
  };
}

export const ONLY_UPDATE = showPreview({ effects: [], refusal: undefined });

/** The effects that an apply is held to. */
export function plannedEffects({ effects }: Pick<ShownPreview, "effects">): PlannedEffect[] {
  return (effects ?? []) as PlannedEffect[];
}

/** The preview of a change in which values that are not known yet were given their worst. */
export function atWorst({ effects }: Preview): Preview {
  return { effects: effects.map(uncertain), refusal: undefined };
}

/**
 * Whether something known differs. If only unknown values do, the plan made during apply may find no change at all,
 * and no preview can be promised.
 */
export function surelyChanged<T extends object>(prior: T, planned: { [Key in keyof T]: unknown }): boolean {
  return (Object.keys(prior) as (keyof T)[]).some(
    (key) => isKnown(planned[key]) && !sameJson(prior[key], planned[key]),
  );
}

/** The planned values, with a stand-in for each that is not wholly known. */
export function replaceUnknowns<T extends object>(planned: { [Key in keyof T]: unknown }, standIns: T): T {
  const known = Object.entries(planned).filter(([, value]) => isKnown(value));
  return { ...standIns, ...Object.fromEntries(known) };
}
