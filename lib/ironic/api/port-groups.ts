import * as z from "zod";
import { jsonMap, text } from "../model";

export const portGroupReply = z.object({
  uuid: z.string(),
  node_uuid: z.string(),
  name: text,
  address: text,
  mode: text,
  standalone_ports_supported: z.boolean().nullable(),
  properties: jsonMap,
  extra: jsonMap,
});
export type PortGroup = z.infer<typeof portGroupReply>;
