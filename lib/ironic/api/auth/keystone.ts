import * as z from "zod";
import { SingleFlight } from "../../../cache";
import type { Clock } from "../../../clock";
import { AuthError, ConnectionError, faultOf, isTransient, jsonText } from "../errors";
import { identityBase } from "../http/endpoint";
import type { Secrets } from "../http/redact";
import type { HttpReply, HttpRequest, Transport } from "../http/transport";
import { type Catalog, catalogSchema, type EndpointChoice, findEndpoint } from "./catalog";

export type Domain = { id: string } | { name: string };
/** A user or a project. */
export type Named = { id: string } | { name: string; domain: Domain };
export type Scope = { project: Named } | { domain: Domain } | { system: { all: true } };

export type KeystoneCredentials =
  | { method: "password"; user: Named; password: string; scope?: Scope | undefined }
  | { method: "application_credential"; credential: { id: string } | { name: string; user: Named }; secret: string }
  | { method: "token"; token: string; scope?: Scope | undefined };

export interface KeystoneOptions extends EndpointChoice {
  /** With or without `/v3`. */
  authUrl: string;
  credentials: KeystoneCredentials;
}

/** What a token is for, which decides the objects that Ironic shows to it. */
export interface TokenScope {
  kind: "system" | "project" | "domain" | "none";
  id: string;
  /** Completes "The token has ...". */
  label: string;
}

export const SYSTEM_SCOPE: TokenScope = { kind: "system", id: "system", label: "the system scope" };

interface AuthContext {
  transport: Transport;
  clock: Clock;
  secrets: Secrets;
  log?: ((message: string) => void) | undefined;
}

interface Token {
  value: string;
  scope: TokenScope;
  roles: readonly string[];
  /** Absent from a token without a scope. */
  catalog: Catalog | undefined;
  /** Both on our own clock, which need not agree with Keystone's. */
  renewAt: number;
  expiresAt: number;
}

const time = z.string().transform(Date.parse).pipe(z.number());
const named = z.object({ id: z.string(), name: z.string().optional() }).optional();
const tokenSchema = z.object({
  issued_at: time,
  expires_at: time,
  catalog: catalogSchema.optional(),
  roles: z.array(z.object({ name: z.string() })).default([]),
  project: named,
  domain: named,
  system: z.unknown().optional(),
});
const tokenBody = jsonText.pipe(z.object({ token: tokenSchema }));

function scopeOf({ project, domain, system }: z.infer<typeof tokenSchema>): TokenScope {
  if (system) return SYSTEM_SCOPE;
  const target = project ?? domain;
  if (!target) return { kind: "none", id: "none", label: "no scope" };
  const kind = project ? "project" : "domain";
  return { kind, id: target.id, label: `the scope of ${kind} "${target.name ?? target.id}"` };
}

const RENEWAL_MARGIN = 300_000;
/** Keystone locks an account after a few wrong passwords, so every resource of a run must not try its own. */
const REFUSAL_MEMORY = 60_000;

/** Holds one token for all requests, and replaces it before it expires or once Ironic refuses it. */
export class Keystone {
  readonly #url: URL;
  #token: Token | undefined;
  /** The last one issued, even if Ironic has refused it since. */
  #latest: Token | undefined;
  #renewal: SingleFlight<Token> | undefined;
  #refusal: { error: AuthError; until: number } | undefined;

  constructor(
    private readonly options: KeystoneOptions,
    private readonly context: AuthContext,
  ) {
    this.#url = new URL(`${identityBase(options.authUrl)}/auth/tokens`);
    context.secrets.learn(options.credentials);
  }

