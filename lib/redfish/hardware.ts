import { type Controller, type Health, listStorage } from "../raid";

// One model of a machine, whether its BMC or an inventory told of it. Pure. Null is not known.

export interface Card {
  id: string;
  mac: string;
  /** The link between the system and its own BMC, which leads to no network. */
  to_bmc: boolean;
}

export interface Gpu {
  id: string;
  model: string | null;
}

export interface Hardware {
  manufacturer: string | null;
  model: string | null;
  serial: string | null;
  /** Dell's name for a machine, which is on its label. */
  service_tag: string | null;
  uuid: string | null;
  power: "on" | "off" | null;
  /** Redfish's word for how far the machine has booted. Null where the BMC does not follow that. */
  boot_progress: string | null;
  health: Health | null;
  cards: Card[] | null;
  controllers: Controller[] | null;
  gpus: Gpu[] | null;
  /** Versions, under `bios` and `bmc`. */
  firmware: Record<string, string> | null;
  /** What its virtual media take, in Redfish's words, such as `CD` and `USBStick`. */
  media: string[] | null;
}

export const UNKNOWN_HARDWARE: Hardware = {
  ...{ manufacturer: null, model: null, serial: null, service_tag: null, uuid: null },
  ...{ power: null, boot_progress: null, health: null },
  ...{ cards: null, controllers: null, gpus: null, firmware: null, media: null },
};

/** All that `top` knows, with `base` in its gaps. */
export function overlaid(base: Hardware | undefined, top: Hardware | undefined): Hardware {
  const known = Object.entries(top ?? {}).filter(([, value]) => value !== null);
  return { ...UNKNOWN_HARDWARE, ...base, ...Object.fromEntries(known) };
}

export const isDell = ({ manufacturer }: Pick<Hardware, "manufacturer">) => /\bdell\b/i.test(manufacturer ?? "");

/** The MAC addresses that can be on a network. */
export const hostCards = ({ cards }: Hardware) => (cards ?? []).filter(({ to_bmc }) => !to_bmc).map(({ mac }) => mac);

/** What a machine goes by. The one on its label comes first. */
export const serialsOf = ({ service_tag, serial }: Hardware) => [service_tag, serial].filter((text) => text !== null);

export function hasSerial(hardware: Hardware, serial: string): boolean {
  return serialsOf(hardware).some((own) => own.toLowerCase() === serial.trim().toLowerCase());
}

/** Undefined where the two have nothing that can be compared. */
export function isSameHardware(a: Hardware, b: Hardware): boolean | undefined {
  // Some makers leave one placeholder in every serial number, so a UUID that differs outweighs it.
  if (a.uuid && b.uuid && a.uuid !== b.uuid) return false;
  if (serialsOf(a).length > 0 && serialsOf(b).length > 0) return serialsOf(a).some((serial) => hasSerial(b, serial));
  if (a.uuid && b.uuid) return true;
  const [ours, theirs] = [hostCards(a), hostCards(b)];
  return ours.length > 0 && theirs.length > 0 ? ours.some((mac) => theirs.includes(mac)) : undefined;
}

/** Such as `Dell Inc. PowerEdge R750 with the serial number ABC1234`. */
export function describeMachine(hardware: Hardware): string {
  const [serial] = serialsOf(hardware);
  const kind = [hardware.manufacturer, hardware.model].filter(Boolean).join(" ") || "machine";
  return serial ? `${kind} with the serial number ${serial}` : `${kind} without a serial number`;
}

/** One line for each part. */
export function listParts({ firmware, cards, gpus, controllers }: Hardware): string[] {
  return [
    ...Object.entries(firmware ?? {}).map(([component, version]) => `${component} firmware ${version}`),
    ...(cards ?? []).map(({ id, mac, to_bmc }) => `card ${id}: ${mac}${to_bmc ? ", the link to the BMC" : ""}`),
    ...(gpus ?? []).map(({ id, model }) => `GPU ${id}${model ? `: ${model}` : ""}`),
    ...listStorage(controllers ?? []),
  ];
}
