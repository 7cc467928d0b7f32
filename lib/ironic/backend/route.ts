import { entry, type Json } from "../../json";
import type { Machines } from "./machines";

/** One request of the engine's. `ident` is the UUID or name in its path. */
export interface Request<Body = never> {
  machines: Machines;
  ident: string;
  query: URLSearchParams;
  body: Body;
  signal: AbortSignal;
}

/** By method and path, with `*` for the ident. Each returns the body of the reply. */
export type Routes = Record<string, (request: Request) => unknown>;

/** Whether an object has the value that the query gives for each of its fields. Other parameters do not filter. */
export function meets(query: URLSearchParams, object: object): boolean {
  return [...query].every(([key, wanted]) => {
    const value = entry(object as Record<string, Json | undefined>, key);
    return value === undefined || wanted === (typeof value === "string" ? value : JSON.stringify(value));
  });
}

/** An answer that the engine knows from Ironic. It tells the kinds of 409 apart by these words. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const notFound = (what: string) => new Refusal(404, `${what} could not be found.`);
export const duplicate = (what: string) => new Refusal(409, `${what} already exists.`);
export const wrongState = (reason: string) => new Refusal(409, reason);
export const busy = () => new Refusal(409, "The machine is busy: a state transition is in progress.");
