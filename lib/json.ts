import { isLosslessNumber, isSafeNumber, LosslessNumber, parse } from "lossless-json";

/** A JSON value. Numbers that a double cannot hold are `LosslessNumber`s. */
export type Json = null | boolean | number | string | LosslessNumber | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** Each key may be left out, or be null as Terraform leaves it. */
export type Optional<T> = { [Key in keyof T]?: T[Key] | null | undefined };

/** What Ironic shows in place of a secret. Writing it back would overwrite the secret. */
export const MASK = "******";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}

export const exactNumber = (text: string) => (isSafeNumber(text) ? Number(text) : new LosslessNumber(text));

/** The start of a number that is long or has an exponent. Only a double's copy of such a one can differ from it. */
const DELICATE_NUMBER = /(?:^|[:,[])\s*-?(?:\d[\d.]{14}|\d[\d.]*[eE])/;

/** Parses JSON without rounding its numbers. */
export function parseJson(text: string): Json {
  // The exact parser is much slower.
  return (DELICATE_NUMBER.test(text) ? parse(text, null, exactNumber) : JSON.parse(text)) as Json;
}

/** Looks up a key that users chose, which may be `constructor`. */
export function entry<T>(map: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

export function isBlank(value: unknown): value is null | undefined | "" {
  return value === null || value === undefined || value === "";
}

export function hasMask(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(hasMask);
  return isObject(value) ? Object.values(value).some(hasMask) : value === MASK;
}

/** Also finds a mask that stands for a part of a text, as in `?token=******`. */
export function containsMask(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(containsMask);
  return isObject(value) ? Object.values(value).some(containsMask) : typeof value === "string" && value.includes(MASK);
}

/** `shown`, with a whole mask for each text that is the wanted one with parts of it masked. */
export function widenMasks(shown: Json | undefined, wanted: Json | undefined): Json | undefined {
  if (isObject(shown) && isObject(wanted)) {
    const widened = Object.entries(shown).map(([key, value]) => [key, widenMasks(value, entry(wanted, key)) ?? null]);
    return Object.fromEntries(widened) as JsonObject;
  }
  const masked = typeof shown === "string" && typeof wanted === "string" && shown !== wanted && fits(wanted, shown);
  return masked ? MASK : shown;
}

/** Whether putting something in the place of each mask can give `text`. */
function fits(text: string, masked: string): boolean {
  const [first = "", ...rest] = masked.split(MASK);
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/**
 * Whether Ironic's `actual` value is the `wanted` one. Null against "" and "4" against 4 are no difference,
 * and a mask matches anything.
 */
export function matches(wanted: Json | undefined, actual: Json | undefined): boolean {
  if (actual === MASK) return !isBlank(wanted);
  if (isBlank(wanted) || isBlank(actual)) return isBlank(wanted) && isBlank(actual);
  if (Array.isArray(wanted) || Array.isArray(actual)) {
    if (!Array.isArray(wanted) || !Array.isArray(actual)) return false;
    return wanted.length === actual.length && wanted.every((item, index) => matches(item, actual[index]));
  }
  if (isObject(wanted) || isObject(actual)) {
    if (!isObject(wanted) || !isObject(actual)) return false;
    return Object.keys({ ...wanted, ...actual }).every((key) => matches(entry(wanted, key), entry(actual, key)));
  }
  // Python keeps integers exact, but rounds fractions to a double.
  if (isLosslessNumber(wanted) && !/^-?\d+$/.test(wanted.value)) return Number(wanted.value) === Number(actual);
  if (typeof wanted === "boolean" || typeof actual === "boolean") {
    return wanted.toString().toLowerCase() === actual.toString().toLowerCase();
  }
  return wanted.toString() === actual.toString();
}

/** Drops the entries that are null, undefined or "". */
export function withoutBlanks<T>(map: Readonly<Record<string, T | null | undefined>>): Record<string, T> {
  return Object.fromEntries(Object.entries(map).filter((pair): pair is [string, T] => !isBlank(pair[1])));
}

/** A plain value as JSON holds it, which drops the keys that are undefined. */
export function asJson(value: object): Json {
  return JSON.parse(JSON.stringify(value)) as Json;
}

export function pick<T, Key extends keyof T>(values: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, values[key]])) as Pick<T, Key>;
}

/** Levels of lists and objects in a value that a user gives. That leaves room for the request and the replies around it. */
export const VALUE_NESTING = 32;

export function nestsDeeper(value: unknown, levels: number): boolean {
  if (!Array.isArray(value) && !isObject(value)) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeper(item, levels - 1));
}

/** Ironic's value, if ours is set and differs from it in meaning. Undefined stands for one that Ironic does not show. */
export function ifChanged<V extends Json>(
  ours: V,
  theirs: V | undefined,
  normal = (value: Json | undefined) => value,
): V {
  return isBlank(ours) || theirs === undefined || matches(normal(ours), normal(theirs)) ? ours : theirs;
}

/** The same, with null for each that is undefined. */
export function pickOrNull<T, Key extends keyof T>(values: T, keys: readonly Key[]) {
  return Object.fromEntries(keys.map((key) => [key, values[key] ?? null])) as {
    [K in Key]-?: Exclude<T[K], undefined> | null;
  };
}

export const keysOf = <T extends object>(values: T) => Object.keys(values) as (keyof T)[];
