import { Annotations, Token, type ITerraformDependable } from "cdktf";
import type { Construct } from "constructs";
import { closest } from "fastest-levenshtein";
import { formatPath } from "../../lib/problem";
import { camelCase } from "../../lib/text";
import {
  checkRules,
  createLog,
  Diagnostics,
  isFields,
  unknown,
  type DraftOf,
  type Field,
  type Fields,
  type Path,
  type Schema,
  type Type,
  type ValidateArgs,
} from "../plugin";

/** The rest of what a plugin call gives a check. Here there is nothing to cancel, and no CLI to log to. */
const NO_CALL = { signal: new AbortController().signal, log: createLog({}, () => {}) };

/** Whether a prop is an object whose values synthesis can read, as opposed to a token or a mistake. */
export const isBlock = (value: unknown): boolean => isFields(value) && !Token.isUnresolved(value);

/** The keys of some props, for `Checks.keys`. A list that leaves one out does not compile. */
export function allKeys<Props>() {
  return <Key extends keyof Props & string>(...keys: Key[] & (keyof Props extends Key ? unknown : never)): Key[] =>
    keys;
}

interface Options<S extends Schema> {
  /** Where the arguments are among the props. */
  at?: Path;
  /** The construct's own props, which a misspelt one may have meant. */
  besides?: string[];
  validate?: (args: ValidateArgs<S>) => void;
}

/** Runs the provider's own checks on a construct's props. A token is unknown here, and is checked at plan. */
export class Checks {
  readonly #diagnostics = new Diagnostics();

  /** `locate` says where in the props the user wrote a value that the construct has moved. */
  constructor(
    private readonly construct: Construct,
    private readonly locate = (path: Path) => path,
  ) {}

  refuse(path: Path, message: string): void {
    this.#diagnostics.error(message, undefined, this.locate(path));
  }

  /** The bindings drop a key that they do not know, and JavaScript has no compiler to say so. */
  keys(props: object, allowed: readonly string[], at: Path = []): boolean {
    const strays = Object.keys(props).filter((key) => !allowed.includes(key));
    for (const key of strays) {
      this.refuse([...at, key], `There is no such property. Did you mean ${closest(key, allowed)}?`);
    }
    return strays.length === 0;
  }

  /** For indexes and positions, which synthesis has to know. */
  wholeNumbers(at: Path, values: unknown): boolean {
    const isWhole = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;
    const passes = Array.isArray(values) && values.every(isWhole);
    if (!passes) this.refuse(at, "Use an array of whole numbers from 0, and no tokens.");
    return passes;
  }

  /** CDKTF silently drops a dependency that has no address, such as a plain construct. */
  dependencies(dependsOn: readonly ITerraformDependable[] | undefined): void {
    const listed = Array.isArray(dependsOn) && dependsOn.every((entry) => "fqn" in Object(entry));
    if (!dependsOn || listed) return;
    Annotations.of(this.construct).addWarning(
      "Some of dependsOn has no effect. Make it an array of resources, modules, hosts and host groups.",
    );
  }

  /** Checks the arguments of one resource, as its binding takes them. */
  resource<S extends Schema>(schema: S, props: object, { at = [], besides, validate }: Options<S> = {}): void {
    const config = this.#draft(schema, props as Fields, at, besides);
    const diagnostics = new Diagnostics();
    checkRules(schema, config, diagnostics);
    if (!diagnostics.failed) validate?.({ config: config as DraftOf<S>, diagnostics, ...NO_CALL });
    for (const { severity, summary, detail, path = [] } of diagnostics.all) {
      if (severity !== "error") continue;
      const steps = path.map((step) => (typeof step === "string" ? camelCase(step) : step));
      this.refuse([...at, ...steps], detail ?? summary);
    }
  }

  /** Throws with every fault that was found. */
  finish(): void {
    const lines = this.#diagnostics.all.map(({ path = [], summary }) =>
      path.length > 0 ? `${formatPath(path)}: ${summary}` : summary,
    );
    if (lines.length === 0) return;
    throw new Error([`${this.construct.node.path} has invalid props:`, ...new Set(lines)].join("\n  "));
  }

  /** The props as the provider will see them. */
  #draft(schema: Schema, props: Fields, at: Path, besides: string[] = []): Fields {
    const settable = Object.entries(schema).filter(([, f]) => f.kind !== "attribute" || f.presence !== "computed");
    const names = settable.map(([name]) => camelCase(name));
    this.keys(props, [...names, ...besides], at);
    return Object.fromEntries(
      Object.entries(schema).map(([name, field]) => {
        const key = camelCase(name);
        return [name, this.#field(field, props[key] ?? null, [...at, key])];
      }),
    );
  }

  #field(field: Field, value: unknown, at: Path): unknown {
    if (field.kind === "attribute") {
      if (value !== null) return this.#value(field.type, value, at);
      if (field.presence !== "required") return field.default ?? null;
      return this.#misfit(at, "A value is required.");
    }
    if (value === null) return field.kind === "blocks" ? [] : null;
    if (Token.isUnresolved(value)) return unknown;
    if (field.kind === "block")
      return isFields(value) ? this.#draft(field.schema, value, at) : this.#misfit(at, "Use an object.");
    if (!Array.isArray(value)) return this.#misfit(at, "Use an array.");
    return value.map((item, i) => this.#field({ ...field, kind: "block" }, item ?? {}, [...at, i]));
  }

  #value(type: Type, value: unknown, at: Path): unknown {
    if (value === null || value === undefined) return null;
    if (Token.isUnresolved(value)) return unknown;
    const inner = "element" in type ? type.element : type;
    if (type.kind === "list" || type.kind === "set" || (type.kind === "dynamic" && Array.isArray(value))) {
      if (!Array.isArray(value)) return this.#misfit(at, "Use an array.");
      return value.map((item, i) => this.#value(inner, item, [...at, i]));
    }
    if (type.kind === "map" || (type.kind === "dynamic" && isFields(value))) {
      if (!isFields(value)) return this.#misfit(at, "Use an object.");
      if (Object.keys(value).some((key) => Token.isUnresolved(key))) return unknown;
      const entries = Object.entries(value).filter(([, item]) => item !== undefined);
      return Object.fromEntries(entries.map(([key, item]) => [key, this.#value(inner, item, [...at, key])]));
    }
    return this.#scalar(type, value, at);
  }

  /** Terraform converts between text, numbers and booleans, and words its own error where it cannot. */
  #scalar(type: Type, value: unknown, at: Path): unknown {
    if (type.kind === "string" && (typeof value === "number" || typeof value === "boolean")) return String(value);
    if (typeof value === "object") return this.#misfit(at, `Use a ${type.kind}.`);
    return type.kind === "dynamic" || (typeof value).startsWith(type.kind) ? value : unknown;
  }

  #misfit(at: Path, message: string): typeof unknown {
    this.refuse(at, message);
    return unknown;
  }
}
