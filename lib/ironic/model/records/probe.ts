import * as z from "zod";
import { type Optional, withoutBlanks } from "../../../json";
import { InvalidInputError, type Problem, throwInvalid } from "../../../problem";

/** How to tell that a system answers: by `tcp` or by `url`. */
export type Ready = Optional<{
  /** `host:port`, which must accept a connection. */
  tcp: string;
  /** It must answer a GET with a status from 200 to 299. */
  url: string;
  /** PEM certificates to trust for `url`, instead of the system's. */
  ca_cert: string;
  insecure: boolean;
  /** How long the system may take to answer. Twenty minutes by default. */
  timeout_seconds: number;
}>;

export const probeSchema = z.object({
  tcp: z.string().optional(),
  url: z.string().optional(),
  ca_cert: z.string().optional(),
  insecure: z.boolean().optional(),
  timeout_seconds: z.number(),
});
/** A `Ready` as it is kept on the node. */
export type Probe = z.infer<typeof probeSchema>;

/** Why a probe did not pass. */
export interface ProbeProblem {
  /** A sentence. */
  text: string;
  /** Nothing came from the host: no status, and not even a refusal of the connection. */
  isSilence: boolean;
}

const DEFAULT_READY_SECONDS = 20 * 60;

export function probeOf({ tcp, url, ca_cert, insecure, timeout_seconds }: Ready): Probe {
  const given = withoutBlanks<unknown>({ tcp, url, ca_cert, insecure: insecure || undefined });
  return { ...given, timeout_seconds: timeout_seconds || DEFAULT_READY_SECONDS };
}

/** The probe's address, for messages. */
export function probeLabel({ tcp, url }: Probe): string {
  // The query may hold a token.
  return url?.replace(/\?.*/s, "") ?? `TCP ${tcp}`;
}

/** The host and the port of `host:port`. An IPv6 address is in brackets. */
export function parseHostPort(text: string): { host: string; port: number } {
  const url = URL.parse(`tcp://${text}`);
  if (!url || !Number(url.port) || url.href !== `tcp://${url.host}`) {
    throwInvalid([], 'Use host:port, such as "192.0.2.11:22" or "[2001:db8::11]:22".');
  }
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port) };
}

const IN_THE_OPEN = "The probe is kept on the node's record, where others can read it.";

export function checkProbeUrl(text: string): void {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) throwInvalid([], "Use an http:// or https:// URL.");
  if (url.username || url.password) throwInvalid([], `The URL holds credentials. ${IN_THE_OPEN} Leave them out.`);
}

export function checkProbeCa(text: string): void {
  if (text.includes("PRIVATE KEY")) throwInvalid([], `This holds a private key. ${IN_THE_OPEN} Leave the key out.`);
  if (!text.includes("-----BEGIN CERTIFICATE-----")) throwInvalid([], "Use the certificate itself, as PEM text.");
}

/** Checks which arguments go together. Only whether each is set matters, so a value need not be known yet. */
export function checkProbeArguments(ready: Partial<Record<keyof Ready, unknown>>): void {
  const problems: Problem[] = [];
  if (Boolean(ready.tcp) === Boolean(ready.url)) problems.push({ path: [], message: "Set either tcp or url." });
  for (const name of ["ca_cert", "insecure"] as const) {
    if (ready[name] && !ready.url) problems.push({ path: [name], message: `${name} works only with url.` });
  }
  if (problems.length > 0) throw new InvalidInputError(problems);
}
