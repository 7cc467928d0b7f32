import type { Dispatcher } from "undici";
import { ConnectionError, IronicError } from "./errors";

export interface TlsOptions {
  /** PEM certificates to trust instead of the system's. */
  caCert?: string;
  /** PEM certificate and key to present. */
  clientCert?: string;
  clientKey?: string;
  /** Accept any server certificate. */
  insecure?: boolean;
}

export interface HttpRequest {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  url: URL;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal | undefined;
  /** The largest reply to accept, in bytes. */
  limit?: number;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

const MIB = 1024 * 1024;
const REPLY_LIMIT = 64 * MIB;
/** Enough to keep Ironic's workers busy. Some releases listen with a backlog of five, and reset the rest. */
const CONNECTIONS = 8;
/** Longer than Ironic's own wait for a conductor's answer. */
const REPLY_TIMEOUT = 120_000;

const TRANSIENT =
  /^(ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|EAI_AGAIN|UND_ERR_(SOCKET|CLOSED|RES_CONTENT_LENGTH_MISMATCH|\w+_TIMEOUT))/;

/** Pooled HTTP. It never follows a redirect, so that credentials stay with the host they were meant for. */
export class Transport {
  #dispatcher: Promise<Dispatcher> | undefined;

  constructor(private readonly tls: TlsOptions = {}) {}

  async send({ method, url, headers, body, signal, limit = REPLY_LIMIT }: HttpRequest): Promise<HttpReply> {
    const dispatcher = await (this.#dispatcher ??= this.#open());
    try {
      const path = url.pathname + url.search;
      const reply = await dispatcher.request({ origin: url.origin, path, method, headers, body, signal });
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of reply.body as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > limit)
          throw new IronicError(`The reply from ${url.origin} is over the limit of ${limit / MIB} MiB.`);
        chunks.push(chunk);
      }
      return { status: reply.statusCode, headers: reply.headers, body: Buffer.concat(chunks) };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof IronicError) throw error;
      const { code = "", message } = error as NodeJS.ErrnoException;
      throw new ConnectionError(`No answer from ${url.origin}: ${message || code}.`, code, TRANSIENT.test(code));
    }
  }

  async close(): Promise<void> {
    await (await this.#dispatcher)?.destroy();
  }

  // Loaded on first use: most launches of the plugin never send a request.
  async #open(): Promise<Dispatcher> {
    const { Agent } = await import("undici");
    const { caCert: ca, clientCert: cert, clientKey: key, insecure } = this.tls;
    return new Agent({
      connections: CONNECTIONS,
      headersTimeout: REPLY_TIMEOUT,
      bodyTimeout: REPLY_TIMEOUT,
      connect: { ca, cert, key, rejectUnauthorized: !insecure },
    });
  }
}
