import type { Json, JsonObject } from "../../lib/json";
import type { Diagnostics } from "./diagnostics";
import type { Log } from "./log";
import type { ConfigOf, DraftOf, DraftStateOf, PartialStateOf, PlannedOf, Schema, StateOf } from "./schema";
import type { Path } from "./values";

export type Awaitable<T> = T | Promise<T>;

export interface Context {
  /** Aborted on Ctrl-C, and when the CLI goes away. */
  readonly signal: AbortSignal;
  readonly log: Log;
  readonly diagnostics: Diagnostics;
}

export interface Connected<C> extends Context {
  /** What the provider's `configure` returned. */
  readonly connection: C;
}

/**
 * Kept beside the state and never shown. The destroy half of a replacement gets what the plan of the create half left,
 * and that plan starts with the old object's unless the old object is tainted.
 */
export interface PrivateState {
  get(key: string): Json | undefined;
  /** `undefined` removes the key. */
  set(key: string, value: Json | undefined): void;
}

export interface ResourceContext<C> extends Connected<C> {
  readonly privateState: PrivateState;
}

export interface ValidateArgs<S extends Schema> extends Context {
  readonly config: DraftOf<S>;
}

export interface PlanArgs<S extends Schema, C> extends ResourceContext<C> {
  /** Null at creation, and in the second plan that Terraform makes for a replacement, whose warnings it drops. */
  readonly prior: StateOf<S> | null;
  readonly config: DraftOf<S>;
  /** The default plan. On update, volatile values are still the prior ones. */
  readonly planned: DraftStateOf<S>;
  /** Whether the default plan differs from `prior`. */
  readonly changed: boolean;
  /** The paths that force a replacement, to which a plan may add. Terraform ignores those whose value does not change. */
  readonly replace: Path[];
}

export interface ReadArgs<S extends Schema, C> extends ResourceContext<C> {
  /** Right after an import or a move, whatever that handler left out is null. */
  readonly prior: StateOf<S>;
}

interface Checkpointed<S extends Schema> {
  /** Records the state to save if the handler throws later. Unknown values in it become null. */
  readonly checkpoint: (state: PlannedOf<S>) => void;
}

export interface CreateArgs<S extends Schema, C> extends ResourceContext<C>, Checkpointed<S> {
  readonly planned: PlannedOf<S>;
  /** As it was planned, after `ignore_changes`. It is the only place that holds write-only values. */
  readonly config: ConfigOf<S>;
}

export interface UpdateArgs<S extends Schema, C> extends CreateArgs<S, C> {
  readonly prior: StateOf<S>;
}

export interface DeleteArgs<S extends Schema, C> extends ReadArgs<S, C>, Checkpointed<S> {}

export interface ImportArgs<C> extends ResourceContext<C> {
  /** The import ID, or the value of the identity. */
  readonly id: string;
}

export interface UpgradeArgs extends Context {
  /** As stored: blocks are arrays, and a dynamic value is `{ type, value }`. */
  readonly state: JsonObject;
  readonly version: number;
}

export interface MoveArgs extends UpgradeArgs {
  /** Starts empty. */
  readonly privateState: PrivateState;
}

export interface ListArgs<L extends Schema, C> extends Connected<C> {
  readonly config: ConfigOf<L>;
  /** No more results than this are taken. */
  readonly limit: number;
}

export interface Listed<S extends Schema> {
  readonly displayName: string;
  /** Must hold the `id`. */
  readonly state: PartialStateOf<S>;
}

/** Whatever a block of the configuration stands for. */
export interface Configurable<S extends Schema = Schema> {
  readonly name: string;
  readonly description: string;
  readonly schema: S;
  /** Runs at validate, plan and apply, once the attributes' own rules have passed. */
  validate?(args: ValidateArgs<S>): void;
}

export interface ResourceDefinition<S extends Schema, C, L extends Schema = Schema> extends Configurable<S> {
  /** Of the stored state; 1 by default. */
  readonly version?: number;

  /**
   * Refines the default plan. A configured value must stay as configured, except that a non-null one may be swapped for
   * the non-null prior value when both mean the same (the `equivalent` option does that for one attribute).
   * If the result differs from `prior`, volatile values that still equal the prior ones then turn unknown.
   */
  plan?(args: PlanArgs<S, C>): Awaitable<DraftStateOf<S>>;
  /** For warnings and refusals. Terraform does not call it for the destroy half of a replacement. */
  planDestroy?(args: ReadArgs<S, C>): Awaitable<void>;

  create(args: CreateArgs<S, C>): Awaitable<StateOf<S>>;
  /** Null when the object is gone. */
  read(args: ReadArgs<S, C>): Awaitable<StateOf<S> | null>;
  update(args: UpdateArgs<S, C>): Awaitable<StateOf<S>>;
  delete(args: DeleteArgs<S, C>): Awaitable<void>;

  /** Terraform calls `read` on the result. */
  import?(args: ImportArgs<C>): Awaitable<PartialStateOf<S>>;
  /** Called for state of the current `version`, which an earlier release may have filled in another way. */
  reopen?(state: StateOf<S>): StateOf<S>;
  /** Called for state of an older `version`. */
  upgrade?(args: UpgradeArgs): Awaitable<PartialStateOf<S>>;
  /** Serves `moved` blocks, by the type that they move from. */
  readonly moveFrom?: Readonly<Record<string, (args: MoveArgs) => Awaitable<PartialStateOf<S>>>>;

  /** Says what its `id` is, if that identifies an object for life. */
  readonly identity?: string;
  /** Serves `terraform query`. Needs `identity`. */
  readonly list?: {
    readonly description: string;
    readonly schema: L;

    find(args: ListArgs<L, C>): AsyncIterable<Listed<S>> | Iterable<Listed<S>>;
  };
}

/** A resource with its schema's type forgotten, so that one list can hold them all. */
export type Resource<C = unknown> = ResourceDefinition<Schema, C>;

export function resource<S extends Schema, C, L extends Schema>(definition: ResourceDefinition<S, C, L>): Resource<C> {
  if (definition.list && !definition.identity) throw new Error(`${definition.name} needs an identity to be listed.`);
  return definition as unknown as Resource<C>;
}
