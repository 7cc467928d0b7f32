import * as z from "zod";
import { parseInput } from "../../input";
import { throwInvalid } from "../../problem";
import type { DeployOptions, RemoveOptions } from "../options";
import { ERASURES } from "../planner";
import { callback, flag, listOf, object, oneOf, seconds, type Shape, text, wanting } from "./values";

type AllOptions = DeployOptions & RemoveOptions;

const effect = object({ step: text, erases: oneOf(...ERASURES), reboots: flag, certain: flag.optional() });

// One object may serve several calls, so each call takes the options of all.
const options = object({
  signal: z.instanceof(AbortSignal, wanting("an AbortSignal")).optional(),
  timeoutSeconds: seconds.optional(),
  onProgress: callback<AllOptions["onProgress"]>().optional(),
  drain: callback<AllOptions["drain"]>().optional(),
  resume: callback<AllOptions["resume"]>().optional(),
  effects: listOf(effect).optional(),
  rebuild: flag.optional(),
  reinstall: flag.optional(),
  force: flag.optional(),
  detach: flag.optional(),
} satisfies Shape<AllOptions>);

/** With this key, the path of a fault says which argument it is in. */
const argument = z.object({ options });

export function checkedOptions(given: AllOptions | undefined): AllOptions {
  const { options } = parseInput(argument, { options: given ?? {} });
  if (options.resume && !options.drain)
    throwInvalid(["options", "resume"], "Only what was drained is resumed. Give drain too.");
  return options;
}
