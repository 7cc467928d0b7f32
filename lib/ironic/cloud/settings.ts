import { type Optional, withoutBlanks } from "../../json";
import { type ConnectionOptions, type Environment, SettingsError } from "../api";
import { authTypeOf } from "./credentials";
import { profileOptions } from "./options";
import { loadProfile, type Profile } from "./profile";

type TextSetting =
  | "url"
  | "microversion"
  | "cloud"
  | "auth_strategy"
  | "ironic_username"
  | "ironic_password"
  | "ca_cert"
  | "client_cert"
  | "client_key";

/** As the provider block has them. */
type Settings = Optional<Record<TextSetting, string> & { timeout: number; insecure: boolean }>;

/** The provider block wins over clouds.yaml and the environment. An empty string is unset in all of them. */
export function connectionOptions(settings: Settings, env: Environment): ConnectionOptions {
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
  throw new SettingsError(
    "Ironic's URL is not set. Give a url, or set one of IRONIC_ENDPOINT, OS_CLOUD and OS_AUTH_URL.",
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
      throw new SettingsError(
        "http_basic needs ironic_username and ironic_password, or IRONIC_HTTP_BASIC_USERNAME and IRONIC_HTTP_BASIC_PASSWORD.",
      );
    }
    case "keystone":
      if (!["noauth", "http_basic"].includes(authTypeOf(profile))) return {};
      throw new SettingsError(
        profile.cloud
          ? `auth_strategy is keystone, but the cloud "${profile.cloud}" does not use Keystone.`
          : "keystone needs cloud, OS_CLOUD, or OS_AUTH_URL with the OS_* variables of a Keystone user.",
      );
    default:
      throw new SettingsError(`The authentication strategy "${strategy}" is not noauth, http_basic or keystone.`);
  }
}
