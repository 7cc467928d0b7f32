import * as z from "zod";
import { parseMac, RECORD_KEY, UNDEPLOY_KEY } from "../../lib/ironic/model";
import { isObject } from "../../lib/json";
import type { JsonObject } from "../plugin";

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
  const taken = isObject(map) && [RECORD_KEY, UNDEPLOY_KEY].find((key) => Object.hasOwn(map, key));
  if (taken) context.addIssue(`The key "${taken}" is where the provider keeps its own record. Use another`);
});

const UUID = /^(urn:)?(uuid:)?\{?(-*[\da-f]){32}\}?$/i;
const RESERVED = ["detail", "states", "maintenance", "management", "vendor_passthru", "validate"];

export const objectName = z
  .string()
  .regex(/^[\w.~-]{0,255}$/, 'Use at most 255 letters, digits, "-", ".", "_" and "~"')
  .refine((name) => !UUID.test(name), "Ironic would take this name for a UUID. Use another")
  .refine((name) => !/^\.\.?$|\.json$/.test(name), 'Ironic cannot look up a name that is only dots or ends in ".json"');

export const nodeName = objectName
  .min(1, "A node needs a name")
  .refine((name) => !RESERVED.includes(name), `Ironic reserves the names ${RESERVED.join(", ")}`);

export const traitName = z
  .string()
  .regex(/^[A-Z][A-Z\d_]{0,254}$/, 'A trait is a standard one, or "CUSTOM_" followed by capitals, digits and "_"');

export const macAddress = z.string().refine(parseMac, 'Use a MAC address, such as "52:54:00:12:34:56"');

export const httpUrl = z
  .string()
  .refine((text) => text === "" || /^https?:$/.test(URL.parse(text)?.protocol ?? ""), "Use an http:// or https:// URL");
