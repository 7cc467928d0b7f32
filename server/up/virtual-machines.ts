import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startMachine, type VirtualMachine } from "../../lab/machine/start";
import type { IronicAddress } from "../ironic";
import { writePrivately, type Folder } from "./folder";
import { portFor } from "./ports";

/** What a machine still has after the next start of `up`. */
const LASTING = [
  "power",
  "boot",
  "bootedFrom",
  "secureBoot",
  "virtualMedia",
  "bios",
  "pendingBios",
  "volumes",
  "arrays",
  "image",
] as const;

export const VIRTUAL_IMAGE = "virtual.raw";

const macOf = (number: number) => `52:54:00:00:00:${number.toString(16).padStart(2, "0")}`;

/** The node's settings for the first of them, once it has started. */
export function virtualMachineOf({ record }: Folder) {
  const address = `redfish-virtualmedia+http://127.0.0.1:${record.ports["machine-0"]}`;
  return { bmc: { address, username: "admin", password: record.bmcPassword }, ports: [{ address: macOf(0) }] };
}

/** Starts simulated machines, and writes their rack sheet and an image for them. Returns what stops them. */
export async function startVirtualMachines(folder: Folder, ironic: IronicAddress, count: number) {
  const machines: VirtualMachine[] = [];
  const fileOf = ({ id }: VirtualMachine) => folder.dataPath("machines", `${id}.json`);
  const save = (machine: VirtualMachine) =>
    writePrivately(fileOf(machine), JSON.stringify(Object.fromEntries(LASTING.map((key) => [key, machine[key]]))));
  const stop = async () => {
    for (const machine of machines) {
      await machine.stop();
      save(machine);
    }
  };

  mkdirSync(folder.dataPath("machines"), { recursive: true });
  const ports: number[] = [];
  for (let number = 0; number < count; number++) {
    const advice = `It belongs to the virtual machine machine-${number}, so end that program.`;
    ports.push(await portFor(folder, { name: `machine-${number}`, address: "127.0.0.1", advice }));
  }
  for (const [number, port] of ports.entries()) {
    const password = folder.record.bmcPassword;
    const machine = await startMachine(ironic, { id: `machine-${number}`, macs: [macOf(number)], password, port });
    machines.push(machine);
    if (existsSync(fileOf(machine))) Object.assign(machine, JSON.parse(readFileSync(fileOf(machine), "utf8")));
    if (machine.power === "On") machine.emit("on");
    // Every piece of work ends with a change of power, so a crash of `up` loses little.
    for (const event of ["on", "off"] as const) machine.on(event, () => save(machine));
  }

  const rows = machines.map(({ id, address, username, mac }) =>
    [id, address.replace("redfish+", "redfish-virtualmedia+"), username, mac, "baremetal"].join(),
  );
  writeFileSync(folder.path("machines.csv"), ["name,BMC address,user,MAC,class", ...rows, ""].join("\n"));
  const image = join(folder.path("images"), VIRTUAL_IMAGE);
  if (!existsSync(image)) writeFileSync(image, Buffer.alloc(64 * 1024, "an operating system\n"));
  return stop;
}
