import { type Attribute, type Field, itemsOf, type Schema, type StateOf } from "./schema";
import { mapValues, type Type } from "./types";
import { type Fields, isFields, type Path, sameJson, unknown } from "./values";

type Rewrite = (attribute: Attribute, value: unknown, beside: Fields | undefined, name: string) => unknown;

/**
 * Copies an object with every attribute rewritten, also inside blocks. `beside` is the object in the same place of a
 * second value, if that has one.
 */
export function mapAttributes(schema: Schema, value: Fields, rewrite: Rewrite, beside?: Fields | null): Fields {
  return mapValues(schema, (field, name) => {
    const child = value[name];
    if (field.kind === "attribute") return rewrite(field, child, beside ?? undefined, name);
    if (child === unknown) return child;
    const others = itemsOf(beside?.[name]);
    const items = itemsOf(child).map((item, i) =>
      isFields(item) ? mapAttributes(field.schema, item, rewrite, others[i]) : item,
    );
    return field.kind === "blocks" ? items : (items[0] ?? null);
  });
}

/** A state with nothing set. */
export function emptyState<S extends Schema>(schema: S): StateOf<S> {
  return mapValues(schema, ({ kind }) => (kind === "blocks" ? [] : null)) as StateOf<S>;
}

export function withDefaults(schema: Schema, config: Fields): Fields {
  return mapAttributes(schema, config, (attribute, value) => value ?? attribute.default ?? null);
}

/** Makes what a handler returned fit to be stored: no gaps, nothing unknown, nothing write-only. */
export function storable(schema: Schema, state: Fields): Fields {
  return mapAttributes(schema, withoutUnknowns(state) as Fields, (attribute, value) => {
    if (attribute.writeOnly) return null;
    return value === undefined ? (attribute.default ?? null) : value;
  });
}

export function withoutUnknowns(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutUnknowns);
  if (isFields(value)) return mapValues(value, withoutUnknowns);
  return value === unknown ? null : value;
}

/** Equality as Terraform sees it: `sameJson`, except that sets have no order. */
export function sameValue(type: Type, a: unknown, b: unknown): boolean {
  if (sameJson(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b) && "element" in type) {
    const same = (x: unknown, y: unknown) => sameValue(type.element, x, y);
    if (type.kind !== "set") return a.length === b.length && a.every((item, i) => same(item, b[i]));
    return a.every((x) => b.some((y) => same(x, y))) && b.every((y) => a.some((x) => same(x, y)));
  }
  if (!isFields(a) || !isFields(b)) return false;
  if (type.kind === "object") {
    return Object.entries(type.fields).every(([key, field]) => sameValue(field, a[key] ?? null, b[key] ?? null));
  }
  if (type.kind !== "map" || Object.keys(a).length !== Object.keys(b).length) return false;
  return Object.keys(a).every((key) => sameValue(type.element, a[key], b[key]));
}

export interface Difference {
  readonly path: Path;
  /** An attribute, or a block that was added, removed or made unknown. */
  readonly field: Field;
  readonly before: unknown;
}

export function differences(schema: Schema, before: Fields, after: Fields, at: Path = []): Difference[] {
  const found: Difference[] = [];
  for (const [name, field] of Object.entries(schema)) {
    const [a, b] = [before[name] ?? null, after[name] ?? null];
    if (a === b) continue;
    const here = { path: [...at, name], field, before: a };
    if (field.kind === "attribute") {
      if (!sameValue(field.type, a, b)) found.push(here);
      continue;
    }
    const [as, bs] = [itemsOf(a), itemsOf(b)];
    if (a === unknown || b === unknown || ![...as, ...bs].every(isFields)) {
      found.push(here);
      continue;
    }
    if (as.length !== bs.length) found.push(here);
    for (let i = 0; i < Math.max(as.length, bs.length); i++) {
      const place = field.kind === "blocks" ? [...here.path, i] : here.path;
      found.push(...differences(field.schema, as[i] ?? {}, bs[i] ?? {}, place));
    }
  }
  return found;
}
