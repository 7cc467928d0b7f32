// What a provider is written with. `serve` is in ./serve, so that reading a schema does not load a gRPC server.
export { action, dataSource, provider, providerFunction, withConnection } from "./definitions";
export type { Action, DataSource, DataSourceArgs, InvokeArgs, Provider, ProviderFunction } from "./definitions";
export { DiagnosticError, Diagnostics, type Problem } from "./diagnostics";
export type { Log } from "./log";
export { resource } from "./resource";
export type {
  Connected,
  Context,
  CreateArgs,
  DeleteArgs,
  ImportArgs,
  ListArgs,
  Listed,
  MoveArgs,
  PlanArgs,
  PrivateState,
  ReadArgs,
  Replacement,
  Resource,
  ResourceContext,
  UpdateArgs,
  UpgradeArgs,
  ValidateArgs,
} from "./resource";
export { block, blocks, computed, optional, required } from "./schema";
export type {
  Attribute,
  Block,
  ConfigOf,
  DraftOf,
  DraftStateOf,
  Field,
  PartialStateOf,
  PlannedOf,
  Schema,
  StateOf,
} from "./schema";
export { bool, dynamic, list, map, number, object, set, string, type Type, type Typed } from "./types";
export { isKnown, sameJson, unknown } from "./values";
export type { Draft, ExactNumber, Json, JsonObject, Known, Path, Unknown } from "./values";
