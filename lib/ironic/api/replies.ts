import * as z from "zod";
import { type InterfaceField, perInterface, replyMap, replyText } from "../model";

export interface Driver {
  name: string;
  /** The conductors that have it. */
  hosts: string[];
  /** What is enabled for each interface, sorted. Empty unless the details were asked for. */
  interfaces: Record<InterfaceField, string[]>;
}

const names = z.array(z.string()).catch([]);

const driverReply = z.looseObject({ name: z.string(), hosts: names }).transform((reply): Driver => ({
  name: reply.name,
  hosts: reply.hosts,
  interfaces: perInterface((field) => names.parse(reply[`enabled_${field}s`]).toSorted()),
}));

/** The reply to `GET /drivers`, sorted by name. It has only the drivers of conductors that are serving. */
export const driversReply = z
  .object({ drivers: z.array(driverReply) })
  .transform(({ drivers }) => drivers.toSorted((a, b) => a.name.localeCompare(b.name)));

export const portGroupReply = z.object({
  uuid: z.string(),
  node_uuid: z.string(),
  name: replyText,
  address: replyText,
  mode: replyText,
  standalone_ports_supported: z.boolean().nullable(),
  properties: replyMap,
  extra: replyMap,
});
export type PortGroup = z.infer<typeof portGroupReply>;
