import { entry, isBlank, isObject, type JsonObject, withoutBlanks } from "../../../json";
import { fromInventory } from "../../../redfish";
import { inspectedParts, localGb, type Node, recordedHardware, recordedInventory } from "../../model";
import type { Selector } from "./request";

// Whether a node meets a selector. Pure.

/** What a selector asks about. Null is not known. */
export interface Facts {
  memoryGb: number | null;
  cpus: number | null;
  diskGb: number | null;
  gpus: number | null;
  arch: string | null;
}

/** Memory that the firmware or the kernel keeps for itself may be missing from what a machine reports. */
const MEMORY_TOLERANCE = 0.05;
/** Inspection takes this many GiB off `local_gb`, as room for partitioning. */
const DISK_TOLERANCE = 1;

/** Inspection reports 0 for what it could not find, so that counts as not known. */
export function factsOfInventory(inventory: JsonObject, pluginData?: JsonObject): Facts {
  const { cpu, memory, disks } = inspectedParts(inventory);
  const memoryMb = memory.physical_mb || (memory.total ?? 0) / 2 ** 20;
  return {
    memoryGb: memoryMb / 1024 || null,
    cpus: cpu.count || null,
    diskGb: Math.max(0, ...disks.map(({ size_gb }) => size_gb ?? 0)) || null,
    gpus: fromInventory(inventory, pluginData).gpus?.length ?? null,
    arch: cpu.architecture,
  };
}

/** The node's properties and our record of it, with the facts of its inventory in their gaps. */
export function factsOfNode(node: Pick<Node, "properties" | "extra">, inspected?: Facts): Facts {
  const gpus = recordedHardware(node)?.gpus?.length ?? null;
  const recorded = { ...factsOfInventory(recordedInventory(node, [])), gpus, diskGb: localGb(node) || null };
  return { ...recorded, ...inspected, ...withoutBlanks<number | string>(recorded) };
}

/** The value of a key of the node's `extra`, as text. A list or an object is no label. */
export function labelOf({ extra }: Pick<Node, "extra">, key: string): string | undefined {
  const value = entry(extra, key);
  return isBlank(value) || isObject(value) || Array.isArray(value) ? undefined : value.toString();
}

/** A part of a selector that a node is not known to meet. */
export interface Shortfall {
  field: keyof Selector;
  /** Such as `min_cpus = 8`. */
  wanted: string;
  /** It completes "The node has ...". Null when the fact is not known. */
  found: string | null;
}

const ARCH_ALIASES: Readonly<Record<string, string>> = { amd64: "x86_64", arm64: "aarch64" };
const archOf = (name: string) => entry(ARCH_ALIASES, name.toLowerCase()) ?? name.toLowerCase();

const MINIMUMS = [
  { field: "min_memory_gb", fact: "memoryGb", unit: "GiB of memory", least: (n: number) => n * (1 - MEMORY_TOLERANCE) },
  { field: "min_cpus", fact: "cpus", unit: "CPUs", least: (n: number) => n },
  { field: "min_disk_gb", fact: "diskGb", unit: "GiB of disk", least: (n: number) => n - DISK_TOLERANCE },
  { field: "min_gpus", fact: "gpus", unit: "GPUs", least: (n: number) => n },
] as const;

/** Undefined when the node fits. What it is known to lack comes before what is not known. */
export function shortfallOf(selector: Selector, node: Pick<Node, "extra">, facts: Facts): Shortfall | undefined {
  const all = [...ofLabels(selector, node), ...ofArch(selector, facts), ...ofMinimums(selector, facts)];
  return all.find(({ found }) => found !== null) ?? all[0];
}

function ofLabels({ labels }: Selector, node: Pick<Node, "extra">): Shortfall[] {
  return Object.entries(withoutBlanks(labels ?? {})).flatMap(([key, value]) => {
    const actual = labelOf(node, key);
    if (actual === value) return [];
    const found = actual === undefined ? `no ${key} in its extra` : `${key} = "${actual}"`;
    return { field: "labels", wanted: `labels.${key} = "${value}"`, found };
  });
}

function ofArch({ cpu_arch }: Selector, { arch }: Facts): Shortfall[] {
  if (!cpu_arch || (arch && archOf(arch) === archOf(cpu_arch))) return [];
  return [{ field: "cpu_arch", wanted: `cpu_arch = "${cpu_arch}"`, found: arch && `the architecture ${arch}` }];
}

function ofMinimums(selector: Selector, facts: Facts): Shortfall[] {
  return MINIMUMS.flatMap(({ field, fact, unit, least }) => {
    const [minimum, actual] = [selector[field], facts[fact]];
    if (!minimum || (actual !== null && actual >= least(minimum))) return [];
    const found = actual === null ? null : `${Number(actual.toFixed(1))} ${unit}`;
    return { field, wanted: `${field} = ${minimum}`, found };
  });
}
