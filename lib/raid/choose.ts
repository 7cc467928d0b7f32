import { InvalidInputError, type Path, show, throwIfInvalid } from "../problem";
import { type CanonicalHardware, canonicalLayout, type RaidLayout } from "./layout";
import { dataDrives, minimumDisks } from "./levels";
import { GiB } from "./matching";
import { controllerFound, driverFault, drivesCounted, type NamedVolume } from "./redfish-driver";
import { hardwareProblems } from "./rules";
import { type Controller, describeDrive, type Drive, listStorage } from "./storage";

export interface ChoiceOptions {
  /** The newest minor API version of the Ironic that will build the volumes: 82 for 1.82. Absent: a current one. */
  apiVersion?: number | undefined;
}

/** From this API on, Ironic leaves the size of a volume that takes all the space to the controller. */
export const LEAVES_SIZE_OPEN = 105;
/** Before this API, Ironic's RAID steps fail on any controller that has no place for volumes. Early servers with it do too. */
export const SKIPS_PLAIN_DRIVES = 112;
/** An allowance for what a controller keeps of each drive for itself. */
const RESERVE_GB = 1;
/** The search gives up after so many tries, which only a layout of many volumes that cannot be built reaches. */
const MOST_TRIES = 5000;

const SOFTWARE = "use software_volume in place of hardware_volume";

type ChosenVolume = CanonicalHardware & NamedVolume;

/** A volume, with where it goes. */
interface Placement {
  volume: CanonicalHardware;
  controller: Controller;
  drives: Drive[];
}

/**
 * The layout with a controller and named drives for each hardware volume, such that Ironic's Redfish and iDRAC drivers
 * build exactly that. Throws, with the hardware listed, when there is no such choice. Other layouts come back as they are.
 */
export function chooseDrives(
  layout: RaidLayout,
  controllers: readonly Controller[],
  options: ChoiceOptions = {},
): RaidLayout {
  const wanted = canonicalLayout(layout);
  if (wanted.kind !== "hardware") return wanted;
  throwIfInvalid([...hardwareProblems(wanted.volumes, "redfish", { chooseLater: true })]);
  const volumes = new Search(wanted.volumes, controllers, options).run();
  checkDeletion(controllers, options);
  return { kind: "hardware", volumes };
}

/** Throws if Ironic's step that deletes the volumes would fail on this hardware. */
export function checkDeletion(controllers: readonly Controller[], { apiVersion = Infinity }: ChoiceOptions = {}): void {
  const plain = controllers.find(({ volumes }) => volumes === null);
  if (!plain || apiVersion >= SKIPS_PLAIN_DRIVES) return;
  const cause = `This Ironic's step that deletes volumes fails on ${show(plain.id)}, which has no place for any.`;
  refuse(
    controllers,
    [],
    `${cause} Upgrade to an Ironic with API 1.${SKIPS_PLAIN_DRIVES + 1} or later, or ${SOFTWARE}.`,
  );
}

function refuse(controllers: readonly Controller[], path: Path, message: string): never {
  const lines =
    controllers.length > 0 ? ["The machine has:", ...listStorage(controllers).map((line) => `  ${line}`)] : [];
  throw new InvalidInputError([{ path, message: [message, ...lines].join("\n") }]);
}

/** Places the volumes one by one, and goes back on a choice that leaves a later one without drives. */
class Search {
  /** Those that name their drives come first, so that no other takes them. */
  readonly #order: CanonicalHardware[];
  #tries = 0;
  /** Why the search could not get past the furthest volume that it reached. */
  #stuck: { placed: Placement[]; fault: string | undefined } | undefined;

  constructor(
    private readonly volumes: CanonicalHardware[],
    private readonly controllers: readonly Controller[],
    private readonly options: ChoiceOptions,
  ) {
    this.#order = volumes.toSorted((a, b) => Number(!a.physicalDisks) - Number(!b.physicalDisks));
  }

  run(): ChosenVolume[] {
    for (const [index, volume] of this.volumes.entries()) {
      const fault = controllerFault(volume, this.controllers) ?? namedDriveFault(volume, this.controllers);
      if (fault) refuse(this.controllers, ["volumes", index], fault);
    }
    const found = this.#extend([]);
    if (found) return this.#asSent(found);

    const { placed = [], fault } = this.#stuck ?? {};
    const volume = this.#order[placed.length] as CanonicalHardware;
    const message = fault ? `${fault} Choose other drives, or ${SOFTWARE}.` : shortageOf(volume, placed);
    return refuse(this.controllers, ["volumes", this.volumes.indexOf(volume)], message);
  }

