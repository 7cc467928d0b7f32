import { type Type, type Typed, wireType } from "./types";
import type { DraftFields, Unknown } from "./values";

interface CommonOptions {
  /** Hidden in plans, and never quoted in a diagnostic. */
  readonly sensitive?: boolean;
}

export interface RequiredOptions<V> extends CommonOptions {
  /** A change replaces the resource. */
  readonly replaces?: boolean;
  /** Present in `config` only, and null in every plan and state. */
  readonly writeOnly?: boolean;
  /** True when two spellings mean the same; the plan then keeps the prior one. Both are known and not null. */
  equivalent?(this: void, prior: V, configured: V): boolean;
}

export interface OptionalOptions<V> extends RequiredOptions<V> {
  /** Stands in for null, in `config` as well as in the plan. */
  readonly default?: V;
  /** When null in the configuration: unknown at creation, and the prior value afterwards. */
  readonly computed?: boolean;
  /** With `computed`: unknown whenever anything else changes. */
  readonly volatile?: boolean;
}

export interface ComputedOptions extends CommonOptions {
  /** Unknown whenever anything else changes. Otherwise an update must keep the value. */
  readonly volatile?: boolean;
  /** Drops null from the TypeScript type, for values such as `id` that every handler sets. */
  readonly notNull?: boolean;
}

export interface Attribute extends OptionalOptions<unknown>, ComputedOptions {
  readonly kind: "attribute";
  readonly presence: "required" | "optional" | "computed";
  readonly type: Type;
  readonly description: string;
}

export interface BlockOptions {
  /** At least one block must be written. */
  readonly required?: boolean;
}

export interface Block extends BlockOptions {
  readonly kind: "block" | "blocks";
  readonly schema: Schema;
  readonly description: string;
}

export type Field = Attribute | Block;
export type Schema = Readonly<Record<string, Field>>;

/** How a field looks at each stage. The member exists only for the compiler. */
interface Seen<Config, Planned, State, Sparse = State | null> {
  readonly "~seen"?: { config: Config; planned: Planned; state: State; sparse: Sparse };
}
type Stage<F, K extends "config" | "planned" | "state" | "sparse"> = "~seen" extends keyof F
  ? F extends { readonly "~seen"?: Record<K, infer V> }
    ? V
    : never
  : unknown;

/** The configuration during apply: all known, with defaults filled in. */
export type ConfigOf<S extends Schema> = { -readonly [K in keyof S]: Stage<S[K], "config"> };
/** The configuration during validate and plan: anything may be `unknown`. */
export type DraftOf<S extends Schema> = DraftFields<ConfigOf<S>>;
export type StateOf<S extends Schema> = { -readonly [K in keyof S]: Stage<S[K], "state"> };
/** The planned state during plan: anything may be `unknown`. */
export type DraftStateOf<S extends Schema> = DraftFields<StateOf<S>>;
/** The planned state during apply: only computed values may be `unknown`. */
export type PlannedOf<S extends Schema> = { -readonly [K in keyof S]: Stage<S[K], "planned"> };
/** A state with gaps, which are filled with the default, null or no blocks. */
export type PartialStateOf<S extends Schema> = { -readonly [K in keyof S]?: Stage<S[K], "sparse"> };

type Stored<V, O> = O extends { writeOnly: true } ? null : V;
type OptionalSeen<V, O> = O extends { default: unknown }
  ? Seen<V, V, V>
  : O extends { computed: true }
    ? Seen<V | null, V | null | Unknown, V | null>
    : Seen<V | null, Stored<V, O> | null, Stored<V, O> | null>;
type Absent<O, Flag extends string> = O extends Record<Flag, true> ? never : null;

export function required<V, const O extends RequiredOptions<V> = RequiredOptions<V>>(
  type: Typed<V>,
  description: string,
  options?: O & RequiredOptions<NoInfer<V>>,
): Attribute & Seen<V, Stored<V, O>, Stored<V, O>>;
export function required(type: Type, description: string, options?: RequiredOptions<unknown>): Attribute {
  return { ...options, kind: "attribute", presence: "required", type, description };
}

export function optional<V, O extends OptionalOptions<V> = OptionalOptions<V>>(
  type: Typed<V>,
  description: string,
  options?: O & OptionalOptions<NoInfer<V>>,
): Attribute & OptionalSeen<V, O>;
export function optional(type: Type, description: string, options?: OptionalOptions<unknown>): Attribute {
  if (options?.writeOnly && (options.computed || options.default !== undefined)) {
    throw new Error(`A write-only attribute cannot be computed or have a default: "${description}"`);
  }
  return { ...options, kind: "attribute", presence: "optional", type, description };
}

export function computed<V, const O extends ComputedOptions = ComputedOptions>(
  type: Typed<V>,
  description: string,
  options?: O,
): Attribute & Seen<null, V | Absent<O, "notNull"> | Unknown, V | Absent<O, "notNull">>;
export function computed(type: Type, description: string, options?: ComputedOptions): Attribute {
  return { ...options, kind: "attribute", presence: "computed", computed: true, type, description };
}

/** At most one nested block, seen as an object or null. */
export function block<S extends Schema, const O extends BlockOptions = BlockOptions>(
  schema: S,
  description: string,
  options?: O,
): Block &
  Seen<
    ConfigOf<S> | Absent<O, "required">,
    PlannedOf<S> | Absent<O, "required">,
    StateOf<S> | Absent<O, "required">,
    PartialStateOf<S> | null
  >;
export function block(schema: Schema, description: string, options?: BlockOptions): Block {
  return { ...options, kind: "block", schema: nestable(schema), description };
}

/** A repeatable nested block, seen as an array. Computed values inside are matched to the prior ones by position. */
export function blocks<S extends Schema>(
  schema: S,
  description: string,
  options?: BlockOptions,
): Block & Seen<ConfigOf<S>[], PlannedOf<S>[], StateOf<S>[], PartialStateOf<S>[]>;
export function blocks(schema: Schema, description: string, options?: BlockOptions): Block {
  return { ...options, kind: "blocks", schema: nestable(schema), description };
}

function nestable(schema: Schema): Schema {
  for (const [name, field] of Object.entries(schema)) {
    if (field.kind === "attribute" && field.replaces) throw new Error(`"${name}" is in a block, so it cannot replace.`);
    // One dynamic attribute turns the whole list of blocks into a dynamic value, which CDKTF's generator cannot bind.
    if (field.kind === "attribute" && /"dynamic"(?!:)/.test(JSON.stringify(wireType(field.type)))) {
      throw new Error(`"${name}" is dynamic, which a nested block cannot hold. Use map(string()) or JSON text.`);
    }
  }
  return schema;
}

/** The objects inside a block field's value: none when it is absent or unknown. */
export function itemsOf(value: unknown): Record<string, unknown>[] {
  if (Array.isArray(value)) return value as Record<string, unknown>[];
  return typeof value === "object" && value !== null ? [value as Record<string, unknown>] : [];
}
