import { once } from "node:events";
import { isIP } from "node:net";
import { connect } from "node:tls";
import { LIMITS, RedfishError, withClient } from "./client";
import { identity } from "./resources";
import { text } from "./values";

// What an address tells without a password.

export interface Certificate {
  subject: string | null;
  issuer: string | null;
  /** SHA-256, in pairs of digits. */
  fingerprint: string;
  /** Whether it is for this address, and signed by a CA that is trusted. */
  verified: boolean;
}

export interface Service {
  /** The URL of the service root. */
  root: string;
  vendor: string | null;
  /** Null over plain HTTP. */
  certificate: Certificate | null;
}

/** The Redfish service at this origin. `ca` is PEM text to trust in place of the system's. Throws a `RedfishError` if there is none. */
export async function findService(origin: string, ca?: string): Promise<Service> {
  const url = new URL("/redfish/v1/", origin);
  const certificate = url.protocol === "https:" ? await certificateAt(url, ca) : null;
  const access = { root: url.href, ca: false, fingerprint: certificate?.fingerprint } as const;
  const { vendor } = await withClient(access, {}, (client) => client.root(identity));
  return { root: url.href, vendor, certificate };
}

async function certificateAt({ origin, hostname, port }: URL, ca: string | undefined): Promise<Certificate> {
  const host = hostname.replace(/^\[|\]$/g, "");
  const signal = AbortSignal.timeout(LIMITS.firstSeconds * 1000);
  const socket = connect({
    host,
    port: Number(port || 443),
    ...(!isIP(host) && { servername: host }),
    ca,
    rejectUnauthorized: false,
  });
  try {
    await once(socket, "secureConnect", { signal });
    const { subject, issuer, fingerprint256: fingerprint } = socket.getPeerCertificate();
    return {
      subject: text.parse(subject?.CN),
      issuer: text.parse(issuer?.CN),
      fingerprint,
      verified: socket.authorized,
    };
  } catch (error) {
    if (signal.aborted) throw new RedfishError("silent", `${origin} did not answer in time`);
    const { message, code } = error as NodeJS.ErrnoException;
    throw new RedfishError("unreachable", `${origin} cannot be reached from here: ${(message || code)?.trim()}`);
  } finally {
    socket.on("error", () => undefined).destroy();
  }
}
