import { setMaxListeners } from "node:events";
import type { TLSSocket } from "node:tls";
import type { Agent, buildConnector } from "undici";
import type * as z from "zod";

/** How to reach one machine's BMC. */
export interface Access {
  /** The service root, such as `https://bmc.example/redfish/v1`. */
  root: string;
  /** The path of the system. Absent: the BMC's host. */
  system?: string | undefined;
  username?: string | undefined;
  password?: string | undefined;
  /** PEM certificates to trust in place of the system's, or false to accept any. */
  ca?: string | false | undefined;
  /** The SHA-256 fingerprint that its certificate must have, such as one that a person has looked at. */
  fingerprint?: string | undefined;
}

/** `silent`: no answer in time. `unreachable`: no connection. `login`: a 401. `system`: none fits. `odd`: all else. */
export type Trouble = "silent" | "unreachable" | "login" | "system" | "odd";

export class RedfishError extends Error {
  override readonly name = "RedfishError";

  constructor(
    readonly trouble: Trouble,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

// docs/reference/limits.md states each of these.
export const LIMITS = {
  /** For the service root, which needs no login and no look at the hardware. */
  firstSeconds: 5,
  requestSeconds: 20,
  totalSeconds: 120,
  replyBytes: 1024 * 1024,
  requests: 600,
};
export type Limits = typeof LIMITS;

/** BMCs are small computers, and Ironic may be talking to this one too. */
const CONNECTIONS = 4;
const REDIRECTS = 3;

/** Sends GETs to one BMC, and to no other origin. It uses no proxy, and opens no session: that would be a write. */
export class RedfishClient {
  readonly #origin: string;
  readonly #signal: AbortSignal;
  #agent: Promise<Agent> | undefined;
  #requests = 0;
  #refusal: RedfishError | undefined;

  constructor(
    private readonly access: Access,
    private readonly outer: AbortSignal,
    private readonly limits: Limits,
  ) {
    this.#origin = new URL(access.root).origin;
    this.#signal = AbortSignal.any([outer, AbortSignal.timeout(limits.totalSeconds * 1000)]);
    // Each request that waits for a connection listens to it.
    setMaxListeners(limits.requests, this.#signal);
  }

  /** The service root. It is asked without the password, which goes only to what has answered as a BMC. */
  root<T>(schema: z.ZodType<T>): Promise<T> {
    const limit = AbortSignal.any([this.#signal, AbortSignal.timeout(this.limits.firstSeconds * 1000)]);
    return this.#get(this.access.root, schema, {}, limit);
  }

  get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const { username, password = "" } = this.access;
    const login = username && { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
    return this.#get(path, schema, { ...login }, this.#signal);
  }

  async close(): Promise<void> {
    await (await this.#agent)?.destroy();
  }

  async #get<T>(path: string, schema: z.ZodType<T>, headers: Record<string, string>, signal: AbortSignal): Promise<T> {
    let target = path;
    for (let hop = 0; hop <= REDIRECTS; hop++) {
      const url = URL.parse(target, this.#origin);
      if (url?.origin !== this.#origin) throw this.#odd("links to another address");
      const { status, location, body } = await this.#send(url, headers, signal);
      if (status === 200) return this.#decode(url, body, schema);
      if (status === 401) this.#refusal = new RedfishError("login", `${this.#origin} refused the login`, status);
      if (status < 300 || status >= 400 || typeof location !== "string") {
        throw this.#refusal ?? this.#odd(`answers ${status} for ${url.pathname}`, status);
      }
      target = location;
    }
    throw this.#odd(`redirects more than ${REDIRECTS} times`);
  }

  async #send({ pathname, search }: URL, login: Record<string, string>, signal: AbortSignal) {
    // BMCs lock an account after a few wrong passwords.
    if (this.#refusal) throw this.#refusal;
    if (++this.#requests > this.limits.requests) throw this.#odd(`has more than ${this.limits.requests} resources`);
    const headers = { accept: "application/json", "user-agent": "terraform-provider-ironic", ...login };
    const agent = await (this.#agent ??= this.#open());
    try {
      const reply = await agent.request({
        origin: this.#origin,
        path: pathname + search,
        method: "GET",
        headers,
        signal,
      });
      return { status: reply.statusCode, location: reply.headers.location, body: await reply.body.text() };
    } catch (error) {
      this.outer.throwIfAborted();
      throw this.#failure(error as NodeJS.ErrnoException, signal);
    }
  }

  #decode<T>({ pathname }: URL, body: string, schema: z.ZodType<T>): T {
    try {
      return schema.parse(JSON.parse(body));
    } catch {
      throw this.#odd(`gives no Redfish resource at ${pathname}`);
    }
  }

  #failure({ code = "", message }: NodeJS.ErrnoException, signal: AbortSignal): RedfishError {
    if (signal.aborted || /TIMEOUT|TIMEDOUT/.test(code))
      return new RedfishError("silent", `${this.#origin} did not answer in time`);
    if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE")
      return this.#odd(`gives a reply of over ${this.limits.replyBytes / 2 ** 20} MiB`);
    return new RedfishError("unreachable", `${this.#origin} cannot be reached from here: ${(message || code).trim()}`);
  }

  #odd(what: string, status?: number): RedfishError {
    return new RedfishError("odd", `${this.#origin} ${what}`, status);
  }

  // Loaded on first use: most launches of the plugin never read a BMC.
  async #open(): Promise<Agent> {
    const { Agent, buildConnector } = await import("undici");
    const { ca, fingerprint } = this.access;
    const timeout = this.limits.requestSeconds * 1000;
    const tls = { ca: ca || undefined, rejectUnauthorized: ca !== false, timeout: this.limits.firstSeconds * 1000 };
    return new Agent({
      connections: CONNECTIONS,
      maxResponseSize: this.limits.replyBytes,
      headersTimeout: timeout,
      bodyTimeout: timeout,
      // A session that is resumed shows no certificate.
      connect: fingerprint ? pinned(buildConnector({ ...tls, maxCachedSessions: 0 }), fingerprint) : tls,
    });
  }
}

const pinned =
  (connect: buildConnector.connector, fingerprint: string): buildConnector.connector =>
  (options, connected) =>
    connect(options, (error, socket) => {
      if (error) return connected(error, null);
      if ((socket as TLSSocket).getPeerCertificate().fingerprint256 === fingerprint) return connected(null, socket);
      socket.destroy();
      connected(new Error("its certificate has changed"), null);
    });

export interface ReadOptions {
  signal?: AbortSignal | undefined;
  limits?: Partial<Limits>;
}

/** A client for the length of `work`. */
export async function withClient<T>(
  access: Access,
  { signal, limits }: ReadOptions,
  work: (client: RedfishClient) => Promise<T>,
): Promise<T> {
  const client = new RedfishClient(access, signal ?? new AbortController().signal, { ...LIMITS, ...limits });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}
