import { isUtf8 } from "node:buffer";
import { unescape } from "node:querystring";
import { gunzipSync } from "node:zlib";
import { IronicError } from "../model";
import { basicToken } from "./authenticator";
import { MIB, USER_DATA_BYTES, USER_DATA_REDIRECTS } from "./limits";
import { type HttpReply, type TlsOptions, Transport } from "./transport";

export interface UserDataSource {
  url: string;
  headers?: Readonly<Record<string, string>>;
  tls?: TlsOptions;
}

/** Downloads user data. Messages name only the origin, since the rest of a URL often holds a token. */
export async function fetchUserData(source: UserDataSource, signal?: AbortSignal): Promise<string> {
  const transport = new Transport(source.tls);
  const first = new URL(source.url);
  const named = Object.entries(source.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const);
  const given = { ...basicAuth(first), ...Object.fromEntries(named) };
  try {
    for (let url = first, hops = 0; ; hops++) {
      const headers = url.origin === first.origin ? given : {};
      const reply = await transport.send({ method: "GET", url, headers, signal, limit: USER_DATA_BYTES });
      if (reply.status === 200) return asText(contentOf(reply, url), url);
      const { location } = reply.headers;
      const next =
        reply.status >= 300 && reply.status < 400 && typeof location === "string" && URL.parse(location, url.href);
      if (!next) throw new IronicError(`${url.origin} answered ${reply.status} when asked for the user data.`);
      if (next.protocol !== "https:" && next.protocol !== url.protocol) {
        throw new IronicError(`${url.origin} redirects the request for user data to an address without TLS.`);
      }
      if (hops === USER_DATA_REDIRECTS)
        throw new IronicError(`${url.origin} redirects more than ${USER_DATA_REDIRECTS} times.`);
      url = next;
    }
  } finally {
    await transport.close();
  }
}

function basicAuth({ username, password }: URL): Record<string, string> {
  return username ? { authorization: `Basic ${basicToken(unescape(username), unescape(password))}` } : {};
}

/** Object stores send a compressed object with its `Content-Encoding` whether or not that was asked for. */
function contentOf({ headers, body }: HttpReply, url: URL): Buffer {
  const encoding = String(headers["content-encoding"] ?? "identity").toLowerCase();
  if (encoding === "identity") return body;
  try {
    return gunzipSync(body, { maxOutputLength: USER_DATA_BYTES });
  } catch (error) {
    const problem =
      (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE"
        ? `unpacks to over the limit of ${USER_DATA_BYTES / MIB} MiB`
        : `has the encoding "${encoding}", and is not whole gzip data. Serve it uncompressed`;
    throw new IronicError(`The user data from ${url.origin} ${problem}.`);
  }
}

function asText(body: Buffer, url: URL): string {
  if (isUtf8(body)) return body.toString();
  throw new IronicError(
    `The user data from ${url.origin} is not UTF-8 text, and Ironic's config drive takes nothing else. ` +
      "Serve it uncompressed, or as a MIME message with base64 parts.",
  );
}