  #extend(placed: Placement[]): Placement[] | undefined {
    const volume = this.#order[placed.length];
    if (!volume) return placed;
    let fault: string | undefined;
    for (const placement of placementsOf(volume, placed, this.controllers)) {
      if (this.#tries++ > MOST_TRIES) break;
      const all = [...placed, placement];
      if (!hasRoom(all)) continue;
      const wrong = driverFault(this.controllers, this.#asSent(all));
      const found = wrong ? undefined : this.#extend(all);
      if (found) return found;
      fault ??= wrong;
    }
    if (!this.#stuck || placed.length > this.#stuck.placed.length) this.#stuck = { placed, fault };
    return undefined;
  }

  /** In the layout's order, which is the one in which Ironic shares out the drives. */
  #asSent(placed: Placement[]): ChosenVolume[] {
    const { apiVersion = Infinity } = this.options;
    const inOrder = placed.toSorted((a, b) => this.volumes.indexOf(a.volume) - this.volumes.indexOf(b.volume));
    return inOrder.map(({ volume, controller, drives }) => {
      const physicalDisks = drives.map(({ id }) => id);
      const named = { ...volume, controller: controller.id, physicalDisks };
      // An older Ironic would ask for the space of all the drives that it counts.
      const isOvercounted = drivesCounted(this.controllers, physicalDisks).length > drives.length;
      if (volume.sizeGb || !isOvercounted || apiVersion >= LEAVES_SIZE_OPEN) return named;
      const eachGb = Math.floor(Math.min(...drives.map((drive) => spareGb(drive, placed)))) - RESERVE_GB;
      return { ...named, sizeGb: eachGb * dataDrives(volume.level, drives.length) };
    });
  }
}

/** The controllers that the volume may go on. One that lists no levels is tried only if it is named, or alone in its kind. */
function controllersFor({ controller, level }: CanonicalHardware, controllers: readonly Controller[]): Controller[] {
  const mayGuess = Boolean(controller) || !controllers.some(({ levels }) => levels?.length);
  return controllers
    .filter(({ id }) => !controller || id === controller)
    .filter(({ levels }) => (levels ? levels.includes(level) : mayGuess));
}

function controllerFault(volume: CanonicalHardware, controllers: readonly Controller[]): string | undefined {
  const { controller, level } = volume;
  if (controllersFor(volume, controllers).length > 0) return undefined;
  if (controllers.every(({ levels }) => levels?.length === 0)) {
    return `The machine has no RAID controller. For Linux software RAID, ${SOFTWARE}.`;
  }
  if (!controller) return `No controller offers RAID ${level}. Choose a level that one does, or ${SOFTWARE}.`;
  if (!controllers.some(({ id }) => id === controller))
    return `There is no controller ${show(controller)}. Correct its ID.`;
  return `The controller ${show(controller)} does not offer RAID ${level}. Choose another level or controller.`;
}

const OUT_OF_USE = ["Absent", "Disabled", "UnavailableOffline"];

/** Ironic deletes only the volumes whose level the BMC names. */
const isHeld = ({ volumes }: Controller, drive: Drive) =>
  volumes?.some(({ level, drives }) => level === null && drives.includes(drive.id));

const isUsable = ({ size, state, health }: Drive) =>
  Boolean(size) && !OUT_OF_USE.includes(state ?? "") && health !== "Critical";

/** A drive with a warning, or a hot spare, is taken only where it is named. */
const isSound = (drive: Drive) => isUsable(drive) && drive.health !== "Warning" && drive.state !== "StandbySpare";

function namedDriveFault(volume: CanonicalHardware, controllers: readonly Controller[]): string | undefined {
  const [controller] = controllersFor(volume, controllers);
  for (const id of volume.physicalDisks ?? []) {
    const drive = controller?.drives.find((each) => each.id === id);
    if (!controller || !drive)
      return `The controller ${show(volume.controller)} has no drive ${show(id)}. Correct its ID.`;
    if (!isUsable(drive)) return `The ${describeDrive(drive)}. It cannot be used: choose another.`;
    if (!suits(volume, drive))
      return `The ${describeDrive(drive)}. It is not of the type asked for: leave the type out.`;
    if (isHeld(controller, drive)) {
      return `The drive ${show(id)} is in a volume without a level, which Ironic does not delete. Delete it at the BMC.`;
    }
  }
  return undefined;
}

/** Where the volume could go, best first: beside another that shares, and then on the smallest and fewest drives. */
function placementsOf(volume: CanonicalHardware, placed: Placement[], controllers: readonly Controller[]): Placement[] {
  const eligible = controllersFor(volume, controllers);
  const { physicalDisks: named } = volume;
  if (named) {
    const inOrder = ({ drives }: Controller) => named.flatMap((id) => drives.find((drive) => drive.id === id) ?? []);
    return eligible.map((controller) => ({ volume, controller, drives: inOrder(controller) }));
  }

  const lends = (other: CanonicalHardware) => !other.physicalDisks || other.sharePhysicalDisks;
  const shared = placed
    .filter((other) => volume.sharePhysicalDisks && lends(other.volume) && eligible.includes(other.controller))
    .filter(({ drives }) => allowsCount(volume, drives.length) && drives.every((drive) => suits(volume, drive)));
  const isFree = (drive: Drive) => !placed.some(({ drives }) => drives.includes(drive));
  const fresh = eligible.flatMap((controller) => {
    const offered = controller.drives.filter(
      (drive) => isSound(drive) && suits(volume, drive) && isFree(drive) && !isHeld(controller, drive),
    );
    return alikeGroups(leastConfusedFirst(offered, controller, controllers))
      .flatMap((group) => runsOf(group).filter(({ length }) => allowsCount(volume, length)))
      .map((drives) => ({ controller, drives: controller.drives.filter((drive) => drives.includes(drive)) }));
  });
  // Without a size, more drives than the level needs are taken only where they are asked for.
  const enough = fresh.filter(({ drives }) => volume.sizeGb ?? drives.length === fewestOf(volume));
  const sizeOf = ({ drives }: Omit<Placement, "volume">) => drives[0]?.size ?? 0;
  const best = enough.sort((a, b) => sizeOf(a) - sizeOf(b) || a.drives.length - b.drives.length);
  return [...shared, ...best].map((place) => ({ ...place, volume }));
}

const fewestOf = ({ level, numberOfPhysicalDisks }: CanonicalHardware) => numberOfPhysicalDisks ?? minimumDisks[level];

function allowsCount({ level, numberOfPhysicalDisks }: CanonicalHardware, count: number): boolean {
  if (numberOfPhysicalDisks) return count === numberOfPhysicalDisks;
  if (level === "1") return count === 2;
  return count >= minimumDisks[level] && !(level.endsWith("+0") && count % 2 === 1);
}

function suits({ diskType, interfaceType }: CanonicalHardware, { media, protocol }: Drive): boolean {
  return (!diskType || diskType === media) && (!interfaceType || interfaceType === protocol);
}

/** Drives whose ID is theirs alone come first, then those whose namesakes on other controllers are largest. */
function leastConfusedFirst(drives: Drive[], controller: Controller, controllers: readonly Controller[]): Drive[] {
  const rank = (drive: Drive) => {
    if (controllerFound(controllers, [drive.id]) !== controller) return -1;
    const namesakes = drivesCounted(controllers, [drive.id]).filter((other) => other !== drive);
    return Math.min(Number.MAX_VALUE, ...namesakes.map(({ size }) => size ?? 0));
  };
  const ranks = new Map(drives.map((drive) => [drive, rank(drive)]));
  return drives.toSorted((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0));
}

function alikeGroups(drives: Drive[]): Drive[][] {
  const kindOf = ({ media, protocol, size }: Drive) => `${media} ${protocol} ${size}`;
  return [...new Set(drives.map(kindOf))].map((kind) => drives.filter((drive) => kindOf(drive) === kind));
}

/** For each length, the best drives, and the same with the last one swapped, which mends an odd count of namesakes. */
function runsOf(group: Drive[]): Drive[][] {
  return group.flatMap((_, last) => {
    const ends = new Set([group[last], group.at(-1)] as Drive[]);
    return [...ends].map((end) => [...group.slice(0, last), end]);
  });
}

/** The GiB that the volumes with a size leave of a drive. */
function spareGb(drive: Drive, placed: Placement[]): number {
  const shares = placed
    .filter(({ drives }) => drives.includes(drive))
    .map(({ volume: { level, sizeGb = 0 }, drives }) => sizeGb / dataDrives(level, drives.length));
  return shares.reduce((left, share) => left - share, (drive.size ?? 0) / GiB);
}

/** Whether the drives of the last placement hold all that is put on them. */
function hasRoom(placed: Placement[]): boolean {
  return (placed.at(-1)?.drives ?? []).every((drive) => {
    const takingAll = placed.filter(({ volume, drives }) => !volume.sizeGb && drives.includes(drive)).length;
    return takingAll <= 1 && spareGb(drive, placed) >= takingAll * (RESERVE_GB + 1);
  });
}

function shortageOf(volume: CanonicalHardware, placed: Placement[]): string {
  const { level, sizeGb, physicalDisks, diskType, interfaceType } = volume;
  const what = `RAID ${level}${sizeGb ? ` of ${sizeGb} GiB` : ""}`;
  const beside = placed.length > 0 ? " beside the other volumes" : "";
  if (physicalDisks) return `${what} does not fit on its drives${beside}. Lower the size, or name other drives.`;
  const drives = [interfaceType, diskType, "drives"].filter(Boolean).join(" ");
  const needs = `${what} needs ${fewestOf(volume)} or more healthy ${drives} of one kind and size`;
  return `${needs}, on a controller that offers it. None are free and large enough${beside}. Ask for less, or ${SOFTWARE}.`;
}
