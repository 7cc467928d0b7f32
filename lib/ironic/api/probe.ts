import { once } from "node:events";
import { connect } from "node:net";
import { parseHostPort, type Probe, type ProbeProblem } from "../model";
import { proxyFor } from "./http/proxy";
import { type HttpReply, Transport } from "./http/transport";
import { PROBE_SECONDS } from "./limits";

/** The codes of errors in which nothing came from the other end. */
const UNANSWERED = /^(ETIMEDOUT|EHOST|ENET|ENOTFOUND|EAI_|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT)/;
/** Through a proxy, only a fault in TLS is known to be the host's own. */
const OF_TLS = /CERT|TLS|SSL|SIGN|ISSUER/;

/** Tries a probe once. Returns nothing if the system is ready. */
export async function findProbeProblem(probe: Probe, signal?: AbortSignal): Promise<ProbeProblem | undefined> {
  const timeUp = AbortSignal.timeout(PROBE_SECONDS * 1000);
  const limit = signal ? AbortSignal.any([signal, timeUp]) : timeUp;
  const url = probe.url ? new URL(probe.url) : undefined;
  const isProxied = url !== undefined && proxyFor(url, process.env) !== undefined;
  try {
    return await (url ? askUrl(url, probe, isProxied, limit) : askPort(probe.tcp ?? "", limit));
  } catch (error) {
    signal?.throwIfAborted();
    if (timeUp.aborted) return { text: `No answer within ${PROBE_SECONDS} s.`, isSilence: true };
    // A name with several addresses gives an error that has only a code.
    const { message, code = "" } = error as NodeJS.ErrnoException;
    return { text: message || code || "No answer.", isSilence: isProxied ? !OF_TLS.test(code) : UNANSWERED.test(code) };
  }
}

async function askUrl(url: URL, { ca_cert, insecure }: Probe, isProxied: boolean, signal: AbortSignal) {
  // A connection that is kept would outlive the system that accepted it.
  const transport = new Transport({ caCert: ca_cert, insecure });
  try {
    const reply = await transport.send({ method: "GET", url, signal });
    if (reply.status >= 200 && reply.status < 300) return undefined;
    // Under TLS the proxy only makes a tunnel, and any status is the host's.
    const isSilence = isProxied && url.protocol === "http:" && isProxyError(reply);
    return { text: `HTTP status ${reply.status}${isSilence ? " from the proxy" : ""}.`, isSilence };
  } finally {
    await transport.close();
  }
}

/** A host that is only busy answers 503 too, so that counts as the proxy's only where a header says so. */
function isProxyError({ status, headers }: HttpReply): boolean {
  const isMarked = "x-squid-error" in headers || /\berror=/.test(String(headers["proxy-status"]));
  return isMarked || [502, 504].includes(status);
}

async function askPort(address: string, signal: AbortSignal): Promise<undefined> {
  const socket = connect(parseHostPort(address));
  try {
    await once(socket, "connect", { signal });
  } finally {
    socket.destroy();
  }
}
