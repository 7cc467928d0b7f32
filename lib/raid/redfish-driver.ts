import { show } from "../problem";
import { dataDrives, type RaidLevel } from "./levels";
import { GiB } from "./matching";
import type { Controller, Drive } from "./storage";

// What Ironic's Redfish and iDRAC drivers make of named drives. They ignore `controller`: a volume is built on the first
// controller that has any of its IDs, and its size is worked out over the drives with those IDs on all controllers.

/** A volume as it is sent. */
export interface NamedVolume {
  level: RaidLevel;
  controller: string;
  physicalDisks: string[];
  sizeGb?: number | undefined;
}

/** Ironic's unit for sharing out a drive. */
const STRIPE = 64 * 2 ** 20;

const searched = (controllers: readonly Controller[]) => controllers.filter(({ declines_raid }) => !declines_raid);

/** The controller that Ironic would build on. */
export function controllerFound(controllers: readonly Controller[], ids: readonly string[]): Controller | undefined {
  return searched(controllers).find(({ drives }) => drives.some(({ id }) => ids.includes(id)));
}

/** The drives that Ironic would count. */
export function drivesCounted(controllers: readonly Controller[], ids: readonly string[]): Drive[] {
  return searched(controllers).flatMap(({ drives }) => drives.filter(({ id }) => ids.includes(id)));
}

/** What Ironic would get wrong about the first of these volumes that it cannot build as it is named. */
export function driverFault(controllers: readonly Controller[], volumes: readonly NamedVolume[]): string | undefined {
  const used = new Map<Drive, number>();
  const sizedFirst = volumes.toSorted((a, b) => Number(!a.sizeGb) - Number(!b.sizeGb));
  for (const volume of sizedFirst) {
    const { controller, physicalDisks: ids } = volume;
    const named = `the drives ${ids.map(show).join(", ")}`;
    const found = controllerFound(controllers, ids)?.id;
    if (found !== controller) {
      return `Ironic goes by IDs alone, and would look for ${named} on the controller ${show(found)}, which comes first.`;
    }
    const counted = drivesCounted(controllers, ids);
    if (takeSpace(volume, counted, used)) continue;
    return counted.length > ids.length
      ? `Ironic goes by IDs alone. It would count ${named} of other controllers too, and then refuse the volume.`
      : `Ironic would find too little room on ${named}.`;
  }
  return undefined;
}

/** Adds the volume's share to what each drive has given. False where Ironic would refuse it. */
function takeSpace({ level, sizeGb }: NamedVolume, drives: Drive[], used: Map<Drive, number>): boolean {
  if (level.endsWith("+0") && drives.length % 2 === 1) return false;
  // Ironic takes a mirror to lose one drive, however many it counts.
  const holding = level === "1" ? drives.length - 1 : dataDrives(level, drives.length);
  const free = Math.min(...drives.map((drive) => Math.floor((drive.size ?? 0) / STRIPE) - (used.get(drive) ?? 0)));
  const stripes = sizeGb ? Math.ceil((sizeGb * GiB) / STRIPE / holding) : free;
  for (const drive of drives) used.set(drive, (used.get(drive) ?? 0) + stripes);
  return free > 0 && stripes <= free;
}
