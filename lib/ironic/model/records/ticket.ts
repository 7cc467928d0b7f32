import * as z from "zod";
import type { Node } from "../wire/replies";
import { readRecord, RECORD_VERSION, TURN_KEY } from "./records";

/** What a turn is for. */
const turnWork = z.enum(["installation", "servicing", "inspection", "power change", "rescue"]);
export type TurnWork = z.infer<typeof turnWork>;

/** A node's claim to a turn. It is kept in `extra`, so that every run on the same Ironic sees it. */
const ticketSchema = z.object({
  version: z.literal(RECORD_VERSION),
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

export const TURN_PATH = `/extra/${TURN_KEY}`;

export function readTicket(node: Pick<Node, "extra">): Ticket | undefined {
  return readRecord(node.extra, ticketSchema, TURN_KEY);
}
