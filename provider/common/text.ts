import { stringify } from "lossless-json";
import type { Json } from "../../lib/json";

/** Ironic's value, for an attribute that holds text. */
export function asText(value: Json | undefined): string | null {
  return value === undefined || value === null ? null : typeof value === "string" ? value : (stringify(value) ?? null);
}

export function asTextMap(values: Readonly<Record<string, Json>>): Record<string, string | null> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, asText(value)]));
}
