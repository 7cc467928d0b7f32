import { createHash } from "node:crypto";
import { send } from "../http";
import type { PackedConfigDrive } from "./config-drive";
import { GiB, type Hints, type LogicalDisk, matches, softwareArrays } from "./disks";
import type { InstalledSystem, Machine } from "./machine";

export type Phase = "clean" | "deploy" | "service";

/** The parts of Ironic's node that steps read. */
export interface AgentNode {
  properties: { root_device?: Hints };
  instance_info: { root_device?: Hints; configdrive?: PackedConfigDrive };
  target_raid_config: { logical_disks?: LogicalDisk[] };
}

export interface StepCall {
  interface: string;
  step: string;
  args?: Record<string, unknown> | null;
}

interface Step {
  interface: string;
  step: string;
  /** The priority in each phase that offers the step. */
  priorities: Partial<Record<Phase, number>>;
  run(machine: Machine, node: AgentNode, args: Record<string, unknown>): unknown;
}

interface ImageInfo {
  urls: [string];
  checksum?: string;
  os_hash_algo?: string;
  os_hash_value?: string;
}

function erase(machine: Machine): void {
  machine.image = undefined;
  machine.eraseCount += 1;
}

function install(machine: Machine, node: AgentNode, system: Omit<InstalledSystem, "device">): void {
  const hints = node.instance_info.root_device ?? node.properties.root_device;
  const members = machine.arrays.flatMap(({ drives }) => drives);
  const disks = machine.disks.filter(({ name }) => !members.includes(name));
  const device = hints
    ? disks.find((disk) => matches(disk, hints))
    : disks.filter(({ size }) => size >= 4 * GiB).sort((a, b) => a.size - b.size)[0];
  if (!device)
    throw new Error(`No suitable device was found for deployment using these hints ${JSON.stringify(hints)}`);
  machine.image = { ...system, device: device.name };
  machine.deployCount += 1;
}

async function download(url: string): Promise<Buffer> {
  const { status, body } = await send(url);
  if (status !== 200) throw new Error(`Download of ${url} failed with status ${status}`);
  return body;
}

/** The checksum is a digest, whose length tells its algorithm, or the URL of a file that lists it. */
async function verifyImage({ urls: [url], checksum = "", os_hash_algo, os_hash_value }: ImageInfo): Promise<string> {
  let expected = os_hash_value ?? checksum;
  if (/^https?:/.test(expected)) {
    const lines = (await download(expected)).toString().trim().split("\n");
    const line = lines.length === 1 ? lines[0] : lines.find((text) => text.endsWith(url.replace(/.*\//, "")));
    expected = line?.split(" ")[0] ?? "";
  }
  const algorithm = os_hash_algo ?? { 64: "sha256", 128: "sha512" }[expected.length] ?? "md5";
  const actual = createHash(algorithm)
    .update(await download(url))
    .digest("hex");
  if (actual !== expected)
    throw new Error(`Image ${url} failed to verify against checksum ${expected}: it has ${actual}`);
  return actual;
}

export const steps: Step[] = [
  { interface: "deploy", step: "erase_devices", priorities: { clean: 10 }, run: erase },
  { interface: "deploy", step: "erase_devices_metadata", priorities: { clean: 99, deploy: 0 }, run: erase },
  { interface: "deploy", step: "burnin_cpu", priorities: { clean: 0, deploy: 0, service: 0 }, run: () => null },
  {
    interface: "raid",
    step: "delete_configuration",
    priorities: { clean: 0 },
    run(machine) {
      if (machine.arrays.length > 0) machine.image = undefined;
      machine.arrays = [];
    },
  },
  {
    interface: "raid",
    step: "create_configuration",
    priorities: { clean: 0 },
    run(machine, { target_raid_config: target }) {
      if (machine.image || machine.arrays.length > 0) throw new Error("Partitions detected during RAID config");
      machine.arrays = softwareArrays(target.logical_disks ?? [], machine.disks);
      return target;
    },
  },
  {
    interface: "deploy",
    step: "write_image",
    priorities: { deploy: 0 },
    async run(machine, node, args) {
      const { image_info, configdrive } = args as { image_info: ImageInfo; configdrive?: PackedConfigDrive };
      const checksum = await verifyImage(image_info);
      install(machine, node, { step: "write_image", url: image_info.urls[0], checksum, configDrive: configdrive });
    },
  },
  {
    interface: "deploy",
    step: "install_coreos",
    priorities: { deploy: 0 },
    run: (machine, node, args) =>
      install(machine, node, { step: "install_coreos", args, configDrive: node.instance_info.configdrive }),
  },
];
