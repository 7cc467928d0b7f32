import * as z from "zod";
import type { JsonObject } from "../../../json";
import { raidStamp } from "../records/journal";
import type { Node, Port } from "./replies";

// Agents and BMCs differ in what they report, and in whether numbers are text. What is missing or odd is null.
const text = z.string().min(1).nullable().catch(null);
const flag = z.boolean().nullable().catch(null);
const amount = z
  .union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())])
  .nullable()
  .catch(null);
const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.preprocess((value) => value ?? {}, z.object(shape));
const listOf = <T>(item: z.ZodType<T>) => z.array(item).catch([]);

const disk = z
  .object({
    ...{ name: text, size: amount, rotational: flag, model: text, vendor: text, serial: text, hctl: text },
    ...{ by_path: text, wwn: text, wwn_with_extension: text, wwn_vendor_extension: text },
  })
  .transform((found) => ({ ...found, size_gb: found.size && Math.floor(found.size / 2 ** 30) }));

const inventory = z
  .object({
    cpu: section({ architecture: text, count: amount, model_name: text, frequency: amount, flags: listOf(z.string()) }),
    memory: section({ physical_mb: amount, total: amount }),
    disks: listOf(disk),
    interfaces: listOf(
      z.object({
        ...{ name: text, mac_address: text, ipv4_address: text, ipv6_address: text },
        ...{ has_carrier: flag, speed_mbps: amount, vendor: text, product: text },
      }),
    ),
    system_vendor: section({ manufacturer: text, product_name: text, serial_number: text }),
    hostname: text,
    boot: section({ current_boot_mode: text }),
  })
  .transform(({ boot, ...rest }) => ({ ...rest, boot_mode: boot.current_boot_mode }));

/** A machine's parts, in one form whatever inspected it. */
export type InspectedParts = z.output<typeof inventory>;

export const inspectedParts = (stored: JsonObject): InspectedParts => inventory.parse(stored);

/** Whether a RAID step has changed the node's disks since its last inspection. */
export function predatesRaid(node: Node): boolean {
  // Both are UTC. The RAID stamp is Python's own spelling, with a space and no zone.
  const toSecond = (stamp: string | null) => stamp?.replace(" ", "T").slice(0, 19) ?? "";
  return node.inspection_finished_at !== null && toSecond(node.inspection_finished_at) < toSecond(raidStamp(node));
}

/** An inspection that came before software RAID saw the right disks, and arrays that are gone. */
export function withoutOldArrays(hardware: InspectedParts, node: Node): InspectedParts {
  return predatesRaid(node)
    ? { ...hardware, disks: hardware.disks.filter(({ name }) => !name?.startsWith("/dev/md")) }
    : hardware;
}

export const localGb = ({ properties }: Pick<Node, "properties">) => amount.parse(properties.local_gb);

/** What inspection leaves on the node itself, in the form of an inventory. */
export function recordedInventory({ properties }: Pick<Node, "properties">, ports: readonly Port[]): JsonObject {
  const { cpu_arch = null, cpus = null, memory_mb = null } = properties;
  const macs = ports.map(({ address }) => address).sort();
  return {
    cpu: { architecture: cpu_arch, count: cpus },
    memory: { physical_mb: memory_mb },
    interfaces: macs.map((mac_address) => ({ mac_address })),
  };
}
