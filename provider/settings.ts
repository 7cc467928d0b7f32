import * as z from "zod";
import { apiBase, type ConnectionOptions, type Environment, type InspectorOptions } from "../lib/ironic/api";
import { authTypeOf, loadProfile, type Profile, profileOptions } from "../lib/ironic/cloud";
import { withoutBlanks } from "../lib/json";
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

/** The provider block wins over clouds.yaml and the environment. An empty string is unset in all of them. */
export function connectionOptions(settings: Partial<Settings>, env: Environment): ConnectionOptions {
  // A cloud named in the block says where and who, so variables meant for some other Ironic do not count.
  const own = settings.cloud ? {} : env;
  const url = settings.url || own.IRONIC_ENDPOINT;
  const username = settings.ironic_username || own.IRONIC_HTTP_BASIC_USERNAME;
  const password = settings.ironic_password || own.IRONIC_HTTP_BASIC_PASSWORD;
  const strategy = settings.auth_strategy || own.IRONIC_AUTH_STRATEGY || (username ? "http_basic" : undefined);

  // Shells often hold OS_* for another cloud. Its credentials go to a URL given here only on request.
  const usesCloud = settings.cloud || !url || strategy === "keystone";
  const profile: Profile = usesCloud ? loadProfile(env, settings.cloud ?? undefined) : { values: {} };
  if (!url) requireEndpoint(profile, strategy);
  const given = withoutBlanks({
    ...credentials(strategy, profile, { username, password }),
    baremetal_endpoint_override: url,
    cacert: settings.ca_cert || own.IRONIC_CA_CERT,
    cert: settings.client_cert,
    key: settings.client_key,
    insecure: settings.insecure?.toString(),
  });
  return {
    ...profileOptions({ ...profile, values: { ...profile.values, ...given } }, env),
    microversion: settings.microversion || env.IRONIC_MICROVERSION || undefined,
    timeoutSeconds: settings.timeout ?? undefined,
  };
}

function requireEndpoint(profile: Profile, strategy: string | undefined): void {
  const { endpoint, baremetal_endpoint_override, auth_url } = profile.values;
  const hasCatalog = strategy ? strategy === "keystone" : auth_url || profile.cloud;
  if (endpoint || baremetal_endpoint_override || hasCatalog) return;
  throw new DiagnosticError(
    "Ironic's URL is not set",
    "Set url or cloud in the provider block, or one of IRONIC_ENDPOINT, OS_CLOUD and OS_AUTH_URL.",
  );
}

/** What the chosen strategy lays over the profile. */
function credentials(strategy: string | undefined, profile: Profile, basic: Profile["values"]): Profile["values"] {
  switch (strategy) {
    case undefined:
      return basic.password && authTypeOf(profile) === "http_basic" ? basic : {};
    case "noauth":
      return { auth_type: "none" };
    case "http_basic": {
      // A Keystone password is never sent to Ironic.
      const stored = profile.values.auth_type === "http_basic" ? profile.values : {};
      const [username, password] = [basic.username || stored.username, basic.password || stored.password];
      if (username && password) return { auth_type: strategy, username, password };
      throw new DiagnosticError("Credentials are missing", "http_basic needs ironic_username and ironic_password.");
    }
    case "keystone":
      if (!["noauth", "http_basic"].includes(authTypeOf(profile))) return {};
      throw new DiagnosticError(
        "Credentials are missing",
        profile.cloud
          ? `auth_strategy is keystone, but the cloud "${profile.cloud}" does not use Keystone.`
          : "keystone needs cloud, OS_CLOUD, or OS_AUTH_URL with the OS_* variables of a Keystone user.",
      );
    default:
      throw new DiagnosticError(
        "Unknown authentication strategy",
        `"${strategy}" is not noauth, http_basic or keystone.`,
      );
  }
}
