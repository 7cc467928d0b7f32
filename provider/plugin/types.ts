import type * as z from "zod";
import type { Json } from "../../lib/json";
import type { ExactNumber } from "./values";

/** A Terraform type. A rule checks a known, non-null value; what it outputs is thrown away. */
export type Type = { readonly rule?: z.ZodType; readonly choices?: readonly string[] } & (
  | { readonly kind: "string" | "number" | "bool" | "dynamic" }
  | { readonly kind: "list" | "set" | "map"; readonly element: Type }
  | { readonly kind: "object"; readonly fields: Readonly<Record<string, Type>> }
);

/** A type whose values authors see as `V`. The extra member exists only for the compiler. */
export type Typed<V> = Type & { readonly "~value"?: [V] };
export type ValueOf<T> = T extends { readonly "~value"?: [infer V] } ? V : never;

type Rule<V> = z.ZodType<unknown, V>;

export function string(): Typed<string>;
export function string<V extends string>(rule: Rule<V>): Typed<V>;
export function string(rule?: z.ZodType): Type {
  return { kind: "string", rule };
}

/** Text that is checked together with the rest of its block. The words are for the types of the bindings. */
export function choice(choices: readonly string[]): Typed<string> {
  return { kind: "string", choices };
}

/** With a rule, a number that a double cannot hold is refused, so authors see plain numbers only. */
export function number(): Typed<ExactNumber>;
export function number<V extends number>(rule: Rule<V>): Typed<V>;
export function number(rule?: z.ZodType): Type {
  return { kind: "number", rule };
}

export function bool(): Typed<boolean> {
  return { kind: "bool" };
}

/** Any value, seen as plain JSON. The rule runs once the whole value is known. */
export function dynamic(): Typed<Json>;
export function dynamic<V>(rule: Rule<V>): Typed<V>;
export function dynamic(rule?: z.ZodType): Type {
  return { kind: "dynamic", rule };
}

/** Validation refuses null items, so authors never meet one in a configuration. */
export function list<V>(element: Typed<V>, rule?: z.ZodType): Typed<V[]> {
  return { kind: "list", element, rule };
}

/** Seen as an array whose order means nothing. Validation refuses null items. */
export function set<V>(element: Typed<V>, rule?: z.ZodType): Typed<V[]> {
  return { kind: "set", element, rule };
}

/** Null values are kept: `{ key = condition ? "x" : null }` is how HCL leaves a key out. */
export function map<V>(element: Typed<V>, rule?: z.ZodType): Typed<Record<string, V | null>> {
  return { kind: "map", element, rule };
}

export function object<F extends Record<string, Type>>(
  fields: F,
  rule?: z.ZodType,
): Typed<{ [K in keyof F]: ValueOf<F[K]> | null }> {
  return { kind: "object", fields, rule };
}

/** A type as Terraform writes it in JSON. Tuples occur only inside dynamic values. */
export type WireType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | ["list" | "set" | "map", WireType]
  | ["object", Record<string, WireType>]
  | ["tuple", WireType[]];

export function wireType(type: Type): WireType {
  switch (type.kind) {
    case "list":
    case "set":
    case "map":
      return [type.kind, wireType(type.element)];
    case "object":
      return ["object", mapValues(type.fields, wireType)];
    default:
      return type.kind;
  }
}

const PLAIN_PROPERTY = { enumerable: true, writable: true, configurable: true };

export function mapValues<A, B>(
  record: Readonly<Record<string, A>>,
  change: (value: A, key: string) => B,
): Record<string, B> {
  // Every value of every call passes through here, and a list of entries would cost more than the work itself.
  const changed: Record<string, B> = {};
  for (const key of Object.keys(record)) {
    const value = change(record[key] as A, key);
    // Assigning to this key would set the prototype.
    if (key === "__proto__") Object.defineProperty(changed, key, { ...PLAIN_PROPERTY, value });
    else changed[key] = value;
  }
  return changed;
}
