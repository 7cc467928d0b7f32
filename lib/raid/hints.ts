import { parseBoolean, withoutBlankKeys } from "../input";
import { type Problem, show, throwIfInvalid } from "../problem";

/** Ironic's device hints, under Ironic's names: `{ size: ">= 100", rotational: false }`. */
export type DeviceHints = Readonly<Record<string, unknown>>;

const textHints = "name by_path hctl serial wwn wwn_with_extension wwn_vendor_extension model vendor tran".split(" ");
const hintNames = ["size", "rotational", ...textHints];

// Longer operators come before their prefixes.
const textOperators = ["s==", "s!=", "s<=", "s>=", "s<", "s>", "<in>", "<all-in>"] as const;
const numberOperators = ["<range-in>", "==", "!=", "<=", ">=", "<", ">", "="] as const;
const operators = ["<or>", ...textOperators, ...numberOperators] as const;
export type Operator = (typeof operators)[number];

/** One hint, parsed. Operands are in lower case, as Ironic compares them. A range is bracket, low, high, bracket. */
export interface Condition {
  hint: string;
  operator: Operator;
  operands: string[];
}

function operandsOf(operator: Operator, rest: string): string[] {
  if (operator === "<or>") return rest.split("<or>").map((operand) => operand.trim());
  if (operator === "<all-in>") return rest.split(/\s+/);
  if (operator === "<range-in>") return /^([[(])\s+(\d+)\s+(\d+)\s+([\])])$/.exec(rest)?.slice(1) ?? [""];
  return [rest];
}

/** The condition, or the reason why the hint is not one. */
function parseHint(hint: string, value: unknown): Condition | string {
  if (!hintNames.includes(hint)) return `${show(hint)} is not a device hint. The hints are ${hintNames.join(", ")}.`;
  if (hint === "rotational") {
    const flag = parseBoolean(value);
    if (flag === undefined) return `${show(value)} is not allowed. Use true or false.`;
    return { hint, operator: "s==", operands: [String(flag)] };
  }
  const isSize = hint === "size";
  if (typeof value !== "string" && !(isSize && typeof value === "number")) {
    return isSize ? notASize(value) : `${show(value)} is not text. Put the value in quotes.`;
  }

  const text = String(value).trim().toLowerCase();
  const written = operators.find((operator) => text.startsWith(operator));
  const operator = written ?? (isSize ? "==" : "s==");
  const operands = operandsOf(operator, text.slice(written?.length ?? 0).trim());
  if (operands.includes("")) {
    const example = operator === "<range-in>" ? "[ 100 200 ]" : isSize ? "100" : "VALUE";
    return `${show(value)} is incomplete. Write it like "${operator} ${example}".`;
  }
  const fault = isSize ? faultOfSize(value, operator, operands) : faultOfText(value, operator, operands);
  const condition: Condition = { hint, operator: operator === "=" ? ">=" : operator, operands };
  return fault ?? faultOfPath(value, condition) ?? condition;
}

const notASize = (value: unknown) =>
  `${show(value)} is not a size. Use a whole number of GiB above 0, alone or like ">= 100".`;

function faultOfSize(value: unknown, operator: Operator, operands: string[]): string | undefined {
  if (textOperators.some((o) => o === operator))
    return `${operator} compares text. For a size use ==, !=, <, <=, > or >=.`;
  const whole = operator === "<range-in>" || operands.every((operand) => /^0*[1-9]\d*$/.test(operand));
  return whole ? undefined : notASize(value);
}

function faultOfText(value: unknown, operator: Operator, [operand = ""]: string[]): string | undefined {
  if (!numberOperators.some((o) => o === operator) || /^\d+$/.test(operand)) return undefined;
  return `${operator} compares numbers, and ${show(value)} has none. Use the bare value, s==, s!=, <in> or <or>.`;
}

const BY_PATH = "/dev/disk/by-path/";
const LINK = /^\/dev\/(disk|md|mapper)\//;

/** The agent compares `name` with the kernel's name and `by_path` with the whole link, and follows no link. */
function faultOfPath(value: unknown, condition: Condition): string | undefined {
  const { hint, operator, operands } = condition;
  const exact = exactValues(condition);
  if (hint === "by_path" && exact?.every((path) => !path.startsWith(BY_PATH))) {
    return `${show(value)} matches no disk. Give the whole link, which starts with ${BY_PATH}, or use another hint.`;
  }
  if (hint !== "name") return undefined;
  if ((exact || operator === "<in>") && operands.every((name) => LINK.test(name))) {
    const fix = operands.every((name) => name.startsWith(BY_PATH))
      ? "Give it as by_path."
      : "Use serial, wwn or by_path for a disk, and no hints for the root volume of a software RAID.";
    return `${show(value)} is a link, and name matches only the kernel's names, such as /dev/sda. ${fix}`;
  }
  if (!exact?.every((name) => !name.startsWith("/dev/"))) return undefined;
  return `${show(value)} matches no disk. Give the whole name, such as /dev/sda.`;
}

/** The warning for hints that choose a disk by a name that may be another's at the next boot. */
export function unstableName(hints: DeviceHints | null | undefined): string | undefined {
  const { conditions } = parseHints(hints);
  const names = conditions.filter(({ hint }) => hint === "name").flatMap((condition) => exactValues(condition) ?? []);
  if (names.length === 0) return undefined;
  const fix = names.every((name) => name.startsWith("/dev/md"))
    ? 'Leave the hints out for the root volume, or use name = "<in> /dev/md" with a size.'
    : "Use serial, wwn or by_path.";
  return `The kernel hands out names such as ${names.join(" and ")} anew at each boot, so the agent may take another device, or find none. ${fix}`;
}

export function parseHints(hints: DeviceHints | null | undefined): { conditions: Condition[]; problems: Problem[] } {
  const conditions: Condition[] = [];
  const problems: Problem[] = [];
  if (typeof (hints ?? {}) !== "object" || Array.isArray(hints)) {
    const message = `${show(hints)} is not a set of device hints. Use an object such as { name = "/dev/sda" }.`;
    return { conditions, problems: [{ path: [], message }] };
  }
  for (const [hint, value] of Object.entries(withoutBlankKeys(hints ?? {}) as DeviceHints)) {
    const parsed = parseHint(hint, value);
    if (typeof parsed === "string") problems.push({ path: [hint], message: parsed });
    else conditions.push(parsed);
  }
  return { conditions: conditions.sort((a, b) => (a.hint < b.hint ? -1 : 1)), problems };
}

/** The parsed hints. Throws on a malformed one. */
export function conditionsOf(hints: DeviceHints | null | undefined): Condition[] {
  const { conditions, problems } = parseHints(hints);
  throwIfInvalid(problems);
  return conditions;
}

/** The values of which a disk must have one. Undefined where the condition does not list them. */
export function exactValues({ operator, operands }: Condition): string[] | undefined {
  return operator === "s==" || operator === "<or>" ? operands : undefined;
}
