import * as z from "zod";
import { isObject, type JsonObject } from "../../../json";

export const replyText = z.string().nullable();
/** Undefined when the API version in use is older than the field. */
export const recentText = replyText.optional();
/** Free-form maps are passed through, not copied. */
export const replyMap = z
  .custom<JsonObject>(isObject, "expected an object")
  .nullish()
  .transform((value) => value ?? {});
