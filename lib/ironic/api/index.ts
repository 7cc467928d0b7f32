// The thin client: requests, authentication and errors. It knows no workflow.
export type { AuthOptions } from "./auth";
export { SYSTEM_SCOPE, type TokenScope } from "./authenticator";
export { parseExactly } from "./body";
export { IronicClient } from "./client";
export { Collection, orHidden, orMissing, type Query } from "./collection";
export type { Driver } from "./drivers";
export { apiBase } from "./endpoint";
export {
  ApiError,
  AuthError,
  ConnectionError,
  isApiError,
  isTransient,
  jsonText,
  SettingsError,
  VersionError,
} from "./errors";
export { Inspector, type InspectorOptions, type IntrospectionStatus } from "./inspector";
export type { Domain, KeystoneCredentials, Named, Scope } from "./keystone";
export { FILE_BYTES, MIB, nestsDeeper, VALUE_NESTING } from "./limits";
export { type Selection, transitionFeatures } from "./nodes";
export type { Environment } from "./proxy";
export { redact } from "./redact";
export {
  type Call,
  type CallOptions,
  type ConnectionOptions,
  DEFAULT_PATIENCE,
  Session,
  type Versions,
} from "./session";
export { type Runbook, RUNBOOK_TRAITS, stepsInOrder } from "./templates";
export type { HttpReply, HttpRequest, Sender, TlsOptions } from "./transport";
export { fetchUserData } from "./user-data";
export { type Feature, FEATURES, fieldsAt, NEWEST } from "./versions";
export type { ImageLook } from "./images";
