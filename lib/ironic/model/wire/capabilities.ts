import { isBlank, isObject, type Json, type JsonObject } from "../../../json";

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
