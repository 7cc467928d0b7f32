import { once } from "node:events";
import { createServer, isIP, isIPv4, type AddressInfo, type Server } from "node:net";
import { buffer } from "node:stream/consumers";
import http from "node:http";
import https from "node:https";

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

export function isLoopback(address: string): boolean {
  return ["localhost", "::1"].includes(address) || (isIPv4(address) && address.startsWith("127."));
}

/** It is tried, because the system's list of addresses leaves out links whose other end is switched off. */
export async function isOwnAddress(address: string): Promise<boolean> {
  if (isLoopback(address)) return true;
  if (!isIP(address) || ["0.0.0.0", "::"].includes(address)) return false;
  const server = createServer().listen(0, address);
  try {
    await once(server, "listening");
    return true;
  } catch {
    return false;
  } finally {
    server.close();
  }
}

/** A URL has an IPv6 address in brackets. */
export const withoutBrackets = (host: string) => host.replace(/^\[(.*)\]$/, "$1");
