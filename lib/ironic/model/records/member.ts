import * as z from "zod";
import type { Optional } from "../../../json";
import type { Node } from "../wire/replies";
import { type HostNames, hostNamesSchema } from "./drain";
import { probeOf, probeSchema, type Ready } from "./probe";
import { MEMBER_KEY, readRecord, RECORD_VERSION } from "./records";

/** The systems of one group take turns to be down, whoever changes them. */
export interface Rollout {
  group: string;
  /** One by default. */
  max_unavailable?: number | null | undefined;
}

/** Kept in the node's `extra`, where it outlasts the undeploy of a reinstall, and where other workspaces find it. */
const memberSchema = z.object({
  version: z.literal(RECORD_VERSION),
  phase: z.literal("member"),
  rollout: z.object({ group: z.string(), max_unavailable: z.number() }).optional(),
  probe: probeSchema.optional(),
  /** Its deployment drains it, so nothing else may stop it without doing so. */
  drain: hostNamesSchema.optional(),
});
export type Member = z.infer<typeof memberSchema>;

export const MEMBER_PATH = `/extra/${MEMBER_KEY}`;

export function readMember(node: Pick<Node, "extra">): Member | undefined {
  return readRecord(node.extra, memberSchema, MEMBER_KEY);
}

/** The record of a deployment. One with no group, probe or drain needs none. */
export function memberOf({ ready, rollout, drain }: Optional<{ ready: Ready; rollout: Rollout; drain: HostNames }>) {
  if (!ready && !rollout && !drain) return undefined;
  const member: Member = { version: RECORD_VERSION, phase: "member" };
  if (rollout) member.rollout = { group: rollout.group, max_unavailable: rollout.max_unavailable ?? 1 };
  if (ready) member.probe = probeOf(ready);
  if (drain) member.drain = drain;
  return member;
}

export function groupOf(node: Pick<Node, "extra">): string | undefined {
  return readMember(node)?.rollout?.group;
}
