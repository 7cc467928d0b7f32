import * as z from "zod";
import type { AuthOptions } from "../lib/ironic/api/auth";
import { apiBase } from "../lib/ironic/api/endpoint";
import type { ConnectionOptions } from "../lib/ironic/api/session";
import { type ConfigOf, DiagnosticError, number, optional, string } from "./plugin";
import { oneOf, passes } from "./rules";

export const settingsSchema = {
  url: optional(string(passes(apiBase)), "Ironic's endpoint, with or without `/v1`. Defaults to `IRONIC_ENDPOINT`."),
  microversion: optional(
    string(z.string().regex(/^(1\.\d+|latest)?$/, 'Write it as text, such as "1.82"')),
    "API version to send. A request that needs a later one uses that. Defaults to `IRONIC_MICROVERSION`, or else is negotiated.",
  ),
  timeout: optional(
    number(z.number().min(0)),
    "Seconds to wait for the API and a conductor, at the start and during an outage. Defaults to 60.",
  ),
  auth_strategy: optional(
    string(oneOf("noauth", "http_basic")),
    "`noauth` or `http_basic`. Defaults to `IRONIC_AUTH_STRATEGY`, or else follows from the credentials given.",
  ),
  ironic_username: optional(string(), "User name for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_USERNAME`."),
  ironic_password: optional(string(), "Password for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_PASSWORD`.", {
    sensitive: true,
  }),
};

export type Settings = ConfigOf<typeof settingsSchema>;
type Environment = Readonly<Record<string, string | undefined>>;

/** The provider block wins over the environment. An empty string is unset in both. */
export function connectionOptions(settings: Settings, env: Environment): ConnectionOptions {
  const url = settings.url || env.IRONIC_ENDPOINT;
  if (!url) throw new DiagnosticError("Ironic's URL is not set", "Set url in the provider block, or IRONIC_ENDPOINT.");
  return {
    url,
    microversion: settings.microversion || env.IRONIC_MICROVERSION || undefined,
    timeoutSeconds: settings.timeout ?? undefined,
    auth: authOptions(settings, env),
  };
}

function authOptions(settings: Settings, env: Environment): AuthOptions {
  const username = settings.ironic_username || env.IRONIC_HTTP_BASIC_USERNAME;
  const password = settings.ironic_password || env.IRONIC_HTTP_BASIC_PASSWORD;
  const strategy = settings.auth_strategy || env.IRONIC_AUTH_STRATEGY || (username ? "http_basic" : "noauth");
  if (strategy === "noauth") return { strategy };
  if (strategy !== "http_basic") {
    throw new DiagnosticError("Unknown authentication strategy", `"${strategy}" is not noauth or http_basic.`);
  }
  if (!username || !password) {
    throw new DiagnosticError("Credentials are missing", "http_basic needs ironic_username and ironic_password.");
  }
  return { strategy, username, password };
}
