import { findNodes } from "../../lib/ironic/engine";
import { healthOf } from "../../lib/ironic/model";
import { keysOf, pickOrNull } from "../../lib/json";
import { filterFields } from "../common";
import { dataSource } from "../connection";
import { bool, computed, list, object, string } from "../plugin";

const summary = {
  uuid: string(),
  name: string(),
  driver: string(),
  resource_class: string(),
  traits: list(string()),
  provision_state: string(),
  power_state: string(),
  maintenance: bool(),
  health: string(),
  owner: string(),
  lessee: string(),
  conductor_group: string(),
  shard: string(),
  instance_uuid: string(),
  allocation_uuid: string(),
};

const keys = Object.keys(summary).map((key) => `\`${key}\``);

export const nodesData = dataSource({
  name: "ironic_nodes",
  description: "The nodes that meet all of the given conditions, sorted by name. With no condition, every node.",
  schema: {
    ...filterFields,
    ids: computed(list(string()), "Their UUIDs."),
    names: computed(list(string()), "Their names, in the same order. A node without a name gives its UUID."),
    nodes: computed(list(object(summary)), `Each node's ${keys.join(", ")}.`),
  },
  async read({ config, connection, signal }) {
    const nodes = await findNodes(connection.engine.client, config, signal);
    return {
      ...config,
      ids: nodes.map(({ uuid }) => uuid),
      names: nodes.map(({ name, uuid }) => name ?? uuid),
      nodes: nodes.map((node) => ({
        ...pickOrNull(node, keysOf(summary)),
        health: healthOf(node),
        traits: node.traits.toSorted(),
      })),
    };
  },
});
