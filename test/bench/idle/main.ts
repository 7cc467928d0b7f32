// A provider that does nothing. It has our schemas, and hands back each value that it is given.
import type { Resource } from "../../../provider/plugin/resource";
import { type PreparedReplies, serve } from "../../../provider/plugin/server";
import { unknown } from "../../../provider/plugin/values";

/** JSON that the build defines. */
declare const SHAPES: string;
declare const PREPARED_REPLIES: string;

const IDS = ["id", "node_uuid"];

const idle = (shape: Resource): Resource => ({
  ...shape,
  read: ({ prior }) => prior,
  create: ({ planned }) => {
    const known = (name: string, value: unknown) => (value !== unknown ? value : IDS.includes(name) ? "idle" : null);
    return Object.fromEntries(Object.entries(planned).map(([name, value]) => [name, known(name, value)])) as never;
  },
});

function load() {
  const { schema, resources } = JSON.parse(SHAPES) as { schema: Resource["schema"]; resources: Resource[] };
  return { schema, resources: resources.map(idle), configure: () => ({}) };
}

void serve(load, JSON.parse(PREPARED_REPLIES) as PreparedReplies);
