import type { Machine } from "./machine";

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

/** What an agent posts at the end of an inspection. `ip` goes into the inventory, and nothing calls it. */
export function inspectionReport(machine: Machine, ip = "192.0.2.10") {
  const found = inventoryOf(machine);
  // Inspection drops interfaces with a loopback address.
  const interfaces = found.interfaces.map((nic) => ({ ...nic, ipv4_address: ip }));
  // The machines share their BMC's address, so it is given only where nothing else would tell the node.
  const inventory = { ...found, bmc_address: machine.faults.listedCards === 0 ? found.bmc_address : null, interfaces };
  return { inventory, boot_interface: machine.mac, root_disk: machine.disks[0] };
}
