import { distance } from "fastest-levenshtein";
import { isMap, isNode, isScalar, isSeq, type Document, type LineCounter, type Pair, type YAMLMap } from "yaml";
import { getOrMake } from "../../cache";
import { parseBoolean } from "../../input";
import { entry, isBlank, isObject } from "../../json";
import { ifInvalid, show, type Path } from "../../problem";
import type { Place, Report } from "../hosts";

interface Source {
  file: string;
  document: Document;
  lines: LineCounter;
  report: Report;
  /** How many steps of a path its name leaves out. */
  prefix?: number;
}

const pairsByKey = new WeakMap<YAMLMap, Map<string, Pair>>();

function pairAt(map: YAMLMap, key: string): Pair | undefined {
  const index = () => new Map(map.items.map((pair) => [isScalar(pair.key) ? String(pair.key.value) : "", pair]));
  return getOrMake(pairsByKey, map, index).get(key);
}

/** A scalar as it was written. */
export function textOf(value: unknown): string | undefined {
  const isText = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isText ? String(value) : undefined;
}

/** A place in a document. It reports a value of the wrong kind, and knows which of its keys nobody asked for. */
export class Field {
  readonly #asked = new Map<string, Field>();

  constructor(
    readonly value: unknown,
    private readonly path: Path,
    private readonly source: Source,
  ) {}

  get present(): boolean {
    return !isBlank(this.value);
  }

  /** Its line, or that of the nearest thing around it that is written out. */
  get place(): Place {
    const { file, document, lines } = this.source;
    let node: unknown = document.contents;
    let start = node;
    for (const step of this.path) {
      const pair = isMap(node) ? pairAt(node, String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      start = pair?.key ?? node ?? start;
    }
    return { file, line: lines.linePos((isNode(start) && start.range?.[0]) || 0).line };
  }

  /** Such as `spec.bmc.address`. */
  get name(): string {
    const keys = this.path.slice(this.source.prefix).filter((step) => typeof step === "string");
    // A key with other characters is a typing slip, and what follows them may be a password.
    return keys.map((key) => key.replace(/[^\w./-].*/s, "...")).join(".") || "The document";
  }

  get report(): Report {
    return this.source.report;
  }

  fault(message: string): undefined {
    this.report.fault(this.place, `${this.name} ${message}`);
  }

  note(message: string): undefined {
    this.report.note(this.place, message);
  }

  get(key: string): Field {
    const { value } = this;
    if (this.present && !isObject(value)) this.fault("must be a mapping of keys to values.");
    const child = isObject(value) ? entry(value, key) : undefined;
    return getOrMake(this.#asked, key, () => new Field(child, [...this.path, key], this.source));
  }

  /** Whether it has this key, even with an empty value. */
  has(key: string): boolean {
    return isObject(this.value) && Object.hasOwn(this.value, key);
  }

  entries(): [key: string, field: Field][] {
    if (this.present && !isObject(this.value)) this.fault("must be a mapping of keys to values.");
    return Object.keys(isObject(this.value) ? this.value : {}).map((key) => [key, this.get(key)]);
  }

  /** The same place under a name that leaves its path out, so that a note about many hosts is given once. */
  withoutPrefix(): Field {
    return new Field(this.value, this.path, { ...this.source, prefix: this.path.length });
  }

  /** The same mapping, less these keys. */
  without(keys: readonly string[]): Field {
    const kept = this.entries().flatMap(([key, { value }]) => (keys.includes(key) ? [] : [[key, value] as const]));
    return new Field(Object.fromEntries(kept), this.path, this.source);
  }

  items(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((item, i) => new Field(item, [...this.path, i], this.source));
    if (this.present) this.fault("must be a list, with a dash before each item.");
    return [];
  }

  text(): string | undefined {
    const text = textOf(this.value);
    if (text !== undefined) return text.trim() || undefined;
    return this.present ? this.fault("must be text. Put it in quotes.") : undefined;
  }

  /** A password as it was written, which no later fault will quote. */
  secret(): string | undefined {
    const secret = textOf(this.value);
    this.report.hide(secret);
    return secret;
  }

  /** The items of a list, or the one value that stands in its place. */
  texts(): string[] {
    return (Array.isArray(this.value) ? this.items() : [this]).flatMap((item) => item.text() ?? []);
  }

  requiredText(): string | undefined {
    return this.text() ?? (typeof (this.value ?? "") === "string" ? this.fault("is missing.") : undefined);
  }

  flag(): boolean | undefined {
    const text = this.text();
    return text === undefined ? undefined : (parseBoolean(text) ?? this.fault(`is ${show(text)}. Use true or false.`));
  }

  oneOf<const Word extends string>(...words: Word[]): Word | undefined {
    const text = this.text();
    if (text === undefined) return undefined;
    const found = words.find((word) => word.toLowerCase() === text.toLowerCase());
    return found ?? this.fault(`is ${show(text)}. Use one of ${words.join(", ")}.`);
  }

  /** Hands the value to one of the library's readers, with its switches as booleans. */
  read<T>(reader: (value: unknown) => T): T | undefined {
    const typed = (value: unknown, key = "", depth = 0): unknown => {
      // An alias can make a value hold itself.
      if (depth > 6) return "...";
      if (Array.isArray(value)) return value.map((item) => typed(item, "", depth + 1));
      if (isObject(value))
        return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, typed(v, k, depth + 1)]));
      const text = textOf(value);
      if (text === undefined) return value;
      return /^(rotational|rootVolume|\w+Enabled)$/.test(key) ? (parseBoolean(text) ?? text) : text.trim();
    };
    if (this.present && !isObject(this.value)) return this.fault("must be a mapping of keys to values.");
    const read = () => reader(typed(this.value));
    return ifInvalid(read, ({ problems }) => {
      for (const { path, message } of problems) {
        new Field(undefined, [...this.path, ...path], this.source).fault(`is not valid. ${message}`);
      }
      return undefined;
    });
  }

  /** Lists the keys that nobody asked for. One that is nearly a known key is a fault: it may be what saves a disk. */
  listUnread({ evenEmpty = false } = {}): void {
    if (!isObject(this.value)) return;
    const known = [...this.#asked.keys()];
    const unread = Object.keys(this.value)
      .filter((key) => !this.#asked.has(key))
      .map((key) => ({ key, field: this.get(key) }))
      .filter(({ field }) => evenEmpty || field.present);
    for (const { key, field } of unread) {
      const meant = known.find((word) => distance(word.toLowerCase(), key.toLowerCase()) <= word.length / 8);
      if (meant) field.fault(`is not a known key. Did you mean ${meant}?`);
      else field.leaveOut();
    }
  }

  leaveOut(): void {
    this.note(`No equivalent, left out: ${this.name}`);
  }
}
