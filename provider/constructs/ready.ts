import { Token } from "cdktf";
import { type Checks, isBlock } from "./checks";
import type { IronicDeploymentReady } from "./generated";
import type { HostReady } from "./host";

const AT = ["deployment", "ready"];

const KEYS = Object.keys({
  port: 0,
  scheme: 0,
  path: 0,
  tcp: 0,
  url: 0,
  caCert: 0,
  insecure: 0,
  timeout: 0,
} satisfies Record<keyof HostReady, 0>);

/** The `ready` block, in which a port has become `tcp` or `url` on the host's address. Undefined after a fault. */
export function readyOf(checks: Checks, ready: HostReady | undefined, address: string | undefined) {
  if (!ready || !isBlock(ready)) return ready;
  if (!checks.keys(ready, KEYS, AT)) return undefined;
  const fault = faultOf(ready, address);
  if (fault) return void checks.refuse(AT, fault);

  const { port, scheme, path, ...rest } = ready;
  if (!port) return rest;
  const target = address?.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
  const probe: IronicDeploymentReady = scheme ? { url: `${scheme}://${target}${path || "/"}` } : { tcp: target };
  return { ...rest, ...probe };
}

function faultOf({ port, scheme, path, tcp, url }: HostReady, address: string | undefined): string | undefined {
  if (scheme && !port) return "A scheme needs a port.";
  const startsWell = path?.startsWith("/") || Token.isUnresolved(path);
  if (path && !(scheme && startsWell)) return "A path needs a scheme, and starts with a slash.";
  if (!port) return tcp || url ? undefined : "Set one of port, tcp and url.";
  if (tcp || url) return "Set one of port, tcp and url.";
  if (!address) return "A port is asked on the host's static address, and it has none. Give it one, or use tcp or url.";
  // Only an address that is known tells whether it needs the brackets of IPv6.
  return Token.isUnresolved(address) ? "The host's address is a token. Use tcp or url in place of port." : undefined;
}
