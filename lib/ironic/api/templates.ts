import * as z from "zod";
import { jsonMap, text } from "./models";

// Named lists of steps. Ironic masks the secrets in each step's `args`.

const step = z.object({ interface: z.string(), step: z.string(), args: jsonMap });

export const deployTemplateSchema = z.object({
  uuid: z.string(),
  name: z.string(),
  steps: z.array(step.extend({ priority: z.coerce.number() })),
  extra: jsonMap,
});
export type DeployTemplate = z.infer<typeof deployTemplateSchema>;

export const runbookSchema = z.object({
  uuid: z.string(),
  name: z.string(),
  steps: z.array(step.extend({ order: z.coerce.number() })),
  public: z.boolean().nullable(),
  owner: text,
  disable_ramdisk: z.boolean().nullish(),
  extra: jsonMap,
});
export type Runbook = z.infer<typeof runbookSchema>;
