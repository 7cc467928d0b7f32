import { isLosslessNumber } from "lossless-json";
import { itemsOf, type PartialStateOf, type Schema } from "../../plugin";

/** HCL that is written as it is. Users' text gets into one only through `literal`. */
export class Expression {
  constructor(readonly code: string) {}
}

type Open<V> = Expression | (V extends (infer Item)[] ? Open<Item>[] : V extends object ? OpenFields<V> : V);
type OpenFields<V> = { [Key in keyof V]: Open<V[Key]> };

/** Some of a schema's arguments, each a value or an expression. */
export type Arguments<S extends Schema> = OpenFields<PartialStateOf<S>>;

export interface HclBlock {
  /** The type, then the labels. */
  head: readonly [string, ...string[]];
  comment?: string;
  /** Those that are null or undefined are left out. */
  attributes?: Readonly<Record<string, unknown>>;
  blocks?: readonly HclBlock[];
}

export type Body = Pick<HclBlock, "attributes" | "blocks">;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };
const codePoint = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function quote(text: string): string {
  const escaped = text
    .replace(/["\\\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff]/gu, (found) => ESCAPES[found] ?? codePoint(found))
    // HCL misreads a longer run of signs before a brace, so only the last one is doubled.
    .replace(/[$%]+\{?/g, (run) =>
      run.endsWith("{") ? [...run.slice(0, -2)].map(codePoint).join("") + run.slice(-2, -1) + run.slice(-2) : run,
    );
  return `"${escaped}"`;
}

/** A name as the key of an object. */
export const keyOf = (name: string) => (/^(?!for$)[a-z_]\w*$/i.test(name) ? name : quote(name));

/** A value on one line. */
export function literal(value: unknown): string {
  if (value instanceof Expression) return value.code;
  if (typeof value === "string") return quote(value);
  if (typeof value === "number" || typeof value === "boolean" || isLosslessNumber(value)) return value.toString();
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || value === undefined) return "null";
  const pairs = Object.entries(value).map(([name, item]) => `${keyOf(name)} = ${literal(item)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/** The attributes and nested blocks that set these arguments, in the schema's order. */
export function bodyOf(schema: Schema, values: object): Required<Body> {
  const attributes: Record<string, unknown> = {};
  const blocks: HclBlock[] = [];
  for (const [name, field] of Object.entries(schema)) {
    const value = (values as Record<string, unknown>)[name];
    if (field.kind !== "attribute") {
      blocks.push(...itemsOf(value).map((item): HclBlock => ({ head: [name], ...bodyOf(field.schema, item) })));
    } else if (field.presence !== "computed") attributes[name] = value;
  }
  return { attributes, blocks };
}

/** Lays blocks out as `terraform fmt` does. */
export function writeBlocks(blocks: readonly HclBlock[], indent = ""): string {
  return blocks.map((block) => writeBlock(block, indent)).join("\n");
}

/** One to a line, with the signs under each other. */
export function writeAttributes(attributes: readonly (readonly [string, unknown])[], indent: string): string {
  const width = attributes.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  return attributes.map(([name, value]) => `${indent}${name.padEnd(width)} = ${literal(value)}\n`).join("");
}

function writeBlock({ head: [type, ...labels], comment, attributes = {}, blocks = [] }: HclBlock, indent: string) {
  const given = Object.entries(attributes).filter(([, value]) => value !== null && value !== undefined);
  const body = [writeAttributes(given, `${indent}  `), writeBlocks(blocks, `${indent}  `)].filter(Boolean).join("\n");
  const head = `${comment ? `${indent}# ${comment}\n` : ""}${indent}${[type, ...labels.map(quote)].join(" ")}`;
  return body ? `${head} {\n${body}${indent}}\n` : `${head} {}\n`;
}
