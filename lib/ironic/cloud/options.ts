import type { ConnectionOptions, Environment } from "../api";
import { authOf, missing } from "./credentials";
import { loadProfile, type Profile } from "./profile";
import { tlsOf } from "./tls";

export interface CloudSource {
  /** An entry of clouds.yaml. `OS_CLOUD` by default. */
  cloud?: string | undefined;
  /** `process.env` by default. */
  env?: Environment | undefined;
}

/** The connection that clouds.yaml and secure.yaml, or else the `OS_*` variables, describe. It sends no request. */
export function cloudOptions({ cloud, env = process.env }: CloudSource = {}): ConnectionOptions {
  return profileOptions(loadProfile(env, cloud), env);
}

export function profileOptions(profile: Profile, env: Environment): ConnectionOptions {
  const { baremetal_endpoint_override, baremetal_endpoint, endpoint } = profile.values;
  const override = baremetal_endpoint_override ?? baremetal_endpoint;
  const auth = authOf(profile);
  const url = auth.strategy === "keystone" ? override : (override ?? endpoint);
  if (!url && auth.strategy !== "keystone") throw missing(profile, "endpoint", "auth_url");
  return { url, auth, tls: tlsOf(profile, env) };
}
