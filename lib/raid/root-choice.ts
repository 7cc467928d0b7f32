import { problemsIn, throwInvalid } from "../problem";
import { possibleRests, possibleSizes, rootIndex, softwareVolumes, type SizeRange } from "./arrays";
import { parseHints, type DeviceHints } from "./hints";
import type { CanonicalSoftware, RaidLayout } from "./layout";
import { GiB, isArray, listing, seenByAgent, type InventoryDisk } from "./matching";
import { memberRisk } from "./members";

// The agent forgets the root mark when it reboots, and arrays change their names. Only their sizes tell them apart.

/** What makes the agent install on the root volume, and on nothing else. */
export interface RootChoice {
  hints: { name: string; size: string };
  /** A hint can bound the size on one side only. Arrays below this many GiB must go in `skip_block_devices`. */
  skipBelowGb?: number;
}

interface Sizes {
  root: SizeRange;
  /** All that the other array may have. Undefined where nothing tells. */
  others: SizeRange[] | undefined;
}

const ANY_ARRAY = "<in> /dev/md";

/**
 * Throws when the root volume of a software layout cannot be told from the other, or an array is missing.
 * `disks` must be newer than the arrays. Where they list none, `drives` tell the size of a volume that takes the rest.
 */
export function rootChoice(
  layout: RaidLayout,
  disks: readonly InventoryDisk[] = [],
  drives: readonly { size: number | null }[] = [],
): RootChoice {
  const volumes = softwareVolumes(layout);
  const root = volumes[rootIndex(layout)];
  if (!root) throwInvalid([], "The layout has no software volumes.");
  const inspected = seenByAgent(disks);
  const sizes = inspected ? measured(volumes, root, disks) : estimated(volumes, root, drives);
  const [low, high] = [Math.floor(sizes.root.least), Math.ceil(sizes.root.below)];
  if (low < 1) throwInvalid([], "The root volume holds less than 1 GiB. Give it a larger size, which erases it.");

  const { others } = sizes;
  if (others?.every(({ below }) => below <= low)) return { hints: { name: ANY_ARRAY, size: `>= ${low}` } };
  if (high === Infinity || others?.some(({ least, below }) => least < high && below > low)) {
    throwInvalid([], ambiguity(inspected));
  }
  // A deployment under UEFI adds an array of 550 MiB for the EFI partitions, which outlives the system.
  const onlyEfiIsSmaller = others?.every(({ least }) => least >= high);
  return { hints: { name: ANY_ARRAY, size: `< ${high}` }, skipBelowGb: onlyEfiIsSmaller ? 1 : low };
}

/** Whether only an inventory that lists the arrays makes the choice of the root disk sure. */
export function needsMeasuring(layout: RaidLayout, hints: DeviceHints | undefined): boolean {
  if (parseHints(hints).conditions.length > 0) return memberRisk(layout, hints) !== undefined;
  const volumes = softwareVolumes(layout);
  if (volumes.length > 1 && volumes.some(({ sizeGb }) => !sizeGb)) return true;
  return problemsIn(() => rootChoice(layout)).length > 0;
}

function ambiguity(inspected: boolean): string {
  const ownHints = `root_device = { name = "${ANY_ARRAY}", size = ">= GIB" }`;
  const ways = [
    ...(inspected ? [] : ["inspect the node with the agent, which measures the arrays;"]),
    "give both volumes a size and physical disks, so that the arrays differ by 2 GiB or more, which erases them;",
    `choose the array yourself, with ${ownHints} in the deployment's instance_info.`,
  ];
  const cause = "The agent can tell the two arrays apart only by size, and the sizes known here do not settle it.";
  return [`${cause} Do one of these:`, ...ways].join("\n  ");
}

function estimated(
  volumes: CanonicalSoftware[],
  root: CanonicalSoftware,
  drives: readonly { size: number | null }[],
): Sizes {
  const driveSizes = drives.flatMap(({ size }) => (size ? size / GiB : []));
  const sizesOf = (volume: CanonicalSoftware) =>
    volume.sizeGb ? possibleSizes(volumes, volume) : possibleRests(volumes, volume, driveSizes);
  const others = volumes.filter((volume) => volume !== root).map(sizesOf);
  return {
    root: possibleSizes(volumes, root)[0] ?? { least: 1, below: Infinity },
    others: others.every(({ length }) => length > 0) ? others.flat() : undefined,
  };
}

const isEfiArray = (sizeGb: number) => sizeGb > 540 / 1024 && sizeGb <= 550 / 1024;

function measured(volumes: CanonicalSoftware[], root: CanonicalSoftware, disks: readonly InventoryDisk[]): Sizes {
  const arrays = disks.filter(isArray).map(({ size }) => Number(size) / GiB);
  const sizes = arrays.filter((size) => !isEfiArray(size));
  // A disk may have been added since the arrays were built, so this only bounds the number of members.
  const diskCount = disks.length - arrays.length;
  const fits = (volume: CanonicalSoftware, size: number) =>
    !volume.sizeGb ||
    possibleSizes(volumes, volume, diskCount).some(({ least, below }) => size >= least && size < below);
  const besides = (index: number) => sizes.filter((_, other) => other !== index);
  const othersFit = (index: number) =>
    volumes.every((volume) => volume === root || besides(index).some((size) => fits(volume, size)));
  const candidates = [...sizes.entries()].filter(([index, size]) => fits(root, size) && othersFit(index));

  const [first] = candidates;
  if (!first) {
    const fix = "Build the RAID again by replacing the node, or inspect it again if the arrays have been mended.";
    throwInvalid([], `The inventory lacks an array that the RAID configuration lists. ${fix} ${listing(disks)}`);
  }
  const exactly = (size: number) => ({ least: size, below: size + 1 / GiB });
  const found = candidates.map(([, size]) => size);
  return {
    root: { least: Math.min(...found), below: exactly(Math.max(...found)).below },
    others: besides(first[0]).map(exactly),
  };
}
