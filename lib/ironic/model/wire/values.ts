import * as z from "zod";
import { isBlank, isObject, type Json, type JsonObject } from "../../../json";

// The kinds of value that Ironic's objects hold.

export const replyText = z.string().nullable();
/** Undefined when the API version in use is older than the field. */
export const recentText = replyText.optional();
/** Free-form maps are passed through, not copied. */
export const replyMap = z
  .custom<JsonObject>(isObject, "expected an object")
  .nullish()
  .transform((value) => value ?? {});

export const INTERFACES = [
  "bios",
  "boot",
  "console",
  "deploy",
  "firmware",
  "inspect",
  "management",
  "network",
  "power",
  "raid",
  "rescue",
  "storage",
  "vendor",
] as const;
export type InterfaceField = `${(typeof INTERFACES)[number]}_interface`;
export const INTERFACE_FIELDS = INTERFACES.map((name): InterfaceField => `${name}_interface`);

/** Builds an object with one entry for each `*_interface` field. */
export function perInterface<T>(value: (field: InterfaceField) => T): Record<InterfaceField, T> {
  return Object.fromEntries(INTERFACE_FIELDS.map((field) => [field, value(field)])) as Record<InterfaceField, T>;
}

// Policy hides some of a node's fields from a lessee. Ironic then sends a note in their place, even if they are empty.

const NOTE = /^\*\* (Value )?Redacted/;

/** Whether this text, or this whole map, is Ironic's note in place of the real value. */
export function isRedacted(value: unknown): boolean {
  const text = isObject(value) ? value.content : value;
  return typeof text === "string" && NOTE.test(text);
}

/** The node's last error. Null when it has none, and when that is hidden. */
export function visibleError({ last_error }: { last_error: string | null }): string | null {
  return isRedacted(last_error) ? null : last_error;
}

/** Capabilities as a map, from that or from Ironic's `key:value,key:value` text. */
export function parseCapabilities(value: Json | undefined): JsonObject {
  if (isObject(value)) return value;
  const pairs = typeof value === "string" ? value.split(",").map((pair) => /^([^:]*):?(.*)$/s.exec(pair) ?? []) : [];
  return Object.fromEntries(
    pairs.flatMap(([, key = "", text = ""]) => (key.trim() ? [[key.trim(), text.trim()]] : [])),
  );
}

export function formatCapabilities(capabilities: JsonObject): string {
  return Object.entries(capabilities)
    .filter(([, value]) => !isBlank(value))
    .map(([key, value]) => `${key}:${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(",");
}

export function isCapabilityText(text: string): boolean {
  return text.split(",").every((pair) => /^\s*([^:\s][^:]*:.+)?$/s.test(pair));
}
