import * as z from "zod";
import { parseMac } from "../mac";
import { parseLevel } from "../raid";

// BMCs leave fields out, pad them, and give null or another type. What is missing or odd reads as null.

/** Longer text is cut, since it goes into messages and into a record in Ironic. */
const LONGEST_TEXT = 128;

export const text = z
  .string()
  .transform((value) => value.replace(/\p{C}/gu, " ").trim().slice(0, LONGEST_TEXT) || null)
  .nullable()
  .catch(null);

/** An ID goes back to Ironic, which compares it letter by letter. */
export const id = z
  .string()
  .min(1)
  .max(2 * LONGEST_TEXT);

export const lowerCase = text.transform((value) => value?.toLowerCase() ?? null);
export const bytes = z.number().positive().nullable().catch(null);
export const health = z.enum(["OK", "Warning", "Critical"]).nullable().catch(null);

/** BMCs give zeros for a card that they cannot see. */
export const mac = text.transform((value) => {
  const parsed = parseMac(value ?? "");
  return parsed && parsed !== "00:00:00:00:00:00" ? parsed : null;
});

export const uuid = lowerCase.transform((value) => (value && !/^[0f-]+$/.test(value) ? value : null));

/** Redfish's RAID types that Ironic can build, in Ironic's spelling. */
export const levels = z.array(z.unknown()).transform((types) => types.flatMap((type) => parseLevel(type) ?? []));

/** An object whose fields may all be missing, as it may itself. */
export function part<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess(
    (value) => (typeof value === "object" && value && !Array.isArray(value) ? value : {}),
    z.object(shape),
  );
}

/** The name under which Lenovo and Supermicro list the link to the BMC among the system's cards. */
export const BMC_CARD = "ToManager";
