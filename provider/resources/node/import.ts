import { findNodes } from "../../../lib/ironic/engine";
import {
  bmcAddress,
  bmcSettings,
  fastTrackOf,
  importedPlainValues,
  INTERFACES,
  isDeployed,
  isIn,
  type Node,
  type Port,
} from "../../../lib/ironic/model";
import { isObject } from "../../../lib/json";
import { asText, filterFields, NO_PREVIEW, noSuchNode } from "../../common";
import type { Connection } from "../../connection";
import type { ImportArgs, ListArgs, PartialStateOf } from "../../plugin";
import { importedPort } from "../plain/port";
import { rememberNode, type NodeMemory } from "./memory";
import type { NodeSchema } from "./schema";

export async function importNode(args: ImportArgs<Connection>) {
  const { connection, privateState, signal } = args;
  const node = await nodeToImport(args);
  rememberNode(privateState, { imported: true, defaults: defaultsFor(node) });
  return importedNode(node, await connection.engine.client.ports.list({ node: node.uuid }, { signal }));
}

export async function nodeToImport({ id, connection, signal }: ImportArgs<Connection>): Promise<Node> {
  return (await connection.engine.client.nodes.find(id, { signal })) ?? noSuchNode(id);
}

function defaultsFor(node: Node): NodeMemory["defaults"] {
  if (isDeployed(node)) return { target_state: "available", on_destroy: "detach" };
  const available = isIn(node, "available") || node.target_provision_state === "available";
  return {
    target_state: available ? "available" : isIn(node, "enroll") ? "enroll" : "manageable",
    on_destroy: "delete",
  };
}

/** The arguments that describe a node as it is. Maps stay out: only the keys that a configuration names are ours. */
export function importedNode(node: Node, ports: readonly Port[]): PartialStateOf<NodeSchema> {
  const address = bmcAddress(node.driver, node.driver_info, node.boot_interface);
  const setting = (suffix: string) =>
    asText(Object.entries(node.driver_info).find(([key]) => key.endsWith(suffix))?.[1]);
  const implied: Partial<Record<string, string>> = address ? bmcSettings({ address }).interfaces : {};
  const unlike = INTERFACES.filter((name) => implied[name] && implied[name] !== node[`${name}_interface`]);
  return {
    id: node.uuid,
    ...importedPlainValues(node),
    ...defaultsFor(node),
    ...Object.fromEntries(unlike.map((name) => [`${name}_interface`, node[`${name}_interface`]])),
    name: node.name ?? "",
    bmc: address ? { address, username: setting("_username"), verify_ca: setting("_verify_ca") } : null,
    fast_track: fastTrackOf(node),
    port: ports.map(importedPort),
    traits: node.traits.length > 0 ? node.traits : null,
    root_device: isObject(node.properties.root_device) ? node.properties.root_device : null,
    raid_revision: 0,
    ...NO_PREVIEW,
  };
}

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
