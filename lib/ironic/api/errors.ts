import * as z from "zod";

/** The base of every error that this library raises about Ironic. */
export class IronicError extends Error {
  override name = "IronicError";
}

export type ApiErrorKind =
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "version"
  | "duplicate"
  /** Another operation holds the node, or its state moved on. */
  | "locked"
  | "wrong-state"
  /** No worker is free, a concurrency cap is reached, or a gateway has no backend. */
  | "busy"
  | "invalid"
  | "server";

/** Ironic answered, and refused. */
export class ApiError extends IronicError {
  override name = "ApiError";
  readonly kind: ApiErrorKind;
  /** Ironic's own words. */
  readonly fault: string;
  /** False when the body is not one of Ironic's, as with a proxy's error page. */
  readonly fromIronic: boolean;

  constructor(
    request: string,
    readonly status: number,
    body: string,
  ) {
    const parsed = errorBody.safeParse(body);
    const fault = (parsed.data ?? body).trim().slice(0, 2000);
    const kind = classify(status, fault);
    super(`Ironic answered ${status} to ${request}${fault ? `: ${fault}` : "."}${ADVICE[kind] ?? ""}`);
    this.kind = kind;
    this.fault = fault;
    this.fromIronic = parsed.success && body.includes('"error_message"');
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

export function isApiError(error: unknown, ...kinds: ApiErrorKind[]): error is ApiError {
  return error instanceof ApiError && kinds.includes(error.kind);
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): error is IronicError {
  return isApiError(error, "locked", "busy") || (error instanceof ConnectionError && error.transient);
}

const ADVICE: Partial<Record<ApiErrorKind, string>> = {
  unauthorized: "\nCheck the authentication strategy and the credentials.",
  forbidden: "\nThese credentials lack the role for it, or the node is protected.",
};

// A 409 has four meanings, and only its text tells them apart.
function classify(status: number, fault: string): ApiErrorKind {
  if (status === 401) return "unauthorized";
  if (status === 403) return "forbidden";
  if (status === 404) return "not-found";
  if (status === 406) return "version";
  if ([429, 502, 503, 504].includes(status)) return "busy";
  if (status >= 500) return "server";
  if (status === 409) {
    if (/is locked by host|state transition is in progress/.test(fault)) return "locked";
    return /already exists/.test(fault) ? "duplicate" : "wrong-state";
  }
  return /can not be performed on node .* while it is in state/.test(fault) ? "wrong-state" : "invalid";
}

const jsonText = z.string().transform((text, context): unknown => {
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
