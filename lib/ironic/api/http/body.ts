import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";
import * as z from "zod";
import { nestsDeeper } from "../../../json";
import { IronicError } from "../../model";
import { NESTING } from "../limits";
import type { Secrets } from "./redact";

const tooDeep = (what: string) => new IronicError(`${what} is nested deeper than the limit of ${NESTING} levels.`);
const exactNumber = (text: string) => (isSafeNumber(text) ? Number(text) : new LosslessNumber(text));

/** Parses JSON without rounding its numbers. */
export function parseExactly(text: string): unknown {
  return parse(text, null, exactNumber);
}

export function encodeBody(request: string, body: unknown): string | undefined {
  // Ironic would store it, and no later reply about the object could be read.
  if (nestsDeeper(body, NESTING - 2)) throw tooDeep(`What ${request} would store`);
  return stringify(body);
}

/** Every reply passes through here, so no caller sees an error text that still holds a secret. */
export function decodeReply<T>(request: string, body: Buffer, schema: z.ZodType<T>, secrets: Secrets): T {
  const reply = `Ironic's reply to ${request}`;
  try {
    const json = body.length === 0 ? undefined : parseExactly(body.toString());
    if (nestsDeeper(json, NESTING)) throw new RangeError();
    secrets.redactReply(json);
    return schema.parse(json);
  } catch (error) {
    // Also what the parser throws when it runs out of stack.
    if (error instanceof RangeError) throw tooDeep(reply);
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new IronicError(`${reply} is not what its API describes: ${reason}`);
  }
}
