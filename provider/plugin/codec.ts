import { Encoder, ExtData } from "@msgpack/msgpack";
import { exactNumber, parseJson } from "../../lib/json";
import { DiagnosticError } from "./diagnostics";
import { decodeMsgpack } from "./msgpack";
import type { Schema } from "./schema";
import { mapValues, wireType, type WireType } from "./types";
import { isFields, isNumber, sameJson, unknown, type Fields } from "./values";

export interface WireValue {
  readonly msgpack: Uint8Array;
  readonly json?: Uint8Array;
}

/**
 * The dynamic values of one message, by place. Plain JSON cannot tell a list from a tuple or a map from an object, but
 * Terraform can, and takes a change of type for a change of value.
 */
export type DynamicTypes = Map<string, { readonly type: WireType; readonly value: unknown }>;

export interface Decoded<V> {
  readonly value: V;
  readonly types: DynamicTypes;
}

const encoder = new Encoder();
const textDecoder = new TextDecoder();
const wireUnknown = new ExtData(0, Uint8Array.of(0));

export const toText = (bytes: Uint8Array) => textDecoder.decode(bytes);
export const toBytes = (json: unknown): Uint8Array => Buffer.from(JSON.stringify(json));

function parse(wire: WireValue | undefined): unknown {
  if (wire?.msgpack.length) return decodeMsgpack(wire.msgpack);
  return wire?.json?.length ? parseJson(toText(wire.json)) : null;
}

export function decodeValue(type: WireType, wire: WireValue | undefined): Decoded<unknown> {
  const types: DynamicTypes = new Map();
  return { value: read(type, parse(wire), "", types), types };
}

/** Takes the type of each dynamic value from the first of `sources` that holds an equal value in the same place. */
export function encodeValue(type: WireType, value: unknown, ...sources: DynamicTypes[]): WireValue {
  return { msgpack: encoder.encode(write(type, value, "", sources)) };
}

/** Attributes that stored state lacks stay `undefined`. */
export function decodeObject(schema: Schema, wire: WireValue | undefined): Decoded<Fields | null> {
  const types: DynamicTypes = new Map();
  const node = parse(wire);
  return { value: node === null ? null : (readObject(schema, node, "", types) as Fields), types };
}

export function encodeObject(schema: Schema, value: Fields | null, ...sources: DynamicTypes[]): WireValue {
  return { msgpack: encoder.encode(value === null ? null : writeObject(schema, value, "", sources)) };
}

function readObject(schema: Schema, node: unknown, at: string, types: DynamicTypes): unknown {
  if (node instanceof ExtData) return unknown;
  const fields = expect(node, isFields, "an object", at);
  return mapValues(schema, (field, name) => {
    const child = fields[name];
    if (child === undefined) return undefined;
    if (field.kind === "attribute") return read(wireType(field.type), child, `${at}.${name}`, types);
    if (child instanceof ExtData) return unknown;
    const nodes = expect(child ?? [], isArray, "a list of blocks", `${at}.${name}`);
    const items = nodes.map((item, i) => readObject(field.schema, item, `${at}.${name}[${i}]`, types));
    if (field.kind === "blocks") return items;
    if (items.length > 1) {
      throw new DiagnosticError(`Too many ${name} blocks`, `Found ${items.length}, but only one is allowed.`);
    }
    return items[0] ?? null;
  });
}

function writeObject(schema: Schema, value: unknown, at: string, sources: DynamicTypes[]): unknown {
  if (value === unknown) return wireUnknown;
  const fields = expect(value, isFields, "an object", at);
  return mapValues(schema, (field, name) => {
    const child = fields[name] ?? null;
    if (field.kind === "attribute") return write(wireType(field.type), child, `${at}.${name}`, sources);
    if (child === unknown) return wireUnknown;
    if (child === null) return [];
    const items = field.kind === "block" ? [child] : expect(child, isArray, "a list of blocks", `${at}.${name}`);
    return items.map((item, i) => writeObject(field.schema, item, `${at}.${name}[${i}]`, sources));
  });
}

