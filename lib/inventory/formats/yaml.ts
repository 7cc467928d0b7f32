import { distance } from "fastest-levenshtein";
import { type Document, type ErrorCode, isMap, isNode, isScalar, isSeq, LineCounter } from "yaml";
import { parseAllDocuments, visit } from "yaml";
import { parseBoolean } from "../../input";
import { entry, isBlank, isObject } from "../../json";
import { InvalidInputError, type Path, show } from "../../problem";
import type { Place, Report } from "../hosts";

const MOST_ALIASES = 10_000;
const QUOTE = "Put a value that has special characters in single quotes.";

// The parser's own messages quote the text, which may be a password.
const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "A tab is used to indent. YAML allows only spaces.",
  DUPLICATE_KEY: "This key is given twice. Remove one, or put --- between two documents.",
  BAD_INDENT: "The indentation is uneven, or a bracket is not closed.",
  MISSING_CHAR: "A closing quote, a comma, a dash or a space after a colon is missing.",
  BAD_DQ_ESCAPE: `A backslash in double quotes starts no known escape. ${QUOTE}`,
  BAD_SCALAR_START: `A value starts with a reserved character. ${QUOTE}`,
};

interface Source {
  file: string;
  document: Document;
  lines: LineCounter;
  report: Report;
}

/** The documents of a file. Scalars stay text, so that a MAC or a serial number keeps its digits. */
export function readYaml(file: string, text: string, report: Report): Field[] {
  const lines = new LineCounter();
  const options = { schema: "failsafe", merge: true, prettyErrors: false, logLevel: "error" } as const;
  return parseAllDocuments(text, { ...options, customTags: ["null"], lineCounter: lines }).flatMap((document) => {
    const refuse = (offset: number | undefined, cause: string) => {
      report.fault({ file, line: lines.linePos(offset ?? 0).line }, `This is not valid YAML. ${cause}`);
      return [];
    };
    const [error] = document.errors;
    if (error && text.startsWith("```", error.pos[0])) return refuse(error.pos[0], "Remove the ``` of Markdown.");
    if (error) return refuse(error.pos[0], CAUSES[error.code] ?? `Check the indentation and the colons. ${QUOTE}`);
    const stray = strayAlias(document);
    if (stray !== undefined) return refuse(stray, `A value starts with *, and no anchor has that name. ${QUOTE}`);
    try {
      const value: unknown = document.toJS({ maxAliasCount: MOST_ALIASES });
      return isBlank(value) ? [] : [new Field(value, [], { file, document, lines, report })];
    } catch {
      return refuse(
        document.range[0],
        `<< must merge a mapping, and aliases may expand ${MOST_ALIASES} times at most.`,
      );
    }
  });
}

function strayAlias(document: Document): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset: number | undefined;
  visit(document, {
    Value: (_key, node) => void anchors.add(node.anchor),
    Alias: (_key, { source, range }) => void (offset ??= anchors.has(source) ? undefined : range?.[0]),
  });
  return offset;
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
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      start = pair?.key ?? node ?? start;
    }
    return { file, line: lines.linePos((isNode(start) && start.range?.[0]) || 0).line };
  }

  /** Such as `spec.bmc.address`. */
  get name(): string {
    const keys = this.path.filter((step) => typeof step === "string");
    // A key with other characters is a typing slip, and what follows them may be a password.
    return keys.map((key) => key.replace(/[^\w./-].*/s, "...")).join(".") || "The document";
  }

  fault(message: string): undefined {
    this.source.report.fault(this.place, `${this.name} ${message}`);
  }

  get(key: string): Field {
    const { value } = this;
    if (this.present && !isObject(value)) this.fault("must be a mapping of keys to values.");
    const child = isObject(value) ? entry(value, key) : undefined;
    const field = this.#asked.get(key) ?? new Field(child, [...this.path, key], this.source);
    this.#asked.set(key, field);
    return field;
  }

  items(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((item, i) => new Field(item, [...this.path, i], this.source));
    if (this.present) this.fault("must be a list, with a dash before each item.");
    return [];
  }

  text(): string | undefined {
    if (typeof this.value === "string") return this.value.trim() || undefined;
    return this.present ? this.fault("must be text. Put it in quotes.") : undefined;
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
      if (typeof value !== "string") return value;
      return /^(rotational|rootVolume|\w+Enabled)$/.test(key) ? (parseBoolean(value) ?? value) : value.trim();
    };
    if (this.present && !isObject(this.value)) return this.fault("must be a mapping of keys to values.");
    try {
      return reader(typed(this.value));
    } catch (error) {
      if (!(error instanceof InvalidInputError)) throw error;
      for (const { path, message } of error.problems) {
        new Field(undefined, [...this.path, ...path], this.source).fault(`is not valid. ${message}`);
      }
      return undefined;
    }
  }

  /** Lists the keys that nobody asked for. One that is nearly a known key is a fault: it may be what saves a disk. */
  listUnread(): void {
    if (!isObject(this.value)) return;
    const known = [...this.#asked.keys()];
    const unread = Object.keys(this.value)
      .filter((key) => !this.#asked.has(key))
      .map((key) => ({ key, field: this.get(key) }))
      .filter(({ field }) => field.present);
    for (const { key, field } of unread) {
      const meant = known.find((word) => distance(word.toLowerCase(), key.toLowerCase()) <= word.length / 8);
      if (meant) field.fault(`is not a known key. Did you mean ${meant}?`);
      else field.leaveOut();
    }
  }

  leaveOut(): void {
    this.source.report.note(this.place, `No equivalent, left out: ${this.name}`);
  }
}
