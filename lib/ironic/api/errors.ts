import * as z from "zod";
import { IronicError } from "../model";
import { redact } from "./http/redact";

export type ApiErrorKind =
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "version"
  | "duplicate"
  /** Another operation holds the node, or its state moved on. */
  | "locked"
  | "wrong-state"
  /** No worker is free, a concurrency cap is reached, a conductor is down, or a gateway has no backend. */
  | "busy"
  | "invalid"
  | "server";

const FAULT_LENGTH = 2000;

/** Ironic answered, and refused. */
export class ApiError extends IronicError {
  override name = "ApiError";
  readonly kind: ApiErrorKind;
  /** Ironic's own words, with secrets masked. */
  readonly fault: string;
  /** False when the body is not one of Ironic's, as with a proxy's error page. */
  readonly fromIronic: boolean;

  constructor(
    request: string,
    readonly status: number,
    body: string,
    mask: (text: string) => string = redact,
  ) {
    const words = faultOf(body);
    const kind = classify(status, words.slice(0, FAULT_LENGTH));
    // Masked with room to spare, so that the cut leaves no half of a secret.
    const fault = mask(words.slice(0, 10 * FAULT_LENGTH)).slice(0, FAULT_LENGTH);
    super(`Ironic answered ${status} to ${request}${fault ? `: ${fault}` : "."}${adviceOn(kind, status, fault)}`);
    this.kind = kind;
    this.fault = fault;
    this.fromIronic = body.includes('"error_message"') && errorBody.safeParse(body).success;
  }
}

/** No answer came. Unless `transient` is false, a write may or may not have taken effect. */
export class ConnectionError extends IronicError {
  override name = "ConnectionError";

  constructor(
    message: string,
    /** Node's error code, such as `ECONNREFUSED`. */
    readonly code: string,
    readonly transient: boolean,
  ) {
    super(message);
  }
}

/** The server's API is older than a feature needs. */
export class VersionError extends IronicError {
  override name = "VersionError";
}

/** Keystone gave no token, or no endpoint for Ironic. */
export class AuthError extends IronicError {
  override name = "AuthError";
}

/** The settings of a connection are incomplete or wrong. Nothing was sent. */
export class SettingsError extends IronicError {
  override name = "SettingsError";
}

/** The message in an error body of Ironic's or Keystone's, or else the body itself. */
export function faultOf(body: string): string {
  return (errorBody.safeParse(body).data ?? body).trim();
}

export function isApiError(error: unknown, ...kinds: ApiErrorKind[]): error is ApiError {
  return error instanceof ApiError && kinds.includes(error.kind);
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): error is IronicError {
  return isApiError(error, "locked", "busy") || (error instanceof ConnectionError && error.transient);
}

function orNothingIf<T>(reply: Promise<T>, isNothing: (error: unknown) => boolean): Promise<T | undefined> {
  return reply.catch((error: unknown) => {
    if (isNothing(error)) return undefined;
    throw error;
  });
}

/** Turns a 404 into undefined. A proxy's own 404 page says nothing about the object, and must not drop it from a state. */
export function orMissing<T>(reply: Promise<T>): Promise<T | undefined> {
  return orNothingIf(reply, (error) => isApiError(error, "not-found") && error.fromIronic);
}

/** Turns a refusal by policy into undefined, for what is only nice to know. */
export function orHidden<T>(reply: Promise<T>): Promise<T | undefined> {
  return orNothingIf(reply, (error) => isApiError(error, "forbidden"));
}

function adviceOn(kind: ApiErrorKind, status: number, fault: string): string {
  if (status === 413) return TOO_LARGE;
  if (fault.includes("'auto_lessee'")) return NO_REBUILD;
  return fault.includes("nested too deeply") ? TOO_DEEP : (ADVICE[kind] ?? "");
}

const TOO_LARGE =
  "\nThe request is too large. Ironic takes 1 MiB by default, and 64 MiB for a deployment ([api] max_json_body_size and " +
  "max_json_body_size_provision). A proxy before it may take less, such as nginx with client_max_body_size.";
const TOO_DEEP = "\nIronic takes 25 levels by default ([api] max_json_body_depth). Flatten the value, or raise that.";
/** Ironic 39 reads a variable that it has not set, when it cannot tell the type of a rebuild's image. */
const NO_REBUILD =
  "\nThis Ironic cannot rebuild a node without an image_source that it can reach, and has not touched the machine. " +
  'Check the image, or use on_change = "reinstall", which may erase all disks.';

const ADVICE: Partial<Record<ApiErrorKind, string>> = {
  unauthorized: "\nCheck the authentication strategy and the credentials.",
  forbidden: "\nThese credentials lack the role for it, or the node is protected.",
};

/**
 * Errors of the server's own that pass: a concurrency cap in older releases, and a conductor that has died and has yet
 * to be given up on, over JSON-RPC or a message queue.
 */
const PASSING =
  /concurrent action limit|^HTTPS?ConnectionPool\(|^\('Connection aborted|^Unable to establish connection to|^Timed out waiting for a reply/;

/** Ironic answers 500 when a policy is for another scope than the token's. */
const WRONG_SCOPE = /^"?baremetal:.* requires a scope of /;

// A 409 has four meanings, and only its text tells them apart.
function classify(status: number, fault: string): ApiErrorKind {
  if (status === 401) return "unauthorized";
  if (status === 403 || WRONG_SCOPE.test(fault)) return "forbidden";
  if (status === 404) return "not-found";
  if (status === 406) return "version";
  if ([429, 502, 503, 504].includes(status)) return "busy";
  if (status >= 500) return PASSING.test(fault) ? "busy" : "server";
  // SQLite gives a deleted node's row to the next new one, whose lock Ironic then fails to release. The delete has worked.
  if (/found not to be locked on release/.test(fault)) return "busy";
  if (status === 409) {
    if (/is locked by host|state transition is in progress/.test(fault)) return "locked";
    return /already exists/.test(fault) ? "duplicate" : "wrong-state";
  }
  return /can not be performed on node .* while it is in state/.test(fault) ? "wrong-state" : "invalid";
}

export const jsonText = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("not JSON");
    return z.NEVER;
  }
});
const fault = z.union([
  z.object({ faultstring: z.string() }).transform((body) => body.faultstring),
  z.object({ description: z.string() }).transform((body) => body.description),
  z.object({ message: z.string() }).transform((body) => body.message),
]);
const errorBody = jsonText.pipe(
  z.union([
    z.object({ error_message: z.union([jsonText.pipe(fault), fault, z.string()]) }).transform((b) => b.error_message),
    z.object({ error: fault }).transform((body) => body.error),
    fault,
  ]),
);
