import { BlockList, isIP } from "node:net";
import { IronicError } from "../../model";

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * The proxy for a URL, by the rules that Terraform itself follows. undici's own rules know no address ranges, which is
 * how provisioning networks are exempted, and would send loopback to the proxy.
 */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const read = (name: string) => (env[name] || env[name.toLowerCase()] || "").trim();
  const text = read(variable);
  if (!text) return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const listed = read("NO_PROXY").toLowerCase();
  const exempt = ["127.0.0.0/8", "::1", ...listed.split(/[\s,]+/)];
  if (host === "localhost" || exempt.some((entry) => covers(entry, host, port))) return undefined;
  const proxy = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  // The value may hold a password.
  throw new IronicError(`${variable} is not an http:// or https:// URL. Correct it, or add ${host} to NO_PROXY.`);
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, onlyPort = port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (name === "" || onlyPort !== port) return false;
  if (!isIP(host)) return `.${host}`.endsWith(`.${name.replace(/^\*?\./, "")}`);

  const [family, size] = isIP(host) === 6 ? (["ipv6", 128] as const) : (["ipv4", 32] as const);
  const [address = "", bits = String(size)] = name.split("/");
  if (isIP(address) !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > size) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
