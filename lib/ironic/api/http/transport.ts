import { stringify } from "lossless-json";
import type { Dispatcher } from "undici";
import { getOrMake } from "../../../cache";
import { nestsDeeper, parseJson } from "../../../json";
import { IronicError } from "../../model";
import { ConnectionError } from "../errors";
import { MIB, NESTING, REPLY_BYTES } from "../limits";
import { proxyFor } from "./proxy";
import type { Secrets } from "./redact";
import * as z from "zod";

export interface TlsOptions {
  /** PEM certificates to trust instead of the system's. */
  caCert?: string | undefined;
  /** PEM certificate and key to present. */
  clientCert?: string | undefined;
  clientKey?: string | undefined;
  /** Accept any server certificate. */
  insecure?: boolean | undefined;
}

export interface HttpRequest {
  method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  url: URL;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal | undefined;
  /** The largest reply to accept, in bytes. */
  limit?: number;
  /** Gets the body of a 200 piece by piece, which is then neither kept nor limited. */
  take?: (chunk: Buffer) => "enough" | undefined;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

/** What carries a session's requests. */
export type Sender = Pick<Transport, "send">;

/** Enough to keep Ironic's workers busy. Some releases listen with a backlog of five, and reset the rest. */
const CONNECTIONS = 8;
/** Longer than Ironic's own wait for a conductor's answer. */
const REPLY_TIMEOUT = 120_000;

const TRANSIENT =
  /^(ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|EAI_AGAIN|UND_ERR_(SOCKET|CLOSED|PRX_CONN|RES_CONTENT_LENGTH_MISMATCH|\w+_TIMEOUT))/;
/** A proxy that cannot reach the server says so in its answer to CONNECT. */
const TUNNEL_DOWN = /^Proxy response \(50[234]\)/;

const CLIENT_CERTIFICATE = "The server may want a client certificate, from a CA that it trusts.";
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/ALTNAME/, "Use a host name or address that the server's certificate lists."],
  [/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/, "The server's certificate is not trusted. Give its CA certificate."],
  [/ALERT_(CERTIFICATE_REQUIRED|UNKNOWN_CA|BAD_CERT)/, CLIENT_CERTIFICATE],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "The server does not speak TLS on this port. Try http://."],
];

/** Pooled HTTP. It never follows a redirect, so that credentials stay with the host they were meant for. */
export class Transport {
  /** By proxy. */
  readonly #dispatchers = new Map<string | undefined, Promise<Dispatcher>>();
  #answered = false;

  constructor(private readonly tls: TlsOptions = {}) {}

  async send({ method, url, headers, body, signal, limit = REPLY_BYTES, take }: HttpRequest): Promise<HttpReply> {
    const proxy = proxyFor(url, process.env);
    const dispatcher = await getOrMake(this.#dispatchers, proxy?.href, () => this.#open(proxy?.href));
    try {
      const path = url.pathname + url.search;
      const reply = await dispatcher.request({ origin: url.origin, path, method, headers, body, signal });
      this.#answered = true;
      const announced = Number(reply.headers["content-length"] ?? 0);
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of reply.body as AsyncIterable<Buffer>) {
        if (take && reply.statusCode === 200) {
          if (take(chunk) === "enough") break;
          continue;
        }
        size += chunk.length;
        if (Math.max(size, announced) > limit)
          throw new IronicError(`The reply from ${url.origin} is over the limit of ${limit / MIB} MiB.`);
        chunks.push(chunk);
      }
      return { status: reply.statusCode, headers: reply.headers, body: Buffer.concat(chunks) };
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof IronicError ? error : this.#failure(error as NodeJS.ErrnoException, url, proxy);
    }
  }

  async close(): Promise<void> {
    for (const dispatcher of this.#dispatchers.values()) await (await dispatcher).destroy();
  }

  // Loaded on first use: most launches of the plugin never send a request.
  async #open(proxy: string | undefined): Promise<Dispatcher> {
    const { Agent, Pool, ProxyAgent } = await import("undici");
    const { caCert: ca, clientCert: cert, clientKey: key, insecure } = this.tls;
    const tls = { ca, cert, key, rejectUnauthorized: !insecure };
    const pool = { connections: CONNECTIONS, headersTimeout: REPLY_TIMEOUT, bodyTimeout: REPLY_TIMEOUT };
    if (!proxy) return new Agent({ ...pool, connect: tls });
    return new ProxyAgent({
      uri: proxy,
      requestTls: tls,
      // Proxies commonly allow CONNECT only for TLS, so plain HTTP is forwarded.
      proxyTunnel: false,
      factory: (origin, options) => new Pool(origin, { ...options, ...pool }),
    });
  }

  #failure({ code = "", message }: NodeJS.ErrnoException, url: URL, proxy?: URL): ConnectionError {
    const route = proxy ? ` through the proxy ${proxy.host}` : "";
    // Under TLS 1.3 a server turns a client down after the handshake, which may look like any dropped connection.
    const turnedDown = url.protocol === "https:" && !this.#answered && /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(code);
    const advice = turnedDown ? CLIENT_CERTIFICATE : ADVICE.find(([pattern]) => pattern.test(code))?.[1];
    const text = `No answer from ${url.origin}${route}: ${(message || code).trim()}.${advice ? `\n${advice}` : ""}`;
    return new ConnectionError(text, code, TRANSIENT.test(code) || TUNNEL_DOWN.test(message));
  }
}

const tooDeep = (what: string) => new IronicError(`${what} is nested deeper than the limit of ${NESTING} levels.`);

export function encodeBody(request: string, body: unknown): string | undefined {
  // Ironic would store it, and no later reply about the object could be read.
  if (nestsDeeper(body, NESTING - 2)) throw tooDeep(`What ${request} would store`);
  return stringify(body);
}

/** Every reply passes through here, so no caller sees an error text that still holds a secret. */
export function decodeReply<T>(request: string, body: Buffer, schema: z.ZodType<T>, secrets: Secrets): T {
  const reply = `Ironic's reply to ${request}`;
  try {
    const json = body.length === 0 ? undefined : parseJson(body.toString());
    if (nestsDeeper(json, NESTING)) throw new RangeError();
    secrets.redactReply(json);
    return schema.parse(json);
  } catch (error) {
    // Also what the parser throws when it runs out of stack.
    if (error instanceof RangeError) throw tooDeep(reply);
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new IronicError(`${reply} is not what its API describes: ${reason}`);
  }
}
