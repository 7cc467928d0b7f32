import type { Problem } from "./diagnostics";
import {
  resource,
  type Awaitable,
  type Configurable,
  type Connected,
  type Context,
  type Resource,
  type ResourceDefinition,
} from "./resource";
import type { ConfigOf, DraftOf, Schema, StateOf } from "./schema";
import type { Type, Typed, ValueOf } from "./types";

export interface DataSourceArgs<S extends Schema, C> extends Connected<C> {
  readonly config: ConfigOf<S>;
}

export interface DataSourceDefinition<S extends Schema, C> extends Configurable<S> {
  read(args: DataSourceArgs<S, C>): Awaitable<StateOf<S>>;
}
export type DataSource<C = unknown> = DataSourceDefinition<Schema, C>;

export interface InvokeArgs<S extends Schema, C> extends DataSourceArgs<S, C> {
  /** Shows a line to the user at once. */
  readonly progress: (message: string) => void;
}

export interface ActionDefinition<S extends Schema, C> extends Configurable<S> {
  /** For warnings and refusals at plan time. */
  plan?(args: Connected<C> & { readonly config: DraftOf<S> }): Awaitable<void>;
  invoke(args: InvokeArgs<S, C>): Awaitable<void>;
}
export type Action<C = unknown> = ActionDefinition<Schema, C>;

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly description: string;
  /** OpenTofu never calls a function with a bare `null` for a dynamic parameter: the result stays unknown. */
  readonly nullable?: boolean;
}

type Arguments<P extends readonly Parameter[]> = {
  [E in P[number] as E["name"]]: ValueOf<E["type"]> | (E extends { nullable: true } ? null : never);
};

export interface FunctionDefinition<P extends readonly Parameter[], R> {
  readonly name: string;
  readonly summary: string;
  readonly description: string;
  readonly parameters: P;
  readonly returns: Typed<R>;
  /** Gets the arguments by name, all known. An error whose path starts with a parameter's name points at it. */
  call(args: Context & { readonly args: Arguments<P> }): Awaitable<NoInfer<R>>;
}
export type ProviderFunction = FunctionDefinition<readonly (Parameter & { type: Typed<unknown> })[], unknown>;

export function providerFunction<const P extends readonly Parameter[], R>(
  definition: FunctionDefinition<P, R>,
): ProviderFunction {
  return definition;
}

export interface ProviderDefinition<S extends Schema, C> {
  readonly description?: string;
  readonly schema: S;
  /** Runs on every launch, and settings may be unknown at plan: be cheap, and connect on first use. */
  configure(config: DraftOf<S>, context: Context): Awaitable<C>;
  /** Runs when the CLI ends the provider in good order, and never when either is killed. The CLI gives it two seconds. */
  shutDown?(): Promise<void>;
  /** Words any error other than a `DiagnosticError`. With `undefined`, the error's own message is shown. */
  describeError?(error: unknown): Problem | undefined;
  /** Masks secrets. Every diagnostic and every log line passes through it. */
  readonly redact?: (text: string) => string;
  readonly resources?: readonly Resource<NoInfer<C>>[];
  readonly dataSources?: readonly DataSource<NoInfer<C>>[];
  readonly functions?: readonly ProviderFunction[];
  readonly actions?: readonly Action<NoInfer<C>>[];
}
export type Provider = ProviderDefinition<Schema, unknown>;

export function provider<S extends Schema, C>(definition: ProviderDefinition<S, C>): Provider {
  return definition;
}

/** The builders with the type of `connection` fixed, so that schemas are still inferred. */
export function withConnection<C>() {
  return {
    resource: <S extends Schema, L extends Schema>(definition: ResourceDefinition<S, C, L>) => resource(definition),
    dataSource: <S extends Schema>(definition: DataSourceDefinition<S, C>): DataSource<C> => definition,
    action: <S extends Schema>(definition: ActionDefinition<S, C>): Action<C> => definition,
  };
}
