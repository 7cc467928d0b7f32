import { stringify } from "lossless-json";
import { parseJson, type JsonObject } from "../../../lib/json";
import { decodeValue, encodeValue, toText, type WireValue } from "../codec";
import type { PrivateState, Resource } from "../resource";
import type { WireType } from "../types";
import type { Fields } from "../values";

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

const IDENTITY: WireType = ["object", { id: "string" }];

export function encodeIdentity({ identity }: Resource, state: Fields | null) {
  return identity && typeof state?.id === "string"
    ? { identityData: encodeValue(IDENTITY, { id: state.id }) }
    : undefined;
}

export function decodeIdentity(wire: WireValue | undefined): string | undefined {
  const id = (decodeValue(IDENTITY, wire).value as Fields | null)?.id;
  return typeof id === "string" ? id : undefined;
}
