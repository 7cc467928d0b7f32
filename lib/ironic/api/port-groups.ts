import * as z from "zod";
import { replyMap, replyText } from "../model";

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
