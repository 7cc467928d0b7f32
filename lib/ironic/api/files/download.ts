import { unescape } from "node:querystring";
import { IronicError } from "../../model";
import { basicToken } from "../auth/authenticator";
import type { HttpReply, HttpRequest, Transport } from "../http/transport";
import { REDIRECTS } from "../limits";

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
