import * as z from "zod";
import { jsonMap, text } from "../model";
import { Collection, noReply } from "./collection";
import { path } from "./endpoint";
import type { CallOptions, Session } from "./session";

// Named lists of steps. Ironic masks the secrets in each step's `args`.

const step = z.object({ interface: z.string(), step: z.string(), args: jsonMap });

export const deployTemplateReply = z.object({
  uuid: z.string(),
  name: z.string(),
  steps: z.array(step.extend({ priority: z.coerce.number() })),
  extra: jsonMap,
});
export type DeployTemplate = z.infer<typeof deployTemplateReply>;

export const runbookReply = z.object({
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
export type Runbook = z.infer<typeof runbookReply>;

export const RUNBOOK_TRAITS = "runbook traits and descriptions";

export class Runbooks extends Collection<Runbook> {
  constructor(session: Session) {
    super(session, {
      name: "runbooks",
      schema: runbookReply,
      needs: (fields) => (fields.includes("description") ? ["runbooks", RUNBOOK_TRAITS] : ["runbooks"]),
    });
  }

  setTraits(runbook: string, traits: readonly string[], options?: CallOptions): Promise<void> {
    const call = { path: path`/runbooks/${runbook}/traits`, body: { traits }, ...options };
    return this.session.request({ method: "PUT", ...call, needs: [RUNBOOK_TRAITS] }, noReply);
  }
}
