import * as z from "zod";
import { Collection, noReply } from "./collection";
import { path } from "./endpoint";
import { jsonMap, text } from "./models";
import type { CallOptions, Session } from "./session";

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
  description: text.optional(),
  traits: z.array(z.string()).optional(),
  disable_ramdisk: z.boolean().nullish(),
  extra: jsonMap,
});
export type Runbook = z.infer<typeof runbookSchema>;

export const RUNBOOK_TRAITS = "runbook traits and descriptions";

export class Runbooks extends Collection<Runbook> {
  constructor(session: Session) {
    super(session, {
      name: "runbooks",
      schema: runbookSchema,
      needs: (fields) => (fields.includes("description") ? ["runbooks", RUNBOOK_TRAITS] : ["runbooks"]),
    });
  }

  setTraits(runbook: string, traits: readonly string[], options?: CallOptions): Promise<void> {
    const call = { path: path`/runbooks/${runbook}/traits`, body: { traits }, ...options };
    return this.session.request({ method: "PUT", ...call, needs: [RUNBOOK_TRAITS] }, noReply);
  }
}
