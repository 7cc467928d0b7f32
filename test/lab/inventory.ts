import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { LabAddress } from "./lab";
import type { Machine } from "../../lab/machine/machine";

/** The machine as an agent reports it. */
export const inventoryOf = (machine: Machine) => ({
  hostname: machine.id,
  bmc_address: "127.0.0.1",
  boot: { current_boot_mode: machine.boot.mode === "UEFI" ? "uefi" : "bios", pxe_interface: machine.mac },
  cpu: { architecture: "x86_64", count: 16, frequency: "2400.0", model_name: "Virtual CPU", flags: ["vmx"] },
  memory: { physical_mb: 65536, total: 65536 * 2 ** 20 },
  system_vendor: { manufacturer: "Lab", product_name: "Virtual R650", serial_number: machine.id },
  interfaces: machine.macs.map((mac_address, index) => ({
    name: `eno${index + 1}`,
    mac_address,
    has_carrier: true,
    ipv4_address: "127.0.0.1",
    ipv6_address: null,
  })),
  disks: machine.disks,
});

/**
 * Ironic 21.4 stores an inventory only when the separate inspector service has made one.
 * This puts one in its database as that service would have, for Ironic to serve.
 */
export async function storeInventory(lab: LabAddress, node: string, inventory: object): Promise<void> {
  const port = Number(readFileSync(join(lab.folder, "inventory.port"), "utf8"));
  const answer = await text(connect(port, "127.0.0.1").end(`${node}\n${JSON.stringify(inventory)}`));
  if (answer !== "stored") throw new Error(`Could not store an inventory for ${node}. Does that node exist?`);
}
