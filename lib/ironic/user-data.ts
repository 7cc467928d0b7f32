import { isUtf8 } from "node:buffer";
import { IronicError } from "./api/errors";
import { type TlsOptions, Transport } from "./api/transport";

export interface UserDataSource {
  url: string;
  headers?: Readonly<Record<string, string>>;
  tls?: TlsOptions;
}

const LIMIT = 16 * 1024 * 1024;
const MOST_REDIRECTS = 5;

/** Downloads user data. Messages name only the origin, since the rest of a URL often holds a token. */
export async function fetchUserData(source: UserDataSource, signal?: AbortSignal): Promise<string> {
  const transport = new Transport(source.tls);
  const first = new URL(source.url);
  const given: Record<string, string> = { ...basicAuth(first), ...source.headers };
  try {
    for (let url = first, hops = 0; ; hops++) {
      const headers = url.origin === first.origin ? given : {};
      const reply = await transport.send({ method: "GET", url, headers, signal, limit: LIMIT });
      if (reply.status === 200) return asText(reply.body, url);
      const { location } = reply.headers;
      const next =
        reply.status >= 300 && reply.status < 400 && typeof location === "string" && URL.parse(location, url.href);
      if (!next) throw new IronicError(`${url.origin} answered ${reply.status} when asked for the user data.`);
      if (next.protocol !== "https:" && next.protocol !== url.protocol) {
        throw new IronicError(`${url.origin} redirects the request for user data to an address without TLS.`);
      }
      if (hops === MOST_REDIRECTS) throw new IronicError(`${url.origin} redirects more than ${MOST_REDIRECTS} times.`);
      url = next;
    }
  } finally {
    await transport.close();
  }
}

function basicAuth({ username, password }: URL): Record<string, string> {
  const pair = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return username ? { authorization: `Basic ${Buffer.from(pair).toString("base64")}` } : {};
}

function asText(body: Buffer, url: URL): string {
  if (isUtf8(body)) return body.toString();
  throw new IronicError(
    `The user data from ${url.origin} is not UTF-8 text, and Ironic's config drive takes nothing else. ` +
      "Serve it uncompressed, or as a MIME message with base64 parts.",
  );
}
