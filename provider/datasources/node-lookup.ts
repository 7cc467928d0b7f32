import type { Collection } from "../../lib/ironic/api";
import { noSuchNode } from "../common";
import { computed, type Diagnostics, isKnown, optional, string, type Unknown } from "../plugin";

/** How a data source about one node is told which. */
export const lookupFields = {
  id: computed(string(), "UUID of the node.", { notNull: true }),
  uuid: optional(string(), "UUID of the node. Set this or `name`.", { computed: true }),
  name: optional(string(), "Name of the node. Set this or `uuid`.", { computed: true }),
};

interface Lookup<Value = string | null> {
  uuid: Value;
  name: Value;
}

export function validateLookup(args: { config: Lookup<string | null | Unknown>; diagnostics: Diagnostics }): void {
  const { uuid, name } = args.config;
  if (!isKnown(uuid) || !isKnown(name) || Boolean(uuid) !== Boolean(name)) return;
  args.diagnostics.error(uuid ? "Conflicting arguments" : "No node is named", "Set either uuid or name.");
}

/** The node, and the attributes of `lookupFields`. What the configuration set stays as it was written. */
export async function lookUp<T extends { uuid: string; name: string | null }>(
  nodes: Collection<T>,
  { config, signal }: { config: Lookup; signal: AbortSignal },
) {
  const ident = config.uuid || config.name || "";
  const node = (await nodes.find(ident, { signal })) ?? noSuchNode(ident, [config.uuid ? "uuid" : "name"]);
  return { node, found: { id: node.uuid, uuid: config.uuid || node.uuid, name: config.name || node.name } };
}
