import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo, Server } from "node:net";
import { buffer } from "node:stream/consumers";
import { isOwnAddress, withoutBrackets } from "./addresses";

/** PEM text for a client of a server with a private CA. */
export interface ClientTls {
  ca?: string;
  cert?: string;
  key?: string;
}

export interface Credentials {
  username: string;
  password: string;
}

export async function listen(server: Server, port = 0, address = "127.0.0.1"): Promise<number> {
  await once(server.listen(port, address), "listening");
  return (server.address() as AddressInfo).port;
}

/** A port that nothing listens on: any, or the wanted one. Rejects if that one cannot be had. */
export async function freePort(wanted = 0, address?: string): Promise<number> {
  const server = http.createServer();
  const port = await listen(server, wanted, address);
  await once(server.close(), "close");
  return port;
}

export interface SendOptions {
  method?: string;
  headers?: http.OutgoingHttpHeaders;
  body?: unknown;
  tls?: ClientTls;
  signal?: AbortSignal;
}

/** One request on a connection of its own. Nothing in the lab may call beyond this machine. */
export async function send(url: string, { method, headers, body, tls, signal }: SendOptions = {}) {
  const { hostname, protocol } = new URL(url);
  if (!(await isOwnAddress(withoutBrackets(hostname)))) throw new Error(`${hostname} is outside the lab`);
  const request = (protocol === "https:" ? https : http).request(url, {
    method,
    headers: { ...(body !== undefined && { "content-type": "application/json" }), ...headers },
    agent: false,
    signal,
    ...tls,
  });
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    request.on("response", resolve).on("error", reject);
    request.end(body === undefined || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  return { status: response.statusCode ?? 0, headers: response.headers, body: await buffer(response) };
}

export const basicAuthorization = ({ username, password }: Credentials) =>
  `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
