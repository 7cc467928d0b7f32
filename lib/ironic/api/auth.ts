import type { Clock } from "../clock";
import { Keystone, type KeystoneOptions } from "./keystone";
import type { Secrets } from "./redact";
import type { Transport } from "./transport";

export type AuthOptions =
  | { strategy: "noauth" }
  | { strategy: "http_basic"; username: string; password: string }
  | ({ strategy: "keystone" } & KeystoneOptions);

export interface Authenticator {
  /** The headers that authenticate one request. */
  headers(signal?: AbortSignal): Promise<Record<string, string>>;
  /** Told that these headers met a 401. Returns whether `headers` may now give better ones. */
  refused?(headers: Record<string, string>): boolean;
  /** Ironic's URL, where the identity service knows it. */
  endpoint?(signal?: AbortSignal): Promise<string>;
}

export interface AuthContext {
  transport: Transport;
  clock: Clock;
  secrets: Secrets;
  log?: ((message: string) => void) | undefined;
}

export function authenticator(options: AuthOptions, context: AuthContext): Authenticator {
  switch (options.strategy) {
    case "noauth":
      return { headers: () => Promise.resolve({}) };
    case "http_basic": {
      const pair = Buffer.from(`${options.username}:${options.password}`).toString("base64");
      context.secrets.add(options.password);
      context.secrets.add(pair);
      return { headers: () => Promise.resolve({ authorization: `Basic ${pair}` }) };
    }
    case "keystone":
      return new Keystone(options, context);
  }
}
