import { Token } from "cdktf";

/** Signs that Terraform would read with the brace or the token after them. A token is `${TfToken[...]}`. */
const TEMPLATE_START = /[$%]+(?=\{(?!TfToken\[)|\$\{TfToken\[)/g;

/**
 * Keeps text as it is written. Terraform reads every string of a stack as a template, so `${HOME}` in a script, or
 * in a password, would be evaluated. Tokens still work.
 */
export function literal<T>(value: T): T {
  if (typeof value === "string") {
    // CDKTF would take the usual escape, `$${`, for the start of an expression, and spoil the tokens that follow.
    return value.replace(TEMPLATE_START, (signs) => Token.asString(Token.asAny(`\${"${signs}"}`))) as T;
  }
  if (Array.isArray(value)) return value.map(literal) as T;
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [literal(key), literal(item)])) as T;
}

function isPlainObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null || Token.isUnresolved(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
