import * as z from "zod";
import { expecting } from "../../../input";
import { flag, object, passing, type Shape, text, wanting } from "../checks";
import type { Rollout } from "../records/member";
import { checkProbeArguments, checkProbeCa, checkProbeUrl, parseHostPort, type Ready } from "../records/probe";

const aboveZero = expecting("a number of seconds above 0");
const fromOne = expecting("a whole number from 1");

const readyFields = object({
  tcp: text.pipe(passing(parseHostPort)).optional(),
  url: text.pipe(passing(checkProbeUrl)).optional(),
  ca_cert: text.pipe(passing(checkProbeCa)).optional(),
  insecure: flag.optional(),
  timeout_seconds: z.number(aboveZero).positive(aboveZero).optional(),
} satisfies Shape<Ready>);

export const ready = readyFields.pipe(passing<z.output<typeof readyFields>>(checkProbeArguments));

export const rollout = object({
  group: z.string(wanting("the group's name")),
  max_unavailable: z.int(fromOne).min(1, fromOne).optional(),
} satisfies Shape<Rollout>);
