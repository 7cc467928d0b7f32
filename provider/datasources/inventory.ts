import * as z from "zod";
import { readInventory } from "../../lib/ironic/engine";
import { nodeLabel } from "../../lib/ironic/model";
import { dataSource } from "../connection";
import { bool, computed, list, number, object, string } from "../plugin";
import { lookUp, lookupFields, validateLookup } from "./node-lookup";

const count = number(z.number());

const hardwareFields = {
  cpu: computed(
    object({ architecture: string(), count, model_name: string(), frequency: count, flags: list(string()) }),
    "`architecture`, `count` (threads), `model_name`, `frequency` (MHz) and `flags`.",
  ),
  memory: computed(object({ physical_mb: count, total: count }), "`physical_mb`, and the usable `total` in bytes."),
  disks: computed(
    list(
      object({
        ...{ name: string(), size: count, size_gb: count, rotational: bool(), model: string(), vendor: string() },
        ...{ serial: string(), hctl: string(), by_path: string(), wwn: string() },
        ...{ wwn_with_extension: string(), wwn_vendor_extension: string() },
      }),
    ),
    "Each disk's `name`, `size` in bytes, `size_gb` in whole GiB as hints count it, `rotational`, `model`, `vendor`, " +
      "`serial`, `hctl`, `by_path`, `wwn`, `wwn_with_extension` and `wwn_vendor_extension`.",
  ),
  interfaces: computed(
    list(
      object({
        ...{ name: string(), mac_address: string(), ipv4_address: string(), ipv6_address: string() },
        ...{ has_carrier: bool(), speed_mbps: count, vendor: string(), product: string() },
      }),
    ),
    "Each network interface's `name`, `mac_address`, `ipv4_address`, `ipv6_address`, `has_carrier`, `speed_mbps`, " +
      "`vendor` and `product`.",
  ),
  system_vendor: computed(
    object({ manufacturer: string(), product_name: string(), serial_number: string() }),
    "`manufacturer`, `product_name` and `serial_number`.",
  ),
  hostname: computed(string(), "The host name that the agent had."),
  boot_mode: computed(string(), "The mode in which the agent was booted: `uefi` or `bios`."),
};

const drive = object({
  ...{ id: string(), size: count, media: string(), protocol: string() },
  ...{ model: string(), serial: string(), state: string(), health: string() },
});
const volume = object({
  id: string(),
  name: string(),
  level: string(),
  size: count,
  drives: list(string()),
  wwn: string(),
});

const lastRead = "as the BMC showed it when the node's resource last read it, or else as the inventory does";

export const machineFields = {
  serial: computed(string(), `The machine's serial number, ${lastRead}.`),
  service_tag: computed(string(), "Dell's service tag."),
  health: computed(string(), "`OK`, `Warning` or `Critical`. Ironic keeps it current from API 1.109 on."),
  controllers: computed(
    list(object({ id: string(), name: string(), levels: list(string()), drives: list(drive), volumes: list(volume) })),
    "Each storage controller's `id`, `name`, the RAID `levels` that it offers, its `drives` (`id`, `size` in bytes, " +
      "`media`, `protocol`, `model`, `serial`, `state`, `health`) and its `volumes` (`id`, `name`, `level`, `size`, " +
      "`drives`, `wwn`). Null where they are not known.",
  ),
  gpus: computed(
    list(object({ id: string(), model: string() })),
    "Each GPU's `id` and `model`. Null where they are not known.",
  ),
};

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
