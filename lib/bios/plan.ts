import { type Problem, show, throwIfInvalid } from "../problem";
import type { Step } from "../step";
import { type BiosAttribute, choicesOf, hasGuessedType, holds, isPassword, mayUnlock } from "./attribute";
import { type BiosRequest, type BiosValue, parseBios } from "./request";
import { pathOf, resolve, type Wish } from "./resolve";

export interface BiosSetting {
  name: string;
  value: BiosValue;
}

export interface BiosOptions {
  /** The node's settings. When absent or empty, nothing can be checked and no switch can be resolved. */
  current?: readonly BiosAttribute[] | undefined;
  /** The request last applied. Passwords cannot be read back, so they are sent unless this has the same value. */
  applied?: BiosRequest | undefined;
}

export interface BiosPlan {
  /** Everything wanted, in this node's names and types. */
  settings: BiosSetting[];
  /** The settings that differ from the node's. Only these are sent, since each step costs a reboot. */
  changes: BiosSetting[];
  /** Settings that the node lists as read-only come last, in a step of their own. */
  steps: Step[];
  warnings: string[];
  /** What to try if the steps fail, for each change that rests on a guess. */
  advice: string[];
}

/** A wish for a setting that the node has. */
type Placed = Wish & { attribute: BiosAttribute };

/** Turns a request into the clean steps for one node. Throws when the node would not take it. */
export function planBios(request: BiosRequest | undefined, { current = [], applied }: BiosOptions = {}): BiosPlan {
  const wishes = resolve(parseBios(request), current);
  const placed = wishes.filter((wish): wish is Placed => wish.attribute !== undefined);
  const firstFor = ({ attribute }: Placed) => placed.find((other) => other.attribute.name === attribute.name);
  const wanted = placed.filter((wish) => firstFor(wish) === wish);
  const earlier = resolve(parseBios(applied), current);
  const changing = wanted.filter(({ attribute, value }) =>
    isPassword(attribute)
      ? !earlier.some((old) => old.attribute?.name === attribute.name && old.value === value)
      : current.length === 0 || !holds(attribute, value),
  );

  const hasWritable = wanted.some(({ attribute }) => !attribute.read_only);
  throwIfInvalid([
    ...wishes.flatMap((wish) => problemOf(wish, wish.attribute ? undefined : wish.refusal)),
    ...placed.flatMap((wish) => problemOf(wish, clash(firstFor(wish), wish))),
    ...changing.flatMap((wish) => problemOf(wish, refusalIfLocked(wish, hasWritable) ?? wish.refusal)),
  ]);

  const rounds = [false, true].map((locked) => changing.filter((wish) => Boolean(wish.attribute.read_only) === locked));
  return {
    settings: wanted.map(settingOf),
    changes: changing.map(settingOf),
    steps: rounds.filter((round) => round.length > 0).map(stepFor),
    warnings: [...wishes.flatMap(({ waiver }) => waiver ?? []), ...warningsOf(changing, current)],
    advice: changing.flatMap((wish) => adviceOn(wish) ?? []),
  };
}

const settingOf = ({ attribute, value }: Placed): BiosSetting => ({ name: attribute.name, value });

function stepFor(changes: readonly Placed[]): Step {
  return { interface: "bios", step: "apply_configuration", args: { settings: changes.map(settingOf) } };
}

function problemOf(wish: Wish, message: string | undefined): Problem[] {
  return message === undefined ? [] : [{ path: pathOf(wish), message }];
}

function clash(first: Placed | undefined, { attribute, value }: Placed): string | undefined {
  if (!first || first.value === value) return undefined;
  const values = isPassword(attribute) ? "two values" : `both ${show(first.value)} and ${show(value)}`;
  return `${attribute.name} is set to ${values}. Set it in one place.`;
}

/** The list does not say what unlocks a setting, so any other in the request may. */
function refusalIfLocked({ attribute }: Placed, hasWritable: boolean): string | undefined {
  if (!attribute.read_only || (hasWritable && mayUnlock(attribute))) return undefined;
  const at = isPassword(attribute) ? "" : `, at ${show(attribute.value)}`;
  const otherwise = mayUnlock(attribute) ? ", or name the setting that unlocks it too" : "";
  return `${attribute.name} is read-only on this node${at}. Leave it out${otherwise}.`;
}

function warningsOf(changing: readonly Placed[], current: readonly BiosAttribute[]): string[] {
  const warnings = changing
    .filter(({ attribute }) => isPassword(attribute))
    .map(
      ({ attribute }) =>
        `${attribute.name} is a password. It cannot be read back, so it is sent without being compared.`,
    );
  if (changing.length > 0 && current.length === 0) {
    warnings.push("The node lists no BIOS settings, so no name or value could be checked. They are sent as written.");
  }
  return warnings;
}

function adviceOn({ source, attribute, value }: Placed): string | undefined {
  const { name } = attribute;
  if (attribute.read_only) {
    return (
      `${name} is listed as read-only, and was sent in case another setting unlocks it. Newer Ironic refuses that, ` +
      "and updates its entry only when the value changes. Set it at the BMC, and leave it out here."
    );
  }
  if (attribute.allowable_values?.length && choicesOf(attribute).length === 0) {
    return (
      `The values listed for ${name} lack its current one, so ${show(value)} was sent unchecked. Newer Ironic ` +
      "refuses any value outside that list. Then set it at the BMC, and leave it out here."
    );
  }
  if (source.kind !== "setting" || !hasGuessedType(attribute, value)) return undefined;
  const stated = `types = { ${show(source.key)} = "string" }`;
  return `The node lists no type for ${name}, so it was sent as a ${typeof value}. If the BMC wants text, add ${stated}.`;
}
