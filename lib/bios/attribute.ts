import { show } from "../problem";
import type { BiosValue } from "./request";

/** An entry of `GET /v1/nodes/{id}/bios?detail=true`. Many BMCs give no details. */
export interface BiosAttribute {
  name: string;
  value?: BiosValue | null | undefined;
  attribute_type?: string | null | undefined;
  allowable_values?: readonly BiosValue[] | null | undefined;
  lower_bound?: number | null | undefined;
  upper_bound?: number | null | undefined;
  min_length?: number | null | undefined;
  max_length?: number | null | undefined;
  read_only?: boolean | null | undefined;
}

const onOff = [
  ["Enabled", "Disabled"],
  ["Enable", "Disable"],
  ["On", "Off"],
  ["Yes", "No"],
  ["True", "False"],
] as const;

export const fold = (value: BiosValue | null | undefined) =>
  String(value ?? "")
    .trim()
    .toLowerCase();

const pairOf = (value: BiosAttribute["value"]) => onOff.find((pair) => pair.some((word) => fold(word) === fold(value)));
const isInteger = (value: BiosAttribute["value"]) => /^(0|-?[1-9]\d{0,14})$/.test(fold(value));

/** Whether a value says on or off, in any vendor's words. */
export function truthOf(value: BiosAttribute["value"]): boolean | undefined {
  const pair = pairOf(value);
  return pair && fold(pair[0]) === fold(value);
}

/**
 * The values that the node lists for a setting. Supermicro lists numbers and shows words, so a list that lacks the
 * current value is not trusted.
 */
export function choicesOf({ allowable_values: listed, value }: BiosAttribute): readonly BiosValue[] {
  const fits = fold(value) === "" || listed?.some((word) => fold(word) === fold(value));
  return fits ? (listed ?? []) : [];
}

/** Whether a read-only setting has other values to take, so that another setting may unlock it. */
export function mayUnlock(attribute: BiosAttribute): boolean {
  return choicesOf(attribute).length > 1 || (attribute.lower_bound ?? 0) < (attribute.upper_bound ?? 0);
}

type Kind = "password" | "enumeration" | "integer" | "boolean" | "string" | "unknown";

function kindOf(attribute: BiosAttribute): Kind {
  const type = fold(attribute.attribute_type);
  if (type === "password" || type === "integer" || type === "boolean") return type;
  if (choicesOf(attribute).length > 0) return "enumeration";
  // Some BMCs type their passwords as strings. "PasswordStatus" and the like are no secrets.
  if (/pass(word|wd|phrase)$/i.test(attribute.name) && truthOf(attribute.value) === undefined) return "password";
  if (type === "string") return type;
  if (!type && typeof (attribute.lower_bound ?? attribute.upper_bound) === "number") return "integer";
  return "unknown";
}

export const isPassword = (attribute: BiosAttribute) => kindOf(attribute) === "password";

/** Whether this value has a JSON type that only the look of the current one has suggested. */
export function hasGuessedType(attribute: BiosAttribute, value: BiosValue): boolean {
  return kindOf(attribute) === "unknown" && typeof value !== "string";
}

function range(low?: number | null, high?: number | null) {
  const [min, max] = [low ?? -Infinity, high ?? Infinity];
  const words = [min > -Infinity && ` from ${min}`, max < Infinity && ` up to ${max}`].filter(Boolean).join("");
  return { words, has: (n: number) => n >= min && n <= max };
}

/**
 * The value in the type and spelling that the BMC uses, or why it would refuse it. Ironic compares what it sent
 * with what it reads back, so `"4"` for `4` fails the step.
 */
export function typedValue(attribute: BiosAttribute, given: BiosValue): { value: BiosValue; refusal?: string } {
  const refused = (allowed: string, quoted = show(given)) => ({
    value: given,
    refusal: `${quoted} is not allowed for ${attribute.name}. Use ${allowed}.`,
  });
  const truth = truthOf(given);
  const kind = kindOf(attribute);
  switch (kind) {
    case "enumeration": {
      const allowed = choicesOf(attribute);
      const value =
        allowed.find((word) => String(word) === String(given)) ??
        allowed.find((word) => fold(word) === fold(given)) ??
        allowed.find((word) => truth !== undefined && truthOf(word) === truth);
      return value === undefined ? refused(`one of ${allowed.map(show).join(", ")}`) : { value };
    }
    case "boolean":
      if (fold(given) === "1" || fold(given) === "0") return { value: fold(given) === "1" };
      return truth === undefined ? refused("true or false") : { value: truth };
    case "integer": {
      const bounds = range(attribute.lower_bound, attribute.upper_bound);
      const value = /^[-+]?\d+$/.test(fold(given)) ? Number(given) : NaN;
      return Number.isSafeInteger(value) && bounds.has(value) ? { value } : refused(`a whole number${bounds.words}`);
    }
    case "string":
    case "password": {
      const length = range(attribute.min_length, attribute.max_length);
      if (length.has([...String(given)].length)) return { value: String(given) };
      return refused(`a length${length.words}`, kind === "password" ? "This password" : undefined);
    }
    case "unknown":
      return { value: likeCurrent(attribute, given) };
  }
}

/** Without details, the current value is the only clue to type and spelling. */
function likeCurrent({ name, value: current, attribute_type: type }: BiosAttribute, given: BiosValue): BiosValue {
  const [pair, truth] = [pairOf(current), truthOf(given)];
  if (pair && truth !== undefined) {
    // Ironic caches a Redfish boolean as "True". The iRMC driver, with its snake_case names, uses that very text.
    const isBoolean = pair[0] === "True" && !type && !/^[a-z]+(_[a-z0-9]+)+$/.test(name);
    if (isBoolean) return truth;
    return truthOf(current) === truth ? String(current) : pair[truth ? 0 : 1];
  }
  if (fold(type) === "enumeration") return fold(given) === fold(current) ? String(current) : String(given);
  return !type && isInteger(current) && isInteger(given) ? Number(given) : given;
}

/** Whether the node has this typed value. Ironic caches every value as text. */
export function holds({ value: actual }: BiosAttribute, wanted: BiosValue): boolean {
  if (typeof wanted === "boolean") return (truthOf(actual) ?? { 1: true, 0: false }[fold(actual)]) === wanted;
  return String(actual ?? "") === String(wanted);
}
