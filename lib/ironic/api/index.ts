// The thin client: requests, authentication and errors. It knows no workflow.
export type { AuthOptions } from "./auth/auth";
export { SYSTEM_SCOPE, type TokenScope } from "./auth/authenticator";
export type { Domain, KeystoneCredentials, Named, Scope } from "./auth/keystone";
export { IronicClient } from "./client";
export { Collection, orHidden, orMissing, type Query } from "./collection";
export type { Driver } from "./drivers";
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
export type { ImageLook } from "./files/images";
export { fetchUserData } from "./files/user-data";
export { parseExactly } from "./http/body";
export { apiBase } from "./http/endpoint";
export type { Environment } from "./http/proxy";
export { redact } from "./http/redact";
export type { HttpReply, HttpRequest, Sender, TlsOptions } from "./http/transport";
export { Inspector, type InspectorOptions, type IntrospectionStatus } from "./inspector";
export { FILE_BYTES, MIB } from "./limits";
export { type Selection, transitionFeatures } from "./nodes";
export {
  type Call,
  type CallOptions,
  type ConnectionOptions,
  DEFAULT_PATIENCE,
  Session,
  type Versions,
} from "./session";
export { type Runbook, RUNBOOK_TRAITS, stepsInOrder } from "./templates";
export { type Feature, FEATURES, fieldsAt, NEWEST } from "./versions";
