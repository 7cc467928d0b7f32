import { findNodes } from "../../../lib/ironic/engine";
import { filterFields } from "../../common";
import type { Connection } from "../../connection";
import type { ListArgs } from "../../plugin";
import { importedNode } from "./import";

/** Above this many nodes, one list of all ports is cheaper than a request for each node. */
const FEW = 10;

export const nodeList = {
  description: "Finds the nodes that meet all of the given conditions, for `terraform query` to list or import.",
  schema: filterFields,
  async *find({ config, connection, limit, signal }: ListArgs<typeof filterFields, Connection>) {
    const { client } = connection.engine;
    const nodes = (await findNodes(client, config, signal)).slice(0, limit);
    const all = nodes.length > FEW ? await client.ports.list({}, { signal }) : undefined;
    for (const node of nodes) {
      const ports =
        all?.filter(({ node_uuid }) => node_uuid === node.uuid) ??
        (await client.ports.list({ node: node.uuid }, { signal }));
      yield { displayName: node.name ?? node.uuid, state: importedNode(node, ports) };
    }
  },
};
