import { type Problem, show, throwIfInvalid } from "../problem";
import type { Step } from "../step";
import { type BiosAttribute, holds, isPassword } from "./attribute";
import { type BiosRequest, type BiosValue, parseRequest } from "./request";
import { pathOf, resolve } from "./resolve";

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
  steps: Step[];
  warnings: string[];
}

/** Turns a request into the clean step for one node. Throws when the node would not take it. */
export function planBios(request: BiosRequest | undefined, { current = [], applied }: BiosOptions = {}): BiosPlan {
  const settings: BiosSetting[] = [];
  const changes: BiosSetting[] = [];
  const warnings: string[] = [];
  const problems: Problem[] = [];
  const earlier = resolve(parseRequest(applied), current);

  for (const wish of resolve(parseRequest(request), current)) {
    const { attribute, value, refusal } = wish;
    const report = (message: string) => problems.push({ path: pathOf(wish), message });
    if (!attribute) {
      if (refusal) report(refusal);
      continue;
    }

    const { name } = attribute;
    const secret = isPassword(attribute);
    const rival = settings.find((setting) => setting.name === name);
    if (rival) {
      const values = secret ? "two values" : `both ${show(rival.value)} and ${show(value)}`;
      if (rival.value !== value) report(`${name} is set to ${values}. Set it in one place.`);
      continue;
    }
    settings.push({ name, value });

    const unchanged = secret
      ? earlier.some((old) => old.attribute?.name === name && old.value === value)
      : current.length > 0 && holds(attribute, value);
    if (unchanged) continue;
    if (attribute.read_only) {
      report(`${name} is read-only on this node${secret ? "" : `, at ${show(attribute.value)}`}. Leave it out.`);
    } else if (refusal) report(refusal);
    changes.push({ name, value });
    if (secret) warnings.push(`${name} is a password. It cannot be read back, so it is sent without being compared.`);
  }
  throwIfInvalid(problems);

  if (!changes.length) return { settings, changes, steps: [], warnings };
  if (!current.length) {
    warnings.push("The node lists no BIOS settings, so no name or value could be checked. They are sent as written.");
  }
  const step = { interface: "bios", step: "apply_configuration", args: { settings: changes } };
  return { settings, changes, steps: [step], warnings };
}
