// What a provider is written with. `serve` is in ./server, so that reading a schema does not load a gRPC server.
export { action, dataSource, provider, type Provider, providerFunction, withConnection } from "./definitions";
export { DiagnosticError, Diagnostics, type Problem } from "./diagnostics";
export { createLog, type Log } from "./log";
export {
  type Connected,
  type Context,
  type CreateArgs,
  type DeleteArgs,
  type ImportArgs,
  type ListArgs,
  type MoveArgs,
  type PlanArgs,
  type PrivateState,
  type ReadArgs,
  resource,
  type Resource,
  type ResourceContext,
  type UpdateArgs,
  type UpgradeArgs,
  type ValidateArgs,
} from "./resource";
export { checkRules } from "./rules";
export {
  type Attribute,
  block,
  blocks,
  computed,
  type ConfigOf,
  type DraftOf,
  type DraftStateOf,
  type Field,
  itemsOf,
  optional,
  type PartialStateOf,
  type PlannedOf,
  required,
  type Schema,
  type StateOf,
} from "./schema";
export { emptyState, mapAttributes, withDefaults, withoutUnknowns } from "./state";
export { bool, dynamic, list, map, mapValues, number, object, set, string, type Type } from "./types";
export {
  type Draft,
  type Fields,
  formatPath,
  isFields,
  isKnown,
  type Json,
  type JsonObject,
  parseJson,
  type Path,
  sameJson,
  unknown,
  type Unknown,
} from "./values";
