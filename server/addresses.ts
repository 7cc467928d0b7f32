import { once } from "node:events";
import { createServer, isIP, isIPv4 } from "node:net";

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
