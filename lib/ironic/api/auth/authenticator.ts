import type { Clock } from "../../../clock";
import type { Secrets } from "../http/redact";
import type { Transport } from "../http/transport";

export interface Authenticator {
  /** The headers that authenticate one request. */
  headers(signal?: AbortSignal): Promise<Record<string, string>>;
  /** Told that these headers met a 401. Returns whether `headers` may now give better ones. */
  refused?(headers: Record<string, string>): boolean;
  /** Ironic's URL, where the identity service knows it. */
  endpoint?(signal?: AbortSignal): Promise<string>;
  /** Where the identity service gives tokens one. */
  scope?(signal?: AbortSignal): Promise<TokenScope>;
  /** The names of the token's roles. */
  roles?(signal?: AbortSignal): Promise<readonly string[]>;
}

/** What a token is for, which decides the objects that Ironic shows to it. */
export interface TokenScope {
  kind: "system" | "project" | "domain" | "none";
  id: string;
  /** Completes "The token has ...". */
  label: string;
}

export const SYSTEM_SCOPE: TokenScope = { kind: "system", id: "system", label: "the system scope" };

export interface AuthContext {
  transport: Transport;
  clock: Clock;
  secrets: Secrets;
  log?: ((message: string) => void) | undefined;
}

/** The token of HTTP's basic authentication. */
export function basicToken(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString("base64");
}
