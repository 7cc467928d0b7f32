import { show } from "../problem";
import { GiB } from "./matching";

// A machine's controllers, drives and volumes, as its BMC shows them.

export type Health = "OK" | "Warning" | "Critical";

export interface Drive {
  /** Unique on its controller only. */
  id: string;
  /** Bytes. */
  size: number | null;
  /** `hdd` or `ssd`. */
  media: string | null;
  /** In lower case, such as `sata`, `sas` or `nvme`. */
  protocol: string | null;
  model: string | null;
  serial: string | null;
  /** Redfish's word, such as `Enabled`, or `Absent` for an empty bay. */
  state: string | null;
  health: Health | null;
}

export interface Volume {
  id: string;
  name: string | null;
  /** In Ironic's spelling. Null where the BMC names none, and Ironic then does not delete the volume. */
  level: string | null;
  /** Bytes. */
  size: number | null;
  /** The IDs of its members. Empty where they are not known. */
  drives: string[];
  wwn: string | null;
}

/** One of Redfish's Storage resources, whose ID is what Ironic calls a `controller`. */
export interface Controller {
  id: string;
  name: string | null;
  /** The RAID levels that it builds. Null where it does not say. */
  levels: string[] | null;
  /** It lists its levels, and there are none. Only then does Ironic pass over its drives. */
  declines_raid: boolean;
  drives: Drive[];
  /** Null where it has no place for volumes, as with a plain NVMe drive. */
  volumes: Volume[] | null;
}

export interface PlacedVolume extends Volume {
  controller: string;
}

export function volumesOf(controllers: readonly Controller[]): PlacedVolume[] {
  return controllers.flatMap(({ id, volumes }) => (volumes ?? []).map((volume) => ({ ...volume, controller: id })));
}

export const isPresent = ({ state }: Drive) => state !== "Absent";

/** The drives that are in no volume, and that a system may therefore see as they are. */
export function bareDrives({ drives, volumes }: Controller): Drive[] {
  return drives.filter((drive) => isPresent(drive) && !volumes?.some((volume) => volume.drives.includes(drive.id)));
}

const sizeText = (size: number | null) => (size ? `${Math.floor(size / GiB)} GiB` : "of unknown size");

export function describeDrive(drive: Drive): string {
  const { id, size, media, protocol, serial, state, health } = drive;
  if (!isPresent(drive)) return `drive ${show(id)}: an empty bay`;
  const notes = [serial && `serial ${serial}`, health !== "OK" && health, state !== "Enabled" && state];
  const kind = [sizeText(size), protocol, media].filter(Boolean).join(" ");
  return `drive ${show(id)}: ${[kind, ...notes].filter(Boolean).join(", ")}`;
}

export function describeVolume({ id, name, level, size, drives }: Volume): string {
  const members = drives.length > 0 ? `, on drives ${drives.map(show).join(", ")}` : "";
  return `volume ${show(name ?? id)}: ${level ? `RAID ${level}` : "no level"}, ${sizeText(size)}${members}`;
}

/** One line for each controller, drive and volume. */
export function listStorage(controllers: readonly Controller[]): string[] {
  return controllers.flatMap(({ id, name, levels, drives, volumes }) => {
    const offer = levels ? (levels.length > 0 ? `RAID ${levels.join(", ")}` : "no RAID") : "lists no RAID levels";
    const parts = [...drives.map(describeDrive), ...(volumes ?? []).map(describeVolume)];
    return [
      `controller ${show(id)}${name && name !== id ? ` (${name})` : ""}: ${offer}`,
      ...parts.map((part) => `  ${part}`),
    ];
  });
}
