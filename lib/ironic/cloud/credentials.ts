import { type AuthOptions, type Domain, type KeystoneCredentials, type Named, type Scope, SettingsError } from "../api";
import type { Profile } from "./profile";

type Method = KeystoneCredentials["method"];

const AUTH_TYPES = new Map<string, "noauth" | "http_basic" | Method>([
  ["none", "noauth"],
  ["noauth", "noauth"],
  ["http_basic", "http_basic"],
  ["password", "password"],
  ["v3password", "password"],
  ["token", "token"],
  ["v3token", "token"],
  ["v3applicationcredential", "application_credential"],
]);

/** What the user calls a setting. */
export const nameOf = ({ cloud }: Profile, key: string) => (cloud ? key : `OS_${key.toUpperCase()}`);

export function missing(profile: Profile, ...keys: string[]): SettingsError {
  const names = keys.map((key) => nameOf(profile, key)).join(" or ");
  return new SettingsError(profile.cloud ? `The cloud "${profile.cloud}" has no ${names}.` : `Set ${names}.`);
}

/** The kind of authentication that a profile names, or else the one that its settings imply. */
export function authTypeOf(profile: Profile): "noauth" | "http_basic" | Method {
  const { auth_type, auth_url, application_credential_secret, token, auth_token, username, password } = profile.values;
  if (auth_type) {
    const type = AUTH_TYPES.get(auth_type.toLowerCase());
    if (type) return type;
    throw new SettingsError(
      `${nameOf(profile, "auth_type")} is "${auth_type}". Use none, http_basic, password, token or ` +
        'v3applicationcredential. For any other kind, get a token with "openstack token issue".',
    );
  }
  if (application_credential_secret) return "application_credential";
  if ((token ?? auth_token) && !(username && password)) return "token";
  return (auth_url ?? username) ? "password" : "noauth";
}

export function authOf(profile: Profile): AuthOptions {
  const { values } = profile;
  const type = authTypeOf(profile);
  if (type === "noauth") return { strategy: type };
  if (type === "http_basic") {
    return { strategy: type, username: need(profile, "username"), password: need(profile, "password") };
  }
  const kind = values.baremetal_interface ?? values.interface;
  return {
    strategy: "keystone",
    authUrl: need(profile, "auth_url").replaceAll("{region_name}", () => values.region_name ?? ""),
    credentials: credentialsOf(profile, type),
    region: values.baremetal_region_name ?? values.region_name,
    // Older files say "publicURL".
    interface: kind?.toLowerCase().replace(/url\b/g, ""),
  };
}

function need(profile: Profile, key: string): string {
  const value = profile.values[key];
  if (value === undefined) throw missing(profile, key);
  return value;
}

function credentialsOf(profile: Profile, method: Method): KeystoneCredentials {
  const { values } = profile;
  switch (method) {
    case "password":
      return { method, user: userOf(profile), password: need(profile, "password"), scope: scopeOf(profile) };
    case "token":
      return { method, token: (values.auth_token ?? need(profile, "token")).trim(), scope: scopeOf(profile) };
    case "application_credential": {
      // It carries its own scope, and Keystone refuses a request that names one.
      const { application_credential_id: id, application_credential_name: name } = values;
      const secret = need(profile, "application_credential_secret");
      if (id) return { method, credential: { id }, secret };
      if (name) return { method, credential: { name, user: userOf(profile) }, secret };
      throw missing(profile, "application_credential_id", "application_credential_name");
    }
  }
}

function userOf(profile: Profile): Named {
  const id = profile.values.user_id;
  return id ? { id } : { name: need(profile, "username"), domain: homeOf(profile, "user") };
}

function scopeOf(profile: Profile): Scope | undefined {
  const { values } = profile;
  const [id, name] = [values.project_id ?? values.tenant_id, values.project_name ?? values.tenant_name];
  if (values.system_scope && (id ?? name)) {
    const scope = nameOf(profile, "system_scope");
    throw new SettingsError(`Both ${scope} and a project are set, and a token has only one scope. Remove one.`);
  }
  if (values.system_scope) return { system: { all: true } };
  if (id) return { project: { id } };
  if (name) return { project: { name, domain: homeOf(profile, "project") } };
  const domain = domainOf(profile, "domain");
  return domain && { domain };
}

function homeOf(profile: Profile, owner: "user" | "project"): Domain {
  const { default_domain: id = "default" } = profile.values;
  return domainOf(profile, `${owner}_domain`) ?? domainOf(profile, "domain") ?? { id };
}

function domainOf({ values }: Profile, prefix: string): Domain | undefined {
  const [id, name] = [values[`${prefix}_id`], values[`${prefix}_name`]];
  if (id) return { id };
  return name ? { name } : undefined;
}
