import { isObject, type Json, type JsonObject } from "../../json";
import { unlessEmpty } from "../hosts";
import { textOf, type Field } from "./field";

/** A URL with a user or a query may hold a credential, whatever its key. */
export function isSecret(key: string, value: unknown): boolean {
  const namesSecret = /passw|passphrase|(^|_)(pass|pwd?|key|key_contents)$|secret|token|community|credential/i.test(
    key,
  );
  return namesSecret || /^\w+:\/\/.*[@?]/s.test(textOf(value) ?? "");
}

/** An alias can make a value hold itself. */
const DEEPEST = 20;

/** A mapping of free-form data, less whatever looks like a secret. Undefined if nothing is left. */
export function publicValues(mapping: Field, depth = 0): JsonObject | undefined {
  const valueOf = (field: Field, level: number): Json => {
    if (level > DEEPEST) return field.fault(`is nested deeper than ${DEEPEST} levels. Flatten it.`) ?? null;
    if (Array.isArray(field.value)) {
      return field.items().flatMap((item) => (isPublic("", item) ? [valueOf(item, level + 1)] : []));
    }
    return isObject(field.value) ? (publicValues(field, level + 1) ?? {}) : (field.value as Json);
  };
  const isPublic = (key: string, field: Field) => {
    if (!isSecret(key, field.value)) return true;
    field.note(`${field.name} may be a secret, and is left out.`);
    return false;
  };
  const entries = mapping.entries().filter(([key, field]) => field.present && isPublic(key, field));
  return unlessEmpty(Object.fromEntries(entries.map(([key, field]) => [key, valueOf(field, depth)])));
}
