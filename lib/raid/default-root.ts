import { GiB, type InventoryDisk } from "./matching";

// The disk that the agent takes when it has no hints.

const LEAST_ROOT = 4 * GiB;

/**
 * The smallest disks that are large enough, in the order of their names. The agent takes the first, and the names of
 * equal disks may change places at any boot.
 */
export function defaultRoots<Disk extends Pick<InventoryDisk, "name" | "size">>(disks: readonly Disk[]): Disk[] {
  const large = disks.filter(({ size }) => Number(size) >= LEAST_ROOT);
  const least = Math.min(...large.map(({ size }) => Number(size)));
  return large.filter(({ size }) => size === least).sort((a, b) => ((a.name ?? "") < (b.name ?? "") ? -1 : 1));
}

/** A hint that only this one of the agent's disks meets, whatever it is called. */
export function lastingHint(disk: InventoryDisk, disks: readonly InventoryDisk[]): Record<string, string> | undefined {
  for (const hint of ["wwn_with_extension", "serial"]) {
    const value = disk[hint];
    const isPlain = typeof value === "string" && /^[\w.:-]+$/.test(value);
    if (isPlain && disks.filter((other) => other[hint] === value).length === 1) return { [hint]: value };
  }
  return undefined;
}
