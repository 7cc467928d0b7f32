import { LosslessNumber } from "lossless-json";
import { nestsDeeper, VALUE_NESTING } from "../../lib/json";
import { formatPath } from "../../lib/problem";
import type { Diagnostics } from "./diagnostics";
import { itemsOf, type Attribute, type Schema } from "./schema";
import type { Type } from "./types";
import { isFields, isKnown, unknown, type Fields, type Path } from "./values";

type Report = (message: string, path: Path, value?: unknown) => void;

/** Calls `visit` for every attribute that is set, also inside blocks. */
export function eachAttribute(
  schema: Schema,
  config: Fields,
  visit: (attribute: Attribute, value: unknown, path: Path) => void,
  at: Path = [],
): void {
  for (const [name, field] of Object.entries(schema)) {
    const value = config[name] ?? null;
    if (value === null) continue;
    if (field.kind === "attribute") visit(field, value, [...at, name]);
    else {
      itemsOf(value).forEach((item, i) => {
        if (isFields(item))
          eachAttribute(field.schema, item, visit, [...at, name, ...(field.kind === "blocks" ? [i] : [])]);
      });
    }
  }
}

/** Runs the schema's rules on whatever is known. */
export function checkRules(schema: Schema, config: Fields, diagnostics: Diagnostics): void {
  eachAttribute(schema, config, (attribute, whole, at) => {
    if (!attribute.sensitive && !attribute.writeOnly) return checkValue(attribute.type, whole, at, diagnostics);
    check(attribute.type, whole, at, (message) => {
      // A rule may have worded its message around the value, and a map's keys are as secret as its values.
      const safe = !textsOf(whole).some((text) => text !== "" && message.includes(text));
      const detail = safe ? sentence(message) : "The value is not allowed. It is sensitive, so it is not shown.";
      diagnostics.error(`Invalid value for ${formatPath(at)}`, detail, at);
    });
  });
}

export function checkValue(type: Type, whole: unknown, at: Path, diagnostics: Diagnostics): void {
  check(type, whole, at, (message, path, value) => {
    diagnostics.error(`Invalid value for ${formatPath(path)}`, sentence(message) + quote(value), path);
  });
}

function check(type: Type, value: unknown, at: Path, report: Report): void {
  if (value === null || value === undefined || value === unknown) return;
  if (type.kind === "dynamic" && nestsDeeper(value, VALUE_NESTING)) {
    return report(`The value is nested deeper than the limit of ${VALUE_NESTING} levels.`, at);
  }
  if (type.kind === "list" || type.kind === "set") {
    (value as unknown[]).forEach((item, i) => {
      if (item === null) report("An item cannot be null. Leave it out, for example with compact().", [...at, i]);
      check(type.element, item, [...at, i], report);
    });
  } else if (type.kind === "map") {
    for (const [key, item] of Object.entries(value)) check(type.element, item, [...at, key], report);
  } else if (type.kind === "object") {
    for (const [key, field] of Object.entries(type.fields)) check(field, (value as Fields)[key], [...at, key], report);
  }

  if (!type.rule || !isKnown(value)) return;
  if (type.kind === "number" && value instanceof LosslessNumber) {
    return report("The number has too many digits. Round it to 15 significant digits or fewer.", at, value);
  }
  for (const issue of type.rule.safeParse(value).error?.issues ?? []) {
    const steps = issue.path.filter((step) => typeof step !== "symbol");
    const culprit = steps.reduce<unknown>((parent, step) => (parent as Fields | undefined)?.[step], value);
    report(issue.message, [...at, ...steps], culprit);
  }
}

function textsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (isFields(value)) return [...Object.keys(value), ...Object.values(value).flatMap(textsOf)];
  return [String(value)];
}

const sentence = (message: string) => (/[.?!]$/.test(message) ? message : `${message}.`);

function quote(value: unknown): string {
  if (value instanceof LosslessNumber || typeof value === "number") return ` Got ${value.toString().slice(0, 80)}.`;
  if (typeof value !== "string") return "";
  // Long text and JSON are documents, such as user data or steps, and may hold secrets.
  return value.length > 200 || /^\s*[[{].*:/s.test(value) ? "" : ` Got ${JSON.stringify(value)}.`;
}
