import * as z from "zod";
import { systemClock } from "../../clock";
import { IronicError, replyText } from "../model";
import { basicToken } from "./auth/auth";
import { ApiError } from "./errors";
import { path } from "./http/endpoint";
import { persist } from "./http/persist";
import { Secrets } from "./http/redact";
import { Transport, type TlsOptions } from "./http/transport";

export interface InspectorOptions {
  /** The service's endpoint, with or without `/v1`. */
  url: string;
  credentials?: { username: string; password: string };
  tls?: TlsOptions | undefined;
  /** How long to wait for the service to answer. 60 by default. */
  timeoutSeconds?: number | undefined;
}

const statusSchema = z.object({
  finished: z.boolean(),
  state: replyText,
  error: replyText,
  started_at: replyText,
  finished_at: replyText,
});
export type IntrospectionStatus = z.infer<typeof statusSchema>;

const dataSchema = z.object({
  cpu_arch: replyText.optional(),
  cpus: z.coerce.number().optional(),
  memory_mb: z.coerce.number().optional(),
  all_interfaces: z.record(z.string(), z.object({ mac: replyText, ip: replyText.optional() })).default({}),
});

const ADVICE: Readonly<Record<number, string>> = {
  401: "Check the inspector's user name and password.",
  404: "It knows only the nodes that it has inspected. Check the URL, and the node's inspect interface.",
};

/** Reads from ironic-inspector, the separate service that made inventories before Ironic did. */
export class Inspector {
  readonly #base: string;
  readonly #transport: Transport;

  constructor(private readonly options: InspectorOptions) {
    const url = URL.parse(options.url.trim());
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new IronicError('The inspector\'s URL must be like "http://127.0.0.1:5050", and hold no credentials.');
    }
    this.#base = `${url.origin}${url.pathname.replace(/(\/+v1)?\/*$/, "")}/v1`;
    this.#transport = new Transport(options.tls);
  }

  status(node: string, signal?: AbortSignal): Promise<IntrospectionStatus> {
    return this.#get(path`/introspection/${node}`, statusSchema, signal);
  }

  /** Only an inspection that succeeded has any. */
  data(node: string, signal?: AbortSignal) {
    return this.#get(path`/introspection/${node}/data`, dataSchema, signal);
  }

  async #get<T>(place: string, schema: z.ZodType<T>, signal?: AbortSignal): Promise<T> {
    const { timeoutSeconds = 60 } = this.options;
    try {
      const patience = { clock: systemClock, milliseconds: timeoutSeconds * 1000, signal };
      return decode(await persist(() => this.#send(place, signal), patience), schema, this.#base + place);
    } catch (error) {
      throw error instanceof IronicError ? this.#explain(error) : error;
    }
  }

  async #send(place: string, signal?: AbortSignal): Promise<string> {
    const { credentials } = this.options;
    const pair = credentials && basicToken(credentials.username, credentials.password);
    const headers = { accept: "application/json", ...(pair && { authorization: `Basic ${pair}` }) };
    const reply = await this.#transport.send({ method: "GET", url: new URL(this.#base + place), headers, signal });
    if (reply.status !== 200) throw new ApiError(`GET ${place}`, reply.status, reply.body.toString());
    return reply.body.toString();
  }

  /** The shared errors speak of Ironic, and would send the user to the wrong service. */
  #explain(error: IronicError): IronicError {
    const reason =
      error instanceof ApiError
        ? `It answered ${error.status}. ${error.fault}\n${ADVICE[error.status] ?? ""}`.trim()
        : error.message;
    return new IronicError(`Cannot read from the inspector at ${this.#base}. ${reason}`, { cause: error });
  }
}

function decode<T>(body: string, schema: z.ZodType<T>, url: string): T {
  try {
    const reply: unknown = JSON.parse(body);
    new Secrets().redactReply(reply);
    return schema.parse(reply);
  } catch (cause) {
    throw new IronicError(`The reply to ${url} is not the inspector's. Check the URL.`, { cause });
  }
}
