import type * as z from "zod";
import { SingleFlight } from "../../cache";
import { systemClock, type Clock } from "../../clock";
import { IronicError } from "../model";
import { basicToken, type AuthOptions } from "./auth/auth";
import { Keystone, SYSTEM_SCOPE, type TokenScope } from "./auth/keystone";
import { ApiError, ConnectionError, isTransient, orHidden, SettingsError, VersionError } from "./errors";
import { apiBase } from "./http/endpoint";
import { persist } from "./http/persist";
import { Secrets } from "./http/redact";
import {
  decodeReply,
  encodeBody,
  Transport,
  type HttpReply,
  type HttpRequest,
  type Sender,
  type TlsOptions,
} from "./http/transport";
import { driversReply } from "./replies";
import { FEATURES, minorOf, NEWEST, OLDEST, type Feature } from "./versions";

export interface ConnectionOptions {
  /** Ironic's endpoint, with or without `/v1`. Under Keystone, the catalog's by default. */
  url?: string | undefined;
  auth?: AuthOptions | undefined;
  tls?: TlsOptions | undefined;
  /** The API version to send, such as "1.82". Negotiated when unset; raised for a request that needs a later one. */
  microversion?: string | undefined;
  /** How long to wait for the API and a conductor, at the start and after an outage. 60 by default. */
  timeoutSeconds?: number | undefined;
  /** Receives a line for each request. It never holds a body or a header. */
  log?: ((message: string) => void) | undefined;
  clock?: Clock;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** False hands locks, 503s and broken connections to the caller, who can observe before it tries again. */
  retry?: boolean;
}

export interface Call extends CallOptions {
  method: HttpRequest["method"];
  /** Below `/v1`. */
  path: string;
  query?: Readonly<Record<string, string | number | boolean | undefined>>;
  body?: unknown;
  needs?: readonly Feature[];
}

/** The version to send, and the newest that the server has. */
export interface Versions {
  current: number;
  newest: number;
}

/** The default of `timeoutSeconds`. */
export const DEFAULT_PATIENCE = 60;

const VERSION_HEADER = "x-openstack-ironic-api-version";
/** However short the timeout, a lock or a dropped connection in mid-run is worth this much patience. */
const LEAST_PATIENCE = 30_000;

/** One connection to Ironic: authentication, version negotiation, waiting for readiness, and retries. */
export class Session {
  readonly clock: Clock;
  /** How long to ride out an outage, in milliseconds. */
  readonly patience: number;
  #base: string | undefined;
  readonly #secrets = new Secrets();
  readonly #timeout: number;
  readonly #transport: Transport;
  readonly #keystone: Keystone | undefined;
  readonly #basicAuth: Record<string, string> = {};
  readonly #versions = new SingleFlight((signal) => this.#negotiate(signal));
  readonly #conductor = new SingleFlight((signal) => this.#awaitConductor(signal));

