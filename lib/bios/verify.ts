import { type BiosAttribute, holds, isPassword, truthOf } from "./attribute";
import { type BiosRequest, type BiosValue, parseBios } from "./request";
import { resolve, type Wish } from "./resolve";

export interface BiosMismatch {
  name: string;
  wanted: BiosValue;
  /** Null when the node lists no such setting, or no value for it. */
  actual: BiosValue | null;
}

/** The wishes that the node is known not to meet. Passwords, and an empty list, prove nothing. */
function unmet(request: BiosRequest, current: readonly BiosAttribute[] = []): Wish[] {
  if (!current.length) return [];
  return resolve(request, current).filter(({ source, attribute, value, waiver }) => {
    if (waiver || isPassword(attribute ?? { name: source.key })) return false;
    return !attribute || !holds(attribute, value);
  });
}

/** The settings that read back other than they were asked for. */
export function verifyBios(request: BiosRequest | undefined, current?: readonly BiosAttribute[]): BiosMismatch[] {
  const mismatches = unmet(parseBios(request), current).map(({ source, attribute, value }) => ({
    name: attribute?.name ?? source.key,
    wanted: value,
    actual: attribute?.value ?? null,
  }));
  // A switch and a setting may name the same thing.
  return [...new Map(mismatches.map((mismatch) => [mismatch.name, mismatch])).values()];
}

/**
 * The request as the node has it, for showing drift. What is met keeps the request's spelling. A setting that the
 * node lacks is left out, as is a switch that is neither on nor off.
 */
export function observedBios(request: BiosRequest, current?: readonly BiosAttribute[]): BiosRequest {
  const observed = parseBios(request);
  const settings = { ...observed.settings };
  for (const { source, attribute } of unmet(observed, current)) {
    if (source.kind === "switch") {
      const on = observed[source.key];
      if (truthOf(attribute?.value) === !on) observed[source.key] = !on;
      else delete observed[source.key];
    } else if (attribute) settings[source.key] = attribute.value ?? "";
    else delete settings[source.key];
  }
  return observed.settings ? { ...observed, settings } : observed;
}
