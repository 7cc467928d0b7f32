import * as z from "zod";
import type { JsonObject } from "../json";
import { type Hardware, UNKNOWN_HARDWARE } from "./hardware";
import { BMC_CARD, bytes, health, id, levels, lowerCase, mac, part, text, uuid } from "./values";

// The same model from an inventory that Ironic has stored. Only its Redfish inspection lists controllers.

const drive = z
  .object({
    ...{ id, size: bytes, media_type: lowerCase, protocol: lowerCase, model: text, serial_number: text },
    status: part({ state: text, health }),
  })
  .transform(({ media_type, serial_number, status, ...rest }) => ({
    ...rest,
    ...status,
    media: media_type,
    serial: serial_number,
  }));

const controller = z
  .object({ id, name: text, storage_controllers: z.array(z.object({ raid_types: levels })), drives: z.array(drive) })
  .transform(({ storage_controllers: [first], ...rest }) => ({
    ...rest,
    // Ironic writes an empty list both for a controller without levels and for one that does not say.
    levels: first?.raid_types ?? null,
    declines_raid: false,
    volumes: [],
  }));

const pciDevice = part({ class: text, vendor_id: text, product_id: text, bus: text });

const inventory = z.object({
  system_vendor: part({ manufacturer: text, product_name: text, serial_number: text, system_uuid: uuid }),
  interfaces: z
    .array(part({ name: text, mac_address: mac }))
    .nullable()
    .catch(null),
  storage_controllers: z.array(controller).nullable().catch(null),
  pci_devices: z.array(pciDevice).nullable().catch(null),
});

/** The agent gives PCI's class as a number, and a BMC as a word. */
const DISPLAY_CLASS = /^(03|DisplayController$)/;
/** NVIDIA and AMD. Every server has a display adapter of its BMC's, which is no GPU. */
const GPU_VENDOR = /^(0x)?(10de|1002)$/i;

export function fromInventory(stored: JsonObject, pluginData: JsonObject = {}): Hardware {
  const { system_vendor, interfaces, storage_controllers, pci_devices } = inventory.parse({
    pci_devices: pluginData.pci_devices,
    ...stored,
  });
  const gpus = pci_devices?.filter(
    (device) => DISPLAY_CLASS.test(device.class ?? "") && GPU_VENDOR.test(device.vendor_id ?? ""),
  );
  return {
    ...UNKNOWN_HARDWARE,
    manufacturer: system_vendor.manufacturer,
    model: system_vendor.product_name,
    serial: system_vendor.serial_number,
    uuid: system_vendor.system_uuid,
    cards:
      interfaces?.flatMap(({ name, mac_address: mac }) =>
        mac ? { id: name ?? mac, mac, to_bmc: name === BMC_CARD } : [],
      ) ?? null,
    controllers: storage_controllers,
    gpus:
      gpus?.map(({ bus, vendor_id, product_id }, index) => ({
        id: bus ?? String(index),
        model: `${vendor_id}:${product_id}`,
      })) ?? null,
  };
}
