import * as z from "zod";
import { type ProvisionState, STATES } from "../../lib/ironic/model";
import { bool, optional, set, string } from "../plugin";
import { oneOf, traitName } from "./rules";

/** How nodes are searched for, by a data source and by `terraform query`. A node must meet every condition. */
export const filterFields = {
  resource_class: optional(string(), "Only nodes of this class."),
  traits: optional(set(string(traitName)), "Only nodes with all of these traits."),
  provision_state: optional(
    string(oneOf(...(Object.keys(STATES) as ProvisionState[]))),
    "Only nodes in this state, such as `available`.",
  ),
  owner: optional(string(), "Only nodes that this project owns."),
  lessee: optional(string(), "Only nodes that this project leases. Needs API 1.65."),
  conductor_group: optional(string(), "Only nodes in this conductor group."),
  shard: optional(
    string(z.string().regex(/^[^,]*$/, "Use one shard, without commas")),
    "Only nodes in this shard. Needs API 1.82.",
  ),
  driver: optional(string(), "Only nodes of this hardware type."),
  maintenance: optional(bool(), "Only nodes that are, or are not, in maintenance."),
};
