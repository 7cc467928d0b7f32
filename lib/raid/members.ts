import { show } from "../problem";
import { partitionedGb, softwareVolumes } from "./arrays";
import { type Condition, type DeviceHints, exactValues, parseHints } from "./hints";
import type { CanonicalSoftware, RaidLayout } from "./layout";
import {
  areAkin,
  hasSeveralSpellings,
  holds,
  type InventoryDisk,
  isArray,
  mayBeRoot,
  mayMatch,
  seenByAgent,
} from "./matching";

// The agent offers root device hints the members of an array too, and writing an image to one breaks the array.

export interface MemberRisk {
  /** False where an inventory could still clear the hints. */
  certain: boolean;
  message: string;
}

const WAY_OUT =
  'Remove the hints, and the system goes to the root volume. To choose another array, use name = "<in> /dev/md" with a size.';

/** Whether root device hints can select a member of a software volume. `undefined`: they cannot. */
export function memberRisk(
  layout: RaidLayout | undefined,
  hints: DeviceHints | undefined,
  disks: readonly InventoryDisk[] = [],
): MemberRisk | undefined {
  const root = parseHints(hints).conditions;
  if (root.length === 0 || root.some(namesOnlyArrays)) return undefined;
  const volumes = softwareVolumes(layout);
  const members = volumes.flatMap((volume) => membersOf(volumes, volume)).filter((member) => mayOverlap(member, root));
  if (members.length === 0) return undefined;

  const risk = (certain: boolean, what: string, wayOut = WAY_OUT) => ({
    certain,
    message: `The root device hints ${show(hints)} ${what}. Installing there would break the array. ${wayOut}`,
  });
  if (members.some((member) => implies(member, root)) || leavesOnlyMembers(volumes, root)) {
    return risk(true, "select a member disk of the software RAID");
  }
  if (!seenByAgent(disks)) {
    const spare =
      "For a disk outside the arrays, add a hint that the physical disks rule out, or inspect the node with the agent.";
    return risk(false, "may select a member disk of the software RAID", `${WAY_OUT} ${spare}`);
  }
  const physical = disks.filter((disk) => !isArray(disk));
  const endangered = physical
    .filter((disk) => members.some((member) => mayMatch(disk, member)))
    .find((disk) => namesAtNextBoot(disk, physical).some((name) => mayBeRoot({ ...disk, name }, root)));
  return endangered && risk(true, `can select ${endangered.name}, a member disk of the software RAID`);
}

function namesOnlyArrays(condition: Condition): boolean {
  if (condition.hint !== "name") return false;
  if (condition.operator === "<in>") return condition.operands.some((part) => part.includes("md"));
  return exactValues(condition)?.every((name) => name.startsWith("/dev/md")) ?? false;
}

/** All that the layout tells of each member. */
function membersOf(volumes: CanonicalSoftware[], volume: CanonicalSoftware): Condition[][] {
  const size: Condition = { hint: "size", operator: ">", operands: [String(partitionedGb(volumes, volume))] };
  return (volume.physicalDisks ?? [{}]).map((hints) => [...parseHints(hints).conditions, size]);
}

/** Values of the condition's hint that stand for all that a member can have. Undefined where that is open. */
function samples(member: Condition[], condition: Condition): string[] | undefined {
  const own = member.filter(({ hint }) => hint === condition.hint);
  if (condition.hint !== "size") return own[0] && exactValues(own[0]);
  // Bounds are whole numbers, so nothing changes between one and the half next to it.
  const bounds = [...own, condition].flatMap(({ operands }) => operands.map(Number)).filter(Number.isFinite);
  const sizes = bounds.flatMap((bound) => [bound - 0.5, bound, bound + 0.5]).map(String);
  return sizes.filter((size) => own.every((other) => holds(other, size)));
}

function mayOverlap(member: Condition[], root: Condition[]): boolean {
  return root.every((condition) => {
    const wanted = exactValues(condition);
    const spelt = (value: string) =>
      hasSeveralSpellings(condition.hint) && (wanted?.some((one) => areAkin(one, value)) ?? true);
    const values = samples(member, condition);
    if (values) return values.some((value) => holds(condition, value) || spelt(value));
    const own = member.find(({ hint }) => hint === condition.hint);
    return !own || !wanted || hasSeveralSpellings(condition.hint) || wanted.some((value) => holds(own, value));
  });
}

function implies(member: Condition[], root: Condition[]): boolean {
  const isRepeated = (condition: Condition) => member.some((own) => JSON.stringify(own) === JSON.stringify(condition));
  return root.every(
    (condition) => isRepeated(condition) || samples(member, condition)?.every((value) => holds(condition, value)),
  );
}

/** Where every disk is a member, only a size can suit an array and none of the disks. */
function leavesOnlyMembers(volumes: CanonicalSoftware[], root: Condition[]): boolean {
  if (volumes.every(({ physicalDisks }) => physicalDisks)) return false;
  const size = root.find(({ hint }) => hint === "size");
  const namesDisk = root.some(
    (condition) => !["size", "rotational"].includes(condition.hint) && exactValues(condition),
  );
  // A mirror is smaller than its members.
  const wantsLargeMirror = size?.operator.startsWith(">") && volumes.every(({ level }) => level === "1");
  return !size || namesDisk || Boolean(wantsLargeMirror);
}

/** Disks of one kind may swap their names at each boot. */
function namesAtNextBoot(disk: InventoryDisk, disks: InventoryDisk[]): InventoryDisk["name"][] {
  const kind = ({ name }: InventoryDisk) => name?.slice(0, "/dev/sd".length);
  return disks.filter((other) => kind(other) === kind(disk)).map(({ name }) => name);
}
