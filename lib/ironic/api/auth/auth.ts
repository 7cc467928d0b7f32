import type { KeystoneOptions } from "./keystone";

export type AuthOptions =
  | { strategy: "noauth" }
  | { strategy: "http_basic"; username: string; password: string }
  | ({ strategy: "keystone" } & KeystoneOptions);

/** The token of HTTP's basic authentication. */
export function basicToken(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString("base64");
}
