import * as z from "zod";
import { block, optional, string } from "../plugin";

const UNITS = { h: 3600, m: 60, s: 1, ms: 0.001 };
const PART = /(\d+(?:\.\d+)?)(ms|[hms])/g;

/** Seconds in a duration such as "1h30m". Undefined for anything else. */
export function secondsOf(duration: string | null | undefined): number | undefined {
  if (!duration || duration.replace(PART, "").trim() !== "") return undefined;
  const parts = [...duration.matchAll(PART)].map(
    ([, count, unit]) => Number(count) * UNITS[unit as keyof typeof UNITS],
  );
  return parts.reduce((sum, part) => sum + part, 0) || undefined;
}

export const duration = string(
  z.string().refine((text) => text === "" || secondsOf(text), 'Use a duration above zero, such as "45m" or "1h30m"'),
);

export const timeouts = block(
  {
    create: optional(duration, "For creation."),
    update: optional(duration, "For a change."),
    delete: optional(duration, "For destruction."),
  },
  'How long to wait, such as "45m" or "1h30m". Each defaults to three hours.',
);
