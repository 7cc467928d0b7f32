import * as z from "zod";
import { parseMac, RECORD_KEYS } from "../../lib/ironic/model";
import { isObject, type JsonObject } from "../../lib/json";
import { problemsIn } from "../../lib/problem";
import { unstableName, conditionsOf, type DeviceHints } from "../../lib/raid";
import { isKnown, type Diagnostics, type Path } from "../plugin";

// Value rules that several schemas share. Each lets "" pass, which configurations built from string maps use for unset.

export function oneOf<const T extends string>(...words: T[]): z.ZodType<unknown, T | ""> {
  return z.enum(["", ...words], `Use one of ${words.map((word) => `"${word}"`).join(", ")}`);
}

/** Text that `check` takes without throwing. Its message becomes the rule's. */
export function passes(check: (text: string) => unknown): z.ZodType<unknown, string> {
  return z.string().superRefine((text, context) => {
    try {
      if (text !== "") check(text);
    } catch (error) {
      context.addIssue((error as Error).message);
    }
  });
}

export const jsonObject = z.custom<JsonObject>(isObject, 'Use an object, such as { key = "value" }');

/** A map in which the provider also keeps its own record. */
export const sharedObject = jsonObject.superRefine((map, context) => {
  const taken = isObject(map) && RECORD_KEYS.find((key) => Object.hasOwn(map, key));
  if (taken) context.addIssue(`The key "${taken}" is where the provider keeps its own record. Use another`);
});

export { nodeName, objectName, traitName } from "../../lib/ironic/model";

export const macAddress = z.string().refine(parseMac, 'Use a MAC address, such as "52:54:00:12:34:56"');

export const httpUrl = z
  .string()
  .refine((text) => text === "" || /^https?:$/.test(URL.parse(text)?.protocol ?? ""), "Use an http:// or https:// URL");

export function warnOfUnstableName(hints: DeviceHints, path: Path, diagnostics: Diagnostics): void {
  const detail = unstableName(hints);
  if (detail) diagnostics.warn("A disk's name can change between boots", detail, path);
}

/** Checks root device hints once they are known, wherever they are written. */
export function validateRootHints(hints: unknown, path: Path, diagnostics: Diagnostics): void {
  if (!isKnown(hints) || !isObject(hints)) return;
  const problems = problemsIn(() => conditionsOf(hints));
  for (const { message } of problems) diagnostics.error("Invalid root device hint", message, path);
  if (problems.length === 0) warnOfUnstableName(hints, path, diagnostics);
}
