import * as z from "zod";
import { isObject, withoutBlanks } from "./json";
import { InvalidInputError, show, throwInvalid } from "./problem";

/** Drops the keys that say nothing: Terraform sends null, and string maps send "", for what was left out. */
export function withoutBlankKeys(value: unknown): unknown {
  return isObject(value) ? withoutBlanks(value) : value;
}

/** An object with these keys and no others, so that a misspelt key is never ignored. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const allowed = Object.keys(shape).join(", ");
  const error = (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys"
      ? `Unknown key ${issue.keys.map(show).join(", ")}. The keys are ${allowed}.`
      : `Expected an object with the keys ${allowed}.`;
  return z.preprocess(withoutBlankKeys, z.strictObject(shape, { error }));
}

/** Options for a zod type that make its message quote the value and say what is allowed. */
export function expecting(allowed: string) {
  return {
    error: ({ input }: { input?: unknown }) =>
      input === undefined ? `A value is required. Use ${allowed}.` : `${show(input)} is not allowed. Use ${allowed}.`,
  };
}

/** Lets a number be written as digits in quotes, as maps of strings must. */
export function orDigits<T>(schema: z.ZodType<T>) {
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    schema,
  );
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InvalidInputError(
    result.error.issues.map(({ path, message }) => ({
      path: path.map((key) => (typeof key === "number" ? key : String(key))),
      message,
    })),
  );
}

/** Takes a value or its JSON text. Blank text is null. */
export function fromJsonText(input: unknown, example: string): unknown {
  if (typeof input !== "string") return input;
  try {
    return JSON.parse(input.trim() || "null");
  } catch (error) {
    // The parser's own message quotes the text, which may hold a password.
    const position = / at position \d+/.exec(String(error))?.[0] ?? "";
    return throwInvalid([], `The text is not valid JSON${position}. Write it like ${example}, or use jsonencode().`);
  }
}

export function parseBoolean(value: unknown): boolean | undefined {
  const word = String(value).trim();
  if (/^(true|t|yes|y|on|1)$/i.test(word)) return true;
  return /^(false|f|no|n|off|0)$/i.test(word) ? false : undefined;
}

export const flag = z.boolean(expecting("true or false"));