function read(type: WireType, node: unknown, at: string, types: DynamicTypes): unknown {
  if (node instanceof ExtData) return unknown;
  if (node === null || node === undefined) return null;
  if (type === "number") {
    return typeof node === "string" || typeof node === "bigint" ? exactNumber(String(node)) : node;
  }
  if (type === "dynamic") {
    // A pair in msgpack, an object in JSON.
    const pair = isArray(node) ? { type: JSON.parse(toText(node[0] as Uint8Array)) as unknown, value: node[1] } : node;
    const { type: actual, value: inner } = expect(pair, isTyped, "a value with its type", at);
    const value = read(actual, inner, at, types);
    types.set(at, { type: actual, value });
    return value;
  }
  return descend(type, node, at, (childType, child, place) => read(childType, child, place, types));
}

function write(type: WireType, value: unknown, at: string, sources: DynamicTypes[]): unknown {
  if (type === "dynamic") {
    const seen = sources.map((types) => types.get(at)).find((entry) => entry && sameJson(entry.value, value));
    const actual = seen?.type ?? inferType(value, at);
    if (actual !== "dynamic") return [toBytes(actual), write(actual, value, at, [])];
  }
  if (value === unknown) return wireUnknown;
  if (value === null || value === undefined) return null;
  if (type === "number" || type === "dynamic") {
    const number = expect(value, isNumber, "a number", at);
    if (Number.isNaN(number)) throw new Error(`Expected a number at ${at.slice(1)}, but found NaN.`);
    // As decimal text, 0.1 reaches Terraform as 0.1 and not as the double next to it.
    return Number.isSafeInteger(number) || number === Infinity || number === -Infinity ? number : number.toString();
  }
  return descend(type, value, at, (childType, child, place) => write(childType, child, place, sources));
}

/** The part that reading and writing share: strings, booleans and containers have one shape on both sides. */
function descend(
  type: Exclude<WireType, "number" | "dynamic">,
  value: unknown,
  at: string,
  visit: (type: WireType, value: unknown, at: string) => unknown,
): unknown {
  if (type === "string") return expect(value, (v) => typeof v === "string", "a string", at);
  if (type === "bool") return expect(value, (v) => typeof v === "boolean", "a boolean", at);
  switch (type[0]) {
    case "list":
    case "set":
      return expect(value, isArray, "a list", at).map((item, i) => visit(type[1], item, `${at}[${i}]`));
    case "map":
      return mapValues(expect(value, isFields, "a map", at), (item, key) => visit(type[1], item, `${at}.${key}`));
    case "tuple": {
      const items = expect(value, isArray, "a list", at);
      return type[1].map((itemType, i) => visit(itemType, items[i], `${at}[${i}]`));
    }
    case "object": {
      const fields = expect(value, isFields, "an object", at);
      return mapValues(type[1], (fieldType, key) => visit(fieldType, fields[key], `${at}.${key}`));
    }
  }
}

/** The type that the same value has as an HCL literal. */
function inferType(value: unknown, at: string): WireType {
  if (value === null || value === undefined || value === unknown) return "dynamic";
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  if (isNumber(value)) return "number";
  if (isArray(value)) return ["tuple", value.map((item) => inferType(item, at))];
  const defined = Object.entries(expect(value, isFields, "JSON", at)).filter(([, item]) => item !== undefined);
  return ["object", mapValues(Object.fromEntries(defined), (item) => inferType(item, at))];
}

const isArray = (value: unknown): value is unknown[] => Array.isArray(value);
const isTyped = (value: unknown): value is { type: WireType; value: unknown } =>
  isFields(value) && "type" in value && "value" in value;

function expect<T>(value: unknown, is: (value: unknown) => value is T, wanted: string, at: string): T {
  if (is(value)) return value;
  // The value itself may be a secret.
  const found = isArray(value) ? "array" : typeof value;
  throw new Error(`Expected ${wanted} at ${at.slice(1) || "the top level"}, but found a value of type ${found}.`);
}
