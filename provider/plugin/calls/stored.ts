import { stringify } from "lossless-json";
import { decodeValue, encodeValue, toText, type WireValue } from "../codec";
import type { PrivateState, Resource } from "../resource";
import type { WireType } from "../types";
import { type Fields, type JsonObject, parseJson } from "../values";

// What Terraform stores beside a state: the provider's private data, and the identity.

export function openPrivate(bytes?: Uint8Array): PrivateState & { bytes(): Uint8Array } {
  // The Go SDK stores `null` when it has nothing to keep.
  const stored = bytes?.length ? (parseJson(toText(bytes)) as JsonObject | null) : null;
  const entries = new Map(Object.entries(stored ?? {}));
  return {
    get: (key) => entries.get(key),
    set(key, value) {
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    },
    bytes: () => Buffer.from(entries.size > 0 ? (stringify(Object.fromEntries(entries)) ?? "") : ""),
  };
}

const identityType = (name: string): WireType => ["object", { [name]: "string" }];

export function encodeIdentity({ identity }: Resource, state: Fields | null) {
  const value = identity && state?.[identity.attribute];
  if (!identity || typeof value !== "string") return undefined;
  const name = identity.name ?? identity.attribute;
  return { identityData: encodeValue(identityType(name), { [name]: value }) };
}

export function decodeIdentity({ identity }: Resource, wire: WireValue | undefined): string | undefined {
  if (!identity) return undefined;
  const name = identity.name ?? identity.attribute;
  const value = (decodeValue(identityType(name), wire).value as Fields | null)?.[name];
  return typeof value === "string" ? value : undefined;
}
