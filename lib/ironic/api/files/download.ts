import { isUtf8 } from "node:buffer";
import { unescape } from "node:querystring";
import { gunzipSync } from "node:zlib";
import { IronicError } from "../../model";
import { basicToken } from "../auth/auth";
import { Transport, type HttpReply, type HttpRequest, type TlsOptions } from "../http/transport";
import { MIB, REDIRECTS, USER_DATA_BYTES } from "../limits";

export interface Download extends HttpReply {
  /** Where the last redirect led. */
  url: URL;
}

/**
 * Sends a request to a server that is not Ironic, and follows its redirects. Credentials go only to the first origin,
 * and messages name only origins, since the rest of a URL often holds a token.
 */
export async function download(
  transport: Transport,
  request: HttpRequest,
  credentials: Record<string, string> = {},
): Promise<Download> {
  const first = request.url;
  const confidential = { ...basicAuth(first), ...credentials };
  for (let url = first, hops = 0; ; hops++) {
    const headers = { ...request.headers, ...(url.origin === first.origin && confidential) };
    const reply = await transport.send({ ...request, url, headers });
    const { location } = reply.headers;
    const redirects = reply.status >= 300 && reply.status < 400 && typeof location === "string";
    const next = redirects && URL.parse(location, url.href);
    if (!next) return { ...reply, url };
    if (next.protocol !== "https:" && next.protocol !== url.protocol) {
      throw new IronicError(`${url.origin} redirects the request to an address without TLS.`);
    }
    if (hops === REDIRECTS) throw new IronicError(`${url.origin} redirects more than ${REDIRECTS} times.`);
    url = next;
  }
}

function basicAuth({ username, password }: URL): Record<string, string> {
  return username ? { authorization: `Basic ${basicToken(unescape(username), unescape(password))}` } : {};
}

export interface UserDataSource {
  url: string;
  headers?: Readonly<Record<string, string>>;
  tls?: TlsOptions;
}

export async function fetchUserData(source: UserDataSource, signal?: AbortSignal): Promise<string> {
  const transport = new Transport(source.tls);
  const named = Object.entries(source.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value] as const);
  const request = { method: "GET", url: new URL(source.url), signal, limit: USER_DATA_BYTES } as const;
  const reply = await download(transport, request, Object.fromEntries(named)).finally(() => transport.close());
  const { url, status } = reply;
  if (status !== 200) throw new IronicError(`${url.origin} answered ${status} when asked for the user data.`);
  return asText(contentOf(reply, url), url);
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
