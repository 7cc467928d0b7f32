import { once } from "node:events";
import { connect } from "node:net";
import { parseHostPort, type Probe } from "../model";
import { PROBE_SECONDS } from "./limits";
import { Transport } from "./transport";

/** Tries a probe once. Returns nothing if the system is ready, and else its answer, in a sentence. */
export async function findProbeProblem(probe: Probe, signal?: AbortSignal): Promise<string | undefined> {
  const timeUp = AbortSignal.timeout(PROBE_SECONDS * 1000);
  const limit = signal ? AbortSignal.any([signal, timeUp]) : timeUp;
  try {
    return await (probe.url ? askUrl(probe.url, probe, limit) : askPort(probe.tcp ?? "", limit));
  } catch (error) {
    signal?.throwIfAborted();
    if (timeUp.aborted) return `No answer within ${PROBE_SECONDS} s.`;
    // A name with several addresses gives an error that has only a code.
    const { message, code } = error as NodeJS.ErrnoException;
    return message || code || "No answer.";
  }
}

async function askUrl(url: string, { ca_cert, insecure }: Probe, signal: AbortSignal): Promise<string | undefined> {
  // A connection that is kept would outlive the system that accepted it.
  const transport = new Transport({ caCert: ca_cert, insecure });
  try {
    const { status } = await transport.send({ method: "GET", url: new URL(url), signal });
    return status >= 200 && status < 300 ? undefined : `HTTP status ${status}.`;
  } finally {
    await transport.close();
  }
}

async function askPort(address: string, signal: AbortSignal): Promise<undefined> {
  const socket = connect(parseHostPort(address));
  try {
    await once(socket, "connect", { signal });
  } finally {
    socket.destroy();
  }
}
