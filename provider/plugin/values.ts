import { compareNumber, LosslessNumber } from "lossless-json";

/** Stands for a value that Terraform will only know during apply. */
export const unknown: unique symbol = Symbol("unknown");
export type Unknown = typeof unknown;

/** A `LosslessNumber` appears only for an integer beyond 2^53, or a number that a double would change. */
export type ExactNumber = number | LosslessNumber;

type Leaf = null | undefined | boolean | string | ExactNumber;

/** `V` with `unknown` allowed at any depth. */
export type Draft<V> = unknown extends V
  ? V
  : Unknown | (V extends Leaf ? V : V extends (infer E)[] ? Draft<E>[] : DraftFields<V>);
export type DraftFields<V> = { [K in keyof V]: Draft<V[K]> };

/** The reverse of `Draft`. */
export type Known<D> = unknown extends D
  ? D
  : D extends Unknown
    ? never
    : D extends Leaf
      ? D
      : D extends (infer E)[]
        ? Known<E>[]
        : { [K in keyof D]: Known<D[K]> };

/** A place in a value as authors see it: `["port", 1, "address"]`, and `["bmc", "address"]` for a single block. */
export type Path = readonly (string | number)[];

/** An object whose shape only a schema knows. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);
}

export function isNumber(value: unknown): value is ExactNumber {
  return typeof value === "number" || value instanceof LosslessNumber;
}

/** True when nothing in `value`, at any depth, is `unknown`. */
export function isKnown<D>(value: D): value is Extract<Known<D>, D> {
  if (Array.isArray(value)) return value.every(isKnown);
  return isFields(value) ? Object.values(value).every(isKnown) : value !== unknown;
}

/** Deep equality that ignores key order and how a number is held. `unknown` equals itself here. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  // Terraform normalises every string that it receives.
  if (typeof a === "string") return typeof b === "string" && a.normalize() === b.normalize();
  if (isNumber(a)) {
    if (!isNumber(b) || (typeof a === "number" && typeof b === "number")) return false;
    return compareNumber(a.toString(), b.toString()) === 0;
  }
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isFields(a) || !isFields(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}
