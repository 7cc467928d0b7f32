import * as z from "zod";
import { readInventory } from "../../lib/ironic/engine";
import { nodeLabel } from "../../lib/ironic/model";
import { dataSource } from "../connection";
import { computed, number, string } from "../plugin";
import { hardwareFields, machineFields } from "./hardware";
import { lookUp, lookupFields, validateLookup } from "./node-lookup";

export const inventoryData = dataSource({
  name: "ironic_inventory",
  description:
    "A node's hardware, as inspection last saw it. Where Ironic stores no inventory, as before API 1.81 and after " +
    "some out-of-band inspections, CPU and memory come from the node's `properties` and interfaces from its ports. " +
    "Whatever is not known is null or empty.",
  schema: {
    ...lookupFields,
    source: computed(string(), "`inventory`; `properties`, which lists no disks; or `none`, with a warning."),
    inspected_at: computed(string(), "When the last inspection ended."),
    local_gb: computed(number(z.number()), "Size of the root disk in GiB, from the node's `properties`."),
    ...hardwareFields,
    ...machineFields,
  },
  validate: validateLookup,
  async read(args) {
    const { client } = args.connection.engine;
    const { signal, diagnostics } = args;
    const { node, found } = await lookUp(client.nodes, args);
    const inventory = { ...found, ...(await readInventory(client, node, signal)) };
    if (inventory.source !== "none") return inventory;

    diagnostics.warn(
      `Node ${nodeLabel(node)} has no inventory`,
      node.inspection_finished_at
        ? `Its ${node.inspect_interface} inspection stored none, and filled no properties. Try another inspect interface.`
        : "It has not been inspected. Set inspect = true on the node.",
    );
    return inventory;
  },
});
