import * as z from "zod";
import type { Optional } from "../../../json";
import type { Node } from "../wire/replies";
import { probeOf, probeSchema, type Ready } from "./probe";
import { RecordKind } from "./records";

/** The systems of one group take turns to be down, whoever changes them. */
export interface Rollout {
  group: string;
  /** One by default. */
  max_unavailable?: number | null | undefined;
}

/** What a system is called, for the commands that drain it. Others can write the record, so only such names pass. */
const hostNamesSchema = z.object({
  hostname: z.hostname().optional().catch(undefined),
  address: z.union([z.ipv4(), z.ipv6(), z.hostname()]).optional().catch(undefined),
});
export type HostNames = z.infer<typeof hostNamesSchema>;

/** Kept in the node's `extra`, where it outlasts the undeploy of a reinstall, and where other workspaces find it. */
const memberSchema = z.object({
  phase: z.literal("member"),
  rollout: z.object({ group: z.string(), max_unavailable: z.number() }).optional(),
  probe: probeSchema.optional(),
  /** Its deployment drains it, so nothing else may stop it without doing so. */
  drain: hostNamesSchema.optional(),
});
export type Member = z.infer<typeof memberSchema>;

export const MEMBER = new RecordKind(memberSchema, "extra", "member");

/** The record of a deployment. One with no group, probe or drain needs none. */
export function memberOf({ ready, rollout, drain }: Optional<{ ready: Ready; rollout: Rollout; drain: HostNames }>) {
  if (!ready && !rollout && !drain) return undefined;
  const member: Member = { phase: "member" };
  if (rollout) member.rollout = { group: rollout.group, max_unavailable: rollout.max_unavailable ?? 1 };
  if (ready) member.probe = probeOf(ready);
  if (drain) member.drain = drain;
  return member;
}

export function groupOf(node: Pick<Node, "extra">): string | undefined {
  return MEMBER.read(node)?.rollout?.group;
}

/** What a turn is for. */
const turnWork = z.enum(["installation", "servicing", "inspection", "power change", "rescue"]);
export type TurnWork = z.infer<typeof turnWork>;

/** A node's claim to a turn. It is kept in `extra`, so that every run on the same Ironic sees it. */
const ticketSchema = z.object({
  phase: z.enum(["asking", "taken", "failed"]),
  id: z.string(),
  work: turnWork,
  /** Its holder starts nothing this long after writing it, so an older ticket on a ready node stands for nothing. */
  lease_seconds: z.number(),
  /** The turn is for a member that had failed or was down. */
  mending: z.literal(true).optional(),
  /** Of an installation: a digest that stands for its image. */
  image: z.string().optional(),
});
export type Ticket = z.infer<typeof ticketSchema>;

export const TICKET = new RecordKind(ticketSchema, "extra", "turn");

/** Written before a system is drained, and removed once it has been resumed. It never says how. */
const drainSchema = z.object({
  phase: z.literal("drained"),
  /** Each kind of caller has commands of its own. */
  by: z.enum(["deployment", "node", "action"]),
});
export type DrainRecord = z.infer<typeof drainSchema>;

export const DRAIN = new RecordKind(drainSchema, "extra", "drain");
