import { isLosslessNumber } from "lossless-json";
import { expecting, fields, parseInput } from "../../input";
import { VALUE_NESTING } from "../../json";
import { InvalidInputError, show, type Path } from "../../problem";
import { IronicError } from "./errors/errors";
import * as z from "zod";

/** With `satisfies`, this keeps the keys of a check in step with those of a type. */
export type Shape<T> = Record<keyof T, z.ZodType>;

/** Returns the input as it is, or throws `InvalidInputError`. */
export function checked<T>(schema: z.ZodType, input: T): T {
  parseInput(schema, input);
  return input;
}

/** Such as `Object`, `Array`, `String` or `Map`. Unlike `instanceof`, it holds for the values of another realm. */
const classOf = (value: unknown) => Object.prototype.toString.call(value).slice("[object ".length, -1);

const isMap = (value: unknown): value is Record<string, unknown> =>
  classOf(value) === "Object" && !isLosslessNumber(value);

/** Names what was given without quoting it, since it may be a secret. */
export function wanting(allowed: string) {
  const error = ({ input }: { input?: unknown }) => {
    if (input === undefined) return `A value is required. Use ${allowed}.`;
    return `This is of type ${Buffer.isBuffer(input) ? "Buffer" : classOf(input)}. Use ${allowed}.`;
  };
  return { error };
}

/** Like `fields`, and refuses what only looks like an empty object, such as a Map or a Promise that was not awaited. */
export function object<Keys extends z.ZodRawShape>(shape: Keys) {
  const allowed = `an object with the keys ${Object.keys(shape).join(", ")}`;
  return z.custom<unknown>(isMap, wanting(allowed)).pipe(fields(shape));
}

export const text = z.string(wanting("text"));

export const callback = <T>() => z.custom<T>((value) => typeof value === "function", wanting("a function"));
export const listOf = <T>(item: z.ZodType<T>) => z.array(item, wanting("a list"));

export function oneOf<const Word extends string>(...words: Word[]) {
  return z.enum(words, expecting(words.map(show).join(", ")));
}

/** `Infinity` is allowed, and so are the digits of an environment variable. */
export const seconds = z
  .custom<number | string>(
    (value) => (typeof value === "string" ? /^\d+(\.\d+)?$/.test(value) : typeof value === "number" && value >= 0),
    expecting("a number of seconds"),
  )
  .transform(Number);

/** A value that one of the library's own checks takes without throwing. */
export function passing<T>(check: (value: T) => unknown) {
  return z.custom<T>().superRefine((value, context) => {
    try {
      check(value);
    } catch (error) {
      if (error instanceof IronicError) return context.addIssue(error.message);
      if (!(error instanceof InvalidInputError)) throw error;
      for (const { path, message } of error.problems) context.addIssue({ code: "custom", path, message });
    }
  });
}

/** What has a meaning in JSON. A key whose value is undefined is left out, and a date is written as text. */
const SCALARS = ["String", "Boolean", "BigInt", "Null", "Undefined", "Date"];

function checkJson(value: unknown, path: Path = []): void {
  if (SCALARS.includes(classOf(value)) || Number.isFinite(value) || isLosslessNumber(value)) return;
  if (!Array.isArray(value) && !isMap(value)) {
    const allowed = "text, a finite number, a boolean, null, a list or a plain object";
    throw new InvalidInputError([{ path, message: wanting(allowed).error({ input: value }) }]);
  }
  if (path.length >= VALUE_NESTING) {
    const message = `This holds itself, or is nested more than ${VALUE_NESTING} levels deep.`;
    throw new InvalidInputError([{ path: path.slice(0, 1), message }]);
  }
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  for (const [key, item] of entries) checkJson(item, [...path, key]);
}

export const json = passing<unknown>((value) => checkJson(value));
export const jsonMap = z.custom<unknown>(isMap, wanting("a plain object")).pipe(json);

/** Ironic's steps take further keys, which differ between its releases and are passed on. */
export function step<Keys extends z.ZodRawShape>(shape: Keys) {
  const name = text.min(1, "A value is required.");
  return z.looseObject({ interface: name, step: name, ...shape }, wanting("an object with interface and step"));
}

export const isPlain = (value: unknown) => isMap(value) || Array.isArray(value);
