import type { BiosRequest } from "../../bios";
import { bmcSettings } from "../../ironic/model";
import { withoutBlanks } from "../../json";
import { ifInvalid, throwInvalid } from "../../problem";
import { type DeviceHints, parseLevel, type RaidLayout, type RaidLevel, rootDeviceFromMetal3 } from "../../raid";
import { folded, unlessEmpty } from "../hosts";
import { type Cells, isPlaceholder, refuseCell, yesOrNo } from "./cells";
import { type Column, namesSecret } from "./headings";

// What a row says of RAID, BIOS, the root disk and the serial number. Each reader throws on a cell that it cannot follow.

type Note = (message: string) => void;

const VOLUME = /^(?:(software|sw|md|mdadm|hardware|hw)[\s-]*)?(.+?)(?:[\s:,(]+(\d+)\s*(gi?b|g)\)?)?$/i;
const RAID_FORM = "is no RAID layout. Write it like RAID1, software RAID1, or RAID1 100GB; RAID5";

function volumeOf(text: string) {
  const [, word, written, size] = VOLUME.exec(text.trim()) ?? [];
  const level = parseLevel(written) ?? refuseCell("raid", RAID_FORM);
  const kind = word && (/^h/i.test(word) ? "hardware" : "software");
  return { kind, volume: { level, ...(size && { sizeGb: Number(size) }) } };
}

/** Unless the cell says which, it is the controller's, and Linux's on a machine that is known to have none within reach. */
export function raidOf(cells: Cells, address: string, note: Note): RaidLayout | undefined {
  const text = cells.value("raid");
  if (!text || isPlaceholder(text) || /^(no|false|no[ -]?raid)$/i.test(text)) return undefined;
  const parts = text
    .split(/[;|]/)
    .filter((part) => part.trim())
    .map(volumeOf);
  const kinds = new Set(parts.flatMap(({ kind }) => kind || []));
  if (parts.length === 0 || kinds.size > 1) refuseCell("raid", RAID_FORM);
  const volumes = parts.map(({ volume }) => volume);
  if (kinds.has("software")) return { kind: "software", volumes };

  const offered = offeredLevels(cells, address);
  if (offered?.length === 0 && kinds.size === 0) {
    note("A machine whose BMC cannot build RAID gets software RAID, which its image must be able to boot from.");
    return { kind: "software", volumes };
  }
  const lacking = offered && volumes.find(({ level }) => !offered.includes(level));
  if (!lacking) return { kind: "hardware", volumes };
  const offer = offered.length > 0 ? `only RAID ${offered.join(", ")}` : "none";
  return throwInvalid(
    [],
    `The BMC cannot build RAID ${lacking.level}. It offers ${offer}. Choose another, or software RAID1.`,
  );
}

/** Undefined where that is not known. */
function offeredLevels(cells: Cells, address: string): RaidLevel[] | undefined {
  // The node's validation reports an address that cannot be read.
  const driver = ifInvalid(
    () => bmcSettings({ address }).interfaces.raid,
    () => undefined,
  );
  if (driver === "no-raid" || cells.value("raid_offered")?.toLowerCase() === "no") return [];
  const levels = cells
    .list("raid_offered")
    .map(
      (word) =>
        parseLevel(word) ?? refuseCell("raid_offered", "is no list of levels. Write it like RAID1 RAID5, or no"),
    );
  return levels.length > 0 ? levels : undefined;
}

/** The pairs of a cell such as `a=1; b=2`. Undefined if it holds other text. */
export function pairsIn(cells: Cells, column: Column): [key: string, value: string][] | undefined {
  const items = (cells.value(column) ?? "").split(/[;|\n]|,(?=[^,;|=]+=)/).filter((item) => item.trim());
  const pairs = items.map((item) => /^\s*([^=]*[^=\s])\s*=\s*([^=]*?)[\s,]*$/.exec(item));
  if (pairs.some((pair) => namesSecret(pair?.[1] ?? "")))
    refuseCell(column, "holds a secret, which is never written out. Remove it");
  return pairs.every((pair) => pair !== null) ? pairs.map(([, key = "", value = ""]) => [key, value]) : undefined;
}

const SWITCHES = ["virtualization", "smt", "sriov"] as const;

export function biosOf(cells: Cells): BiosRequest | undefined {
  const form = "is no list of settings. Write it like smt=off; BootMode=Uefi";
  const pairs = pairsIn(cells, "bios") ?? refuseCell("bios", form);
  const switches: Record<string, boolean | undefined> = {};
  const settings = new Map<string, string>();
  for (const [key, value] of pairs) {
    const name = SWITCHES.find((word) => word === folded(key));
    if (name) switches[name] = yesOrNo(value) ?? refuseCell("bios", form);
    else settings.set(key, value);
  }
  // A column of its own says more than the list.
  for (const name of SWITCHES) switches[name] = cells.flag(name) ?? switches[name];
  return unlessEmpty(withoutBlanks<unknown>({ ...switches, settings: unlessEmpty(Object.fromEntries(settings)) }));
}

export function rootDeviceOf(cells: Cells): DeviceHints | undefined {
  const deviceName = cells.value("disk")?.replace(/^(?=(sd|vd|nvme)\w+$)/, "/dev/");
  if (!deviceName) return undefined;
  if (!/^\/dev\/[^\s,;|]+$/.test(deviceName)) refuseCell("disk", "is not one device. Write it like /dev/sda");
  return rootDeviceFromMetal3({ deviceName });
}

export function serialOf(cells: Cells): string | undefined {
  const serial = cells.value("serial");
  if (!/^\d[.,]\d+E\+\d+$/i.test(serial ?? "")) return serial;
  return refuseCell(
    "serial",
    "has lost digits, as a number does in a spreadsheet. Format it as text and type it again",
  );
}
