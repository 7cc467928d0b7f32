import * as z from "zod";
import { apiBase, type InspectorOptions } from "../lib/ironic/api";
import { httpUrl, oneOf, passes } from "./common";
import { bool, type ConfigOf, DiagnosticError, number, optional, string } from "./plugin";

export const inspectorSettings = {
  inspector: optional(
    string(httpUrl),
    "Endpoint of the inspector service, for `ironic_introspection`. Defaults to `IRONIC_INSPECTOR_ENDPOINT`. Without one, Ironic's own inventory is read.",
  ),
  inspector_username: optional(string(), "User name for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_USERNAME`."),
  inspector_password: optional(string(), "Password for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_PASSWORD`.", {
    sensitive: true,
  }),
};

/** Undefined when there is no inspector. Ironic's own credentials are never sent to it. */
export function inspectorOptions(
  settings: Partial<ConfigOf<typeof inspectorSettings>>,
  env: NodeJS.ProcessEnv,
): InspectorOptions | undefined {
  const url = settings.inspector || env.IRONIC_INSPECTOR_ENDPOINT;
  const username = settings.inspector_username || env.INSPECTOR_HTTP_BASIC_USERNAME;
  const password = settings.inspector_password || env.INSPECTOR_HTTP_BASIC_PASSWORD;
  if (!url) return undefined;
  if (username && password) return { url, credentials: { username, password } };
  if (!username && !password) return { url };
  throw new DiagnosticError(
    "Credentials are missing",
    "Set both inspector_username and inspector_password, or neither.",
  );
}

export const settingsSchema = {
  url: optional(
    string(passes(apiBase)),
    "Ironic's endpoint, with or without `/v1`. Defaults to `IRONIC_ENDPOINT`, or else to the cloud's endpoint or Keystone's catalog.",
  ),
  microversion: optional(
    string(z.string().regex(/^(1\.\d+|latest)?$/, 'Write it as text, such as "1.82"')),
    "API version to send. A request that needs a later one uses that. Defaults to `IRONIC_MICROVERSION`, or else is negotiated.",
  ),
  ...inspectorSettings,
  timeout: optional(
    number(z.number().min(0)),
    "Seconds to wait for the API and a conductor, at the start and during an outage, and for a plugin to answer. Defaults to 60.",
  ),
  auth_strategy: optional(
    string(oneOf("noauth", "http_basic", "keystone")),
    "`noauth`, `http_basic` or `keystone`, which takes its credentials from `cloud` or the `OS_*` variables. Defaults to `IRONIC_AUTH_STRATEGY`, or else follows from the credentials given.",
  ),
  ironic_username: optional(string(), "User name for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_USERNAME`."),
  ironic_password: optional(string(), "Password for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_PASSWORD`.", {
    sensitive: true,
  }),
  cloud: optional(
    string(),
    "Entry of `clouds.yaml` to connect with. Defaults to `OS_CLOUD` when no URL is set or `auth_strategy` is `keystone`.",
  ),
  ca_cert: optional(
    string(),
    "CA certificates to trust instead of the system's: PEM text, or the path of a file. Defaults to `IRONIC_CA_CERT`.",
  ),
  client_cert: optional(string(), "Client certificate to present: PEM text, or the path of a file."),
  client_key: optional(string(), "Private key of `client_cert`: PEM text, or the path of a file.", { sensitive: true }),
  insecure: optional(bool(), "Accepts any server certificate. Whoever is on the path can then read the credentials."),
};

export type Settings = ConfigOf<typeof settingsSchema>;
