import { createHash } from "node:crypto";
import { send } from "../../server/http";
import { efiArrayFor, softwareArrays, type LogicalDisk } from "./arrays";
import type { PackedConfigDrive } from "./config-drive";
import { GiB, matches, type Attached, type Hints } from "./disks";
import type { InstalledSystem, Machine } from "./machine";

export type Phase = "clean" | "deploy" | "service";

/** The parts of Ironic's node that steps read. */
export interface AgentNode {
  properties: { root_device?: Hints; skip_block_devices?: Hints[] };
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

/** What the agent may erase, or install on. */
function candidates(machine: Machine, { properties }: AgentNode): Attached[] {
  const skipped = properties.skip_block_devices ?? [];
  return machine.attached.filter(({ device }) => !skipped.some((hints) => matches(device, hints)));
}

function erase(machine: Machine, node: AgentNode): void {
  const holdsImage = ({ id }: Attached) => id === machine.image?.device;
  const isSkipped = machine.attached.some(holdsImage) && !candidates(machine, node).some(holdsImage);
  if (!isSkipped) machine.image = undefined;
  machine.eraseCount += 1;
  // The agent passes over the members of a software array, and tells only its own log.
  const members = machine.allArrays.flatMap(({ drives }) => drives);
  machine.erasedDevices = candidates(machine, node)
    .map(({ id }) => id)
    .filter((id) => !members.includes(id));
}

/** The root mark wins while the agent remembers it. Without hints, it takes the smallest device of 4 GiB or more. */
function rootDisk(machine: Machine, node: AgentNode): string {
  const marked = machine.arrays.find(({ root, boot }) => root && boot === machine.bootCount);
  if (marked) return marked.id;
  const hints = [node.instance_info.root_device, node.properties.root_device].find(
    (some) => Object.keys(some ?? {}).length > 0,
  );
  const disks = candidates(machine, node);
  const bySize = (a: Attached, b: Attached) =>
    a.device.size - b.device.size || (a.device.name < b.device.name ? -1 : 1);
  const found = hints
    ? disks.find(({ device }) => matches(device, hints, { allSerials: true }))
    : disks.sort(bySize).find(({ device }) => device.size >= 4 * GiB);
  if (!found) throw new Error(`No suitable device was found for deployment using these hints ${JSON.stringify(hints)}`);
  return found.id;
}

function install(machine: Machine, node: AgentNode, system: Omit<InstalledSystem, "device">): void {
  const { arrays, efiArray, bootCount } = machine;
  const device = rootDisk(machine, node);
  const held = machine.allArrays.filter(({ drives, broken }) => drives.includes(device) && !broken);
  if (held.length > 0) {
    for (const array of held) array.broken = true;
    machine.image = undefined;
    throw new Error(`Writing the image to ${device} failed: Device or resource busy`);
  }
  if (arrays.length > 0 && device === efiArray?.id)
    throw new Error(`Writing the image to ${device} failed: No space left on device`);

  const array = arrays.find(({ id }) => id === device);
  if (array && machine.boot.mode === "UEFI") machine.efiArray ??= efiArrayFor(array, arrays.length, bootCount);
  machine.image = { ...system, device };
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
  { interface: "deploy", step: "erase_devices_express", priorities: { clean: 0 }, run: erase },
  { interface: "deploy", step: "erase_pstore", priorities: { clean: 0 }, run: () => null },
  { interface: "deploy", step: "inject_files", priorities: { deploy: 0, service: 0 }, run: () => null },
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
      const circumstances = { boot: machine.bootCount, uefi: machine.boot.mode === "UEFI" };
      machine.arrays = softwareArrays(target.logical_disks ?? [], machine.attached, circumstances);
      machine.efiArray = undefined;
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