  async headers(signal?: AbortSignal): Promise<Record<string, string>> {
    return { "x-auth-token": (await this.#current(signal)).value };
  }

  /** Told that these headers met a 401. */
  refused(headers: Record<string, string>): void {
    // Requests that were under way together all report the same token.
    if (headers["x-auth-token"] === this.#token?.value) this.#token = undefined;
  }

  async endpoint(signal?: AbortSignal): Promise<string> {
    const { catalog } = await this.#current(signal);
    if (catalog) return findEndpoint(catalog, this.options);
    throw new AuthError(
      "Keystone's token has no scope, and so no catalog. Set OS_PROJECT_NAME or OS_SYSTEM_SCOPE, " +
        "or project_name or system_scope in clouds.yaml.",
    );
  }

  /** A new token has the scope of the last one, so none is asked for just for this. */
  async grant(signal?: AbortSignal): Promise<Pick<Token, "scope" | "roles">> {
    return this.#latest ?? this.#current(signal);
  }

  async #current(signal?: AbortSignal): Promise<Token> {
    const { clock } = this.context;
    const held = this.#token;
    if (held && clock.now() < held.renewAt) return held;
    if (this.#refusal && clock.now() < this.#refusal.until) throw this.#refusal.error;
    this.#renewal ??= new SingleFlight(async (signal) => {
      this.#token = await this.#issue(signal);
      this.#latest = this.#token;
      this.#renewal = undefined;
      return this.#token;
    });
    return this.#renewal.get(signal).catch((error: unknown) => {
      // An outage of Keystone need not stop the work while the old token lasts.
      if (held && isTransient(error) && clock.now() < held.expiresAt) return held;
      throw error;
    });
  }

  async #issue(signal: AbortSignal): Promise<Token> {
    const { transport, clock, secrets, log } = this.context;
    const asked = clock.now();
    const request = tokenRequest(this.options.credentials);
    const reply = await transport.send({ ...request, url: this.#url, signal });
    log?.(`Keystone: ${request.method} ${this.#url.pathname}: ${reply.status}`);
    if (reply.status >= 300) throw this.#failure(reply);
    const value = reply.headers["x-subject-token"];
    const token = tokenBody.safeParse(reply.body.toString()).data?.token;
    if (typeof value !== "string" || !token) {
      throw new AuthError(`${this.#url.href} answers, but not with a token. Check Keystone's URL.`);
    }
    secrets.add(value);
    const life = token.expires_at - token.issued_at;
    const expiresAt = asked + life;
    const renewAt = expiresAt - Math.min(RENEWAL_MARGIN, life / 2);
    const roles = token.roles.map(({ name }) => name.toLowerCase());
    return { value, scope: scopeOf(token), roles, catalog: token.catalog, expiresAt, renewAt };
  }

  // Never an ApiError: a 404 from Keystone must not read as a node that is gone.
  #failure({ status, body }: HttpReply): Error {
    const { href } = this.#url;
    if (status < 400) return new AuthError(`${href} redirects. Use Keystone's final URL instead.`);
    const fault = this.context.secrets.redact(faultOf(body.toString()).slice(0, 5000)).slice(0, 500);
    const answer = `Keystone answered ${status} at ${href}${fault ? `: ${fault}` : "."}`;
    if (status === 429 || status >= 500) return new ConnectionError(answer, "KEYSTONE_UNAVAILABLE", true);
    const { method } = this.options.credentials;
    const advice = status === 401 || (status === 404 && method === "token") ? ADVICE[method] : "Check Keystone's URL.";
    const error = new AuthError(`${answer}\n${advice}`);
    this.#refusal = { error, until: this.context.clock.now() + REFUSAL_MEMORY };
    return error;
  }
}

const ADVICE: Record<KeystoneCredentials["method"], string> = {
  password: "Check the user, its domain and its password, and that it has a role in the project or scope.",
  application_credential: "Check the application credential and its secret, and that it has not expired.",
  token:
    "The token is wrong or has expired, and a token cannot be renewed. Give a new one, " +
    "or use a password or an application credential.",
};

function tokenRequest(credentials: KeystoneCredentials): Omit<HttpRequest, "url"> {
  const post = (proof: object, scope?: Scope) => ({
    method: "POST" as const,
    headers: { accept: "application/json", "content-type": "application/json" },
    body: JSON.stringify({ auth: { identity: { methods: [credentials.method], [credentials.method]: proof }, scope } }),
  });
  switch (credentials.method) {
    case "password":
      return post({ user: { ...credentials.user, password: credentials.password } }, credentials.scope);
    case "application_credential":
      return post({ ...credentials.credential, secret: credentials.secret });
    case "token": {
      const { token, scope } = credentials;
      // Exchanging a token would lose the scope that it has, so without a new scope it is only looked up.
      if (scope) return post({ id: token }, scope);
      return {
        method: "GET",
        headers: { accept: "application/json", "x-auth-token": token, "x-subject-token": token },
      };
    }
  }
}
