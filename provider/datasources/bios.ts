import * as z from "zod";
import { readBios } from "../../lib/ironic/engine";
import { nodeLabel } from "../../lib/ironic/model";
import { keysOf, pickOrNull } from "../../lib/json";
import { dataSource } from "../connection";
import { bool, computed, list, map, number, object, string } from "../plugin";
import { lookUp, lookupFields, validateLookup } from "./node-lookup";

const limit = number(z.number());
const attribute = {
  ...{ name: string(), value: string(), attribute_type: string(), allowable_values: list(string()) },
  ...{ lower_bound: limit, upper_bound: limit, min_length: limit, max_length: limit },
  ...{ read_only: bool(), reset_required: bool() },
};

export const biosData = dataSource({
  name: "ironic_bios",
  description:
    "A node's BIOS settings, with what each allows. Ironic caches them when it verifies, cleans or services the " +
    "node, so a change made at the console shows only after that. Passwords are null.",
  schema: {
    ...lookupFields,
    settings: computed(map(string()), "The values, by the vendor's names."),
    attributes: computed(
      list(object(attribute)),
      "Each setting's `name` and `value`, sorted by name. With API 1.74 and a BMC that tells, also `attribute_type`, " +
        "`allowable_values`, `lower_bound`, `upper_bound`, `min_length`, `max_length`, `read_only` and `reset_required`.",
    ),
  },
  validate: validateLookup,
  async read(args) {
    const { client } = args.connection.engine;
    const { node, found } = await lookUp(client.nodes, args);
    const listed = await readBios(client, node, args.signal);
    if (listed.length === 0) {
      const detail = `Ironic reads them once the node has left enroll, if its BIOS interface (${node.bios_interface}) can.`;
      args.diagnostics.warn(`Node ${nodeLabel(node)} lists no BIOS settings`, detail);
    }
    const attributes = listed.map((setting) => pickOrNull(setting, keysOf(attribute)));
    return { ...found, attributes, settings: Object.fromEntries(listed.map(({ name, value }) => [name, value])) };
  },
});
