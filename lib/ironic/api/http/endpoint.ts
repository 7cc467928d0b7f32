import { IronicError } from "../../model";
import { SettingsError } from "../errors";

/** The API's base, ending in `/v1`, from a URL with or without that and a trailing slash. */
export function apiBase(text: string): string {
  const url = serviceUrl(text, "Ironic", "6385");
  return `${url.origin}${url.pathname.replace(/(\/+v1)?\/*$/, "")}/v1`;
}

/** The same for Keystone, ending in `/v3`. Older files still name `/v2.0`, which no Keystone serves any more. */
export function identityBase(text: string): string {
  const url = serviceUrl(text, "Keystone", "5000");
  return `${url.origin}${url.pathname.replace(/(\/+v(3|2\.0))?\/*$/, "")}/v3`;
}

function serviceUrl(text: string, service: string, port: string): URL {
  const url = URL.parse(text.trim());
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new SettingsError(
      `The ${service} URL must start with http:// or https://, as in "http://127.0.0.1:${port}" or "http://[::1]:${port}".`,
    );
  }
  if (url.username || url.password) {
    throw new SettingsError(`The ${service} URL must not hold credentials. Give them as the user name and password.`);
  }
  return url;
}

/** Builds an API path in which every interpolated name stays one segment of text. */
export function path(parts: TemplateStringsArray, ...names: string[]): string {
  return String.raw(parts, ...names.map(segment));
}

function segment(name: string): string {
  // No encoding protects these: URL parsers resolve "%2e%2e", and Ironic decodes "%2f" before it routes.
  if (/^\.{0,2}$|\//.test(name)) throw new IronicError(`${JSON.stringify(name)} is not a name or a UUID.`);
  return encodeURIComponent(name);
}
