import { Decoder, ExtData } from "@msgpack/msgpack";
import { isFields } from "./values";

// The decoder refuses the key "__proto__", which to a user is text like any other. It is read under another name.
const PROTO = "__proto__";
/** No text that Terraform sends can hold half of a surrogate pair. */
const STAND_IN = "\ud800";

const plain = new Decoder({ useBigInt64: true });
const renaming = new Decoder({
  useBigInt64: true,
  keyDecoder: {
    canBeCached: (length) => length === PROTO.length,
    decode(bytes, offset, length) {
      const key = new TextDecoder().decode(bytes.subarray(offset, offset + length));
      return key === PROTO ? STAND_IN : key;
    },
  },
});

export function decodeMsgpack(bytes: Uint8Array): unknown {
  const hasProto = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(PROTO);
  return hasProto ? restoreKeys(renaming.decode(bytes)) : plain.decode(bytes);
}

function restoreKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(restoreKeys);
  if (!isFields(value) || value instanceof ExtData || value instanceof Uint8Array) return value;
  const entries = Object.entries(value).map(([key, item]) => [key === STAND_IN ? PROTO : key, restoreKeys(item)]);
  return Object.fromEntries(entries);
}
