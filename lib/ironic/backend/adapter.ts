import { stringify } from "lossless-json";
import { entry, parseJson } from "../../json";
import { IronicClient, NEWEST, type ConnectionOptions, type HttpReply, type HttpRequest } from "../api";
import { allocationRoutes } from "./allocations";
import { lacking, type Backend } from "./backend";
import { Machines } from "./machines";
import { nodeRoutes } from "./nodes";
import { portRoutes } from "./ports";
import { Refusal, type Routes } from "./route";

const ROUTES: Routes = {
  "GET /": () => ({}),
  // The client takes a driver as the sign that the server is ready.
  "GET /drivers": () => ({ drivers: [{ name: "back-end" }] }),
  "GET /nodes/*/firmware": () => ({ firmware: [] }),
  ...nodeRoutes,
  ...portRoutes,
  ...allocationRoutes,
};

/**
 * Answers the client's requests from a back end, without any network. It stands below the client, so that nothing can
 * go round it, and the planner, the checks and the recovery from crashes are the same as on Ironic.
 */
export function backendClient(backend: Backend, { timeoutSeconds, log, clock }: ConnectionOptions): IronicClient {
  const machines = new Machines(backend);
  const send = (request: HttpRequest) => answer(machines, request);
  // The URL is only a base for paths.
  return new IronicClient({ url: "http://back-end.invalid", timeoutSeconds, log, clock }, { send });
}

async function answer(machines: Machines, { method, url, body, signal = new AbortController().signal }: HttpRequest) {
  const [, , collection = "", ident, ...rest] = url.pathname.split("/");
  const route = entry(ROUTES, `${method} /${[collection, ...(ident ? ["*"] : []), ...rest].join("/")}`);
  if (!route) throw lacking(`${method} ${url.pathname}`);
  try {
    const request = { machines, ident: decodeURIComponent(ident ?? ""), query: url.searchParams };
    return reply(200, await route({ ...request, body: (body && parseJson(body)) as never, signal }));
  } catch (error) {
    if (error instanceof Refusal) return reply(error.status, { error_message: error.message });
    throw error;
  }
}

function reply(status: number, body: unknown): HttpReply {
  const headers = { "x-openstack-ironic-api-maximum-version": `1.${NEWEST}` };
  return { status, headers, body: Buffer.from(stringify(body) ?? "") };
}