  /** `sender` takes the place of the network. */
  constructor(
    private readonly options: ConnectionOptions,
    private readonly sender?: Sender,
  ) {
    this.clock = options.clock ?? systemClock;
    this.#base = options.url === undefined ? undefined : apiBase(options.url);
    this.#timeout = (options.timeoutSeconds ?? DEFAULT_PATIENCE) * 1000;
    this.patience = Math.max(this.#timeout, LEAST_PATIENCE);
    this.#transport = new Transport(options.tls);
    const { auth, log } = options;
    if (auth?.strategy === "keystone") {
      const context = { transport: this.#transport, clock: this.clock, secrets: this.#secrets, log };
      this.#keystone = new Keystone(auth, context);
    } else if (auth?.strategy === "http_basic") {
      const pair = basicToken(auth.username, auth.password);
      this.#secrets.add(auth.password);
      this.#secrets.add(pair);
      this.#basicAuth = { authorization: `Basic ${pair}` };
    }
  }

  /** The API's base, ending in `/v1`. Asks Keystone when no URL was given. */
  async endpoint(signal?: AbortSignal): Promise<string> {
    if (this.#base) return this.#base;
    if (!this.#keystone) throw new SettingsError("Ironic's URL is needed, unless Keystone's catalog gives it.");
    return (this.#base = apiBase(await this.#keystone.endpoint(signal)));
  }

  /** Undefined unless Keystone gives the token. */
  async scope(signal?: AbortSignal): Promise<TokenScope | undefined> {
    return (await this.#keystone?.grant(signal))?.scope;
  }

  /** The names of the token's roles. Empty unless Keystone gives the token. */
  async roles(signal?: AbortSignal): Promise<readonly string[]> {
    return (await this.#keystone?.grant(signal))?.roles ?? [];
  }

  /** Whether Ironic's policy may forbid something. It applies only under Keystone, and lets a system admin do all. */
  async isRestricted(signal?: AbortSignal): Promise<boolean> {
    const [scope, roles] = [await this.scope(signal), await this.roles(signal)];
    return scope !== undefined && !(scope.id === SYSTEM_SCOPE.id && roles.includes("admin"));
  }

  /** Waits for the API to answer. */
  versions(signal?: AbortSignal): Promise<Versions> {
    return this.#versions.get(signal);
  }

  async supports(feature: Feature, signal?: AbortSignal): Promise<boolean> {
    return (await this.versions(signal)).newest >= FEATURES[feature];
  }

  /** The version that serves these features. Throws, naming the version needed, when the server is too old. */
  async require(features: readonly Feature[], signal?: AbortSignal): Promise<number> {
    const { current, newest } = await this.versions(signal);
    const missing = features.find((feature) => FEATURES[feature] > newest);
    if (missing) {
      throw new VersionError(
        `Ironic API 1.${FEATURES[missing]} or later is needed for ${missing}, and this server stops at 1.${newest}.`,
      );
    }
    return Math.max(current, ...features.map((feature) => FEATURES[feature]));
  }

  /** Sends a request, and parses the reply with `schema`. */
  async request<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
    const version = await this.require(call.needs ?? [], call.signal);
    if (call.method !== "GET") await this.#conductor.get(call.signal);
    const send = () => this.#send(call, version);
    const reply = await (call.retry === false ? send() : this.#persist(send, this.patience, call.signal));
    return decodeReply(`${call.method} ${call.path}`, reply.body, schema, this.#secrets);
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  async #send({ method, path, query = {}, body, signal }: Call, version?: number): Promise<HttpReply> {
    const url = new URL((await this.endpoint(signal)) + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));
    const headers = {
      accept: "application/json",
      "user-agent": "terraform-provider-ironic",
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(version !== undefined && { [VERSION_HEADER]: `1.${version}` }),
    };
    const request = `${method} ${url.pathname}`;
    const text = encodeBody(request, body);
    this.#secrets.learn(body);
    const sender = this.sender ?? this.#transport;
    const attempt = async () => {
      const proof = (await this.#keystone?.headers(signal)) ?? this.#basicAuth;
      const reply = await sender.send({ method, url, headers: { ...headers, ...proof }, body: text, signal });
      this.options.log?.(`${request}${url.search}: ${reply.status}`);
      if (reply.status === 401) this.#keystone?.refused(proof);
      return reply;
    };
    let reply = await attempt();
    // A 401 comes before Ironic looks at the request, so even a provision verb is safe to send again.
    if (reply.status === 401 && this.#keystone) reply = await attempt();
    if (reply.status >= 400) {
      throw new ApiError(request, reply.status, reply.body.toString(), (fault) => this.#secrets.redact(fault));
    }
    if (reply.status >= 300) {
      const target = URL.parse(String(reply.headers.location), url.href)?.origin ?? "another address";
      throw new IronicError(`${url.origin} redirects ${request} to ${target}. Use Ironic's final URL instead.`);
    }
    return reply;
  }

  async #persist<T>(request: () => Promise<T>, milliseconds: number, signal?: AbortSignal): Promise<T> {
    const onRetry = (error: IronicError) => this.options.log?.(`Will retry: ${error.message}`);
    try {
      return await persist(request, { clock: this.clock, milliseconds, signal, onRetry });
    } catch (error) {
      if (isTransient(error)) {
        error.message += `\nGave up after ${milliseconds / 1000} s. Check that Ironic is running, or raise the timeout.`;
      }
      throw error;
    }
  }

  async #negotiate(signal: AbortSignal): Promise<Versions> {
    const pin = this.options.microversion;
    const pinned = minorOf(pin);
    if (pin !== undefined && pin !== "latest" && pinned === undefined) {
      throw new VersionError(`The microversion ${JSON.stringify(pin)} is not a version such as "1.82".`);
    }
    const probe = () => this.#send({ method: "GET", path: "/", signal });
    const { headers } = await this.#persist(probe, this.#timeout, signal);
    const newest = minorOf(String(headers["x-openstack-ironic-api-maximum-version"]));
    if (newest === undefined)
      throw new IronicError(`${this.#base} answers, but it is not Ironic's API. Check the URL.`);
    if (newest < OLDEST) {
      throw new VersionError(`Ironic API 1.${OLDEST} or later is needed, and this server stops at 1.${newest}.`);
    }
    if (pinned !== undefined && pinned > newest) {
      throw new VersionError(`The microversion is ${pin}, and this server stops at 1.${newest}. Lower or unset it.`);
    }
    return { current: Math.max(OLDEST, pinned ?? Math.min(newest, NEWEST)), newest };
  }

  async #awaitConductor(signal: AbortSignal): Promise<void> {
    const { current } = await this.versions(signal);
    const probe = async () => {
      const { body } = await this.#send({ method: "GET", path: "/drivers", signal }, current);
      const drivers = decodeReply("GET /drivers", body, driversReply, this.#secrets);
      if (drivers.length === 0) {
        throw new ConnectionError(
          "Ironic's API is up, but no conductor has registered a driver.",
          "NO_CONDUCTOR",
          true,
        );
      }
    };
    // A project's token may not list drivers.
    await orHidden(this.#persist(probe, this.#timeout, signal));
  }
}
