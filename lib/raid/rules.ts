import { type Problem, show, under } from "../problem";
import { parseHints } from "./hints";
import type { CanonicalHardware, CanonicalSoftware } from "./layout";
import { minimumDisks, minimumMembers } from "./levels";

// Ironic checks few of these rules before the create step, and by then the old volumes are gone.

const at = (index: number, key: string, message: string): Problem => ({ path: ["volumes", index, key], message });

function* sharedProblems(volumes: (CanonicalHardware | CanonicalSoftware)[]): Generator<Problem> {
  for (const [i, { name, root }] of volumes.entries()) {
    const earlier = volumes.slice(0, i);
    if (name && earlier.some((other) => other.name === name)) {
      yield at(i, "name", `Two volumes are named ${show(name)}. Give each its own name.`);
    }
    if (root && earlier.some((other) => other.root)) {
      yield at(i, "root", "Only one volume can be the root volume, and an earlier one is. Remove root from one.");
    }
  }
}

/** Whether this RAID interface is one for which `chooseDrives` can name the drives. */
export const speaksRedfish = (raidInterface: string | null | undefined) =>
  /^(idrac-)?redfish$/.test(raidInterface ?? "");

export function* hardwareProblems(
  volumes: CanonicalHardware[],
  raidInterface: string | undefined,
  { chooseLater }: { chooseLater?: boolean | undefined },
): Generator<Problem> {
  yield* sharedProblems(volumes);
  for (const [i, volume] of volumes.entries()) {
    const { level, controller, physicalDisks: disks, numberOfPhysicalDisks: number } = volume;
    if (controller === "software") {
      yield at(i, "controller", 'The controller "software" means Linux software RAID. Use a software volume.');
    }
    if (disks && !controller) {
      yield at(i, "controller", "Ironic needs the controller of the physical disks. Add its ID.");
    }
    const twice = disks?.find((disk, d) => disks.indexOf(disk) !== d);
    if (twice) yield at(i, "physicalDisks", `The disk ${show(twice)} is listed twice. List each disk once.`);
    if (disks && number && number !== disks.length) {
      const message = `${number} disks are asked for, but ${disks.length} are listed. Leave the number out.`;
      yield at(i, "numberOfPhysicalDisks", message);
    }

    const [count, key] = diskCount(volume);
    if (count && count < minimumDisks[level]) {
      const message = `RAID ${level} needs at least ${minimumDisks[level]} disks, not ${count}.`;
      yield at(i, key, `${message} Add disks or choose another level.`);
    }
    const filled = volumes
      .slice(0, i)
      .filter((other) => !other.sizeGb && other.controller === controller)
      .flatMap((other) => other.physicalDisks ?? [])
      .find((disk) => disks?.includes(disk));
    if (filled && !volume.sizeGb) {
      yield at(i, "sizeGb", `Two volumes both take all the space of the disk ${show(filled)}. Give one a size.`);
    }
    if (!raidInterface || !/^(redfish|idrac)/.test(raidInterface)) continue;
    yield* driverProblems(volume, i, raidInterface);
    if (!volume.sizeGb && !disks && !(chooseLater && speaksRedfish(raidInterface))) {
      const cause = `The ${raidInterface} RAID interface can take all the space only of disks that are listed.`;
      yield at(i, "sizeGb", `${cause} Give a size, or the controller and its physical disks.`);
    }
  }
}

function diskCount({ physicalDisks, numberOfPhysicalDisks }: CanonicalHardware): [number | undefined, string] {
  return physicalDisks ? [physicalDisks.length, "physicalDisks"] : [numberOfPhysicalDisks, "numberOfPhysicalDisks"];
}

/** The limits of the disk assignment that Ironic's Redfish and iDRAC drivers share. */
function* driverProblems(volume: CanonicalHardware, i: number, raidInterface: string): Generator<Problem> {
  const { level } = volume;
  const driver = `The ${raidInterface} RAID interface`;
  if (level === "2" || level === "JBOD") {
    yield at(i, "level", `${driver} cannot build level ${level}. Use 0, 1, 5, 6, 1+0, 5+0 or 6+0.`);
  }
  if (volume.interfaceType === "scsi" && raidInterface.endsWith("redfish")) {
    yield at(i, "interfaceType", `${driver} does not support "scsi". Use sas or sata, or leave it out.`);
  }
  const [count, key] = diskCount(volume);
  if (!count || count < minimumDisks[level]) return;
  if (level === "1" && count !== 2) {
    yield at(i, key, `${driver} builds RAID 1 from exactly 2 disks, not ${count}. Use 2 disks, or level 1+0.`);
  }
  if (level.endsWith("+0") && count % 2) {
    yield at(i, key, `${driver} builds RAID ${level} from an even number of disks, not ${count}. Add or remove one.`);
  }
}

export function* softwareProblems(volumes: CanonicalSoftware[], root: "hinted" | "free"): Generator<Problem> {
  yield* sharedProblems(volumes);
  if (volumes.length > 2) {
    const message = `Software RAID has one or two volumes, not ${volumes.length}. Remove the others.`;
    yield { path: ["volumes", 2], message };
  }
  for (const [i, volume] of volumes.entries()) {
    const { level, physicalDisks: members } = volume;
    if (i === 0 && level !== "1") {
      yield at(i, "level", `The machine boots from the first software volume, so its level must be 1, not ${level}.`);
    } else if (!["0", "1", "1+0", "5", "6"].includes(level)) {
      yield at(i, "level", `Software RAID cannot build level ${level}. Use 0, 1, 1+0, 5 or 6.`);
    } else if (volume.root && level !== "1") {
      yield at(i, "root", `A software root volume must have level 1, not ${level}. Make the first volume the root.`);
    }
    if (volume.root && root === "hinted") {
      yield at(i, "root", "A software root volume and root device hints both choose the root disk. Remove one.");
    }
    if (!volume.sizeGb && volumes.slice(0, i).some((other) => !other.sizeGb)) {
      yield at(i, "sizeGb", "Only one software volume can take all the space. Give one of them a size.");
    }
    if (members && members.length < minimumMembers(level)) {
      const message = `Software RAID ${level} needs at least ${minimumMembers(level)} disks, not ${members.length}.`;
      yield at(i, "physicalDisks", `${message} Give hints for each member, repeating them where disks are alike.`);
    }
    for (const [m, member] of (members ?? []).entries()) {
      const path = ["volumes", i, "physicalDisks", m];
      yield* under(path, parseHints(member).problems);
      if (!Object.keys(member).length) {
        yield { path, message: 'This member has no hints. Give at least one, such as { size = ">= 100" }.' };
      }
    }
  }
}
