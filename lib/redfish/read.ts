import { withoutBlanks } from "../json";
import { show } from "../problem";
import type { Controller } from "../raid";
import { type Access, type ReadOptions, type RedfishClient, RedfishError, withClient } from "./client";
import { isDell, type Card, type Gpu, type Hardware } from "./hardware";
import { membersOf, readMembers, type System } from "./resources";
import * as resources from "./resources";

/** A machine, as its BMC shows it now. */
export interface Found {
  hardware: Hardware;
  /** The path of its system, and those of the BMC's other systems. */
  system: string;
  otherSystems: string[];
  /** Why some part of the hardware is not known, if it is. */
  gaps: string[];
}

/** Throws a `RedfishError` if not even the system can be read. A part that cannot is left unknown as a whole. */
export function readHardware(access: Access, options: ReadOptions = {}): Promise<Found> {
  return withClient(access, options, async (client) => {
    const paths = await systemsOf(client);
    const host = await findHost(client, paths, access.system);
    const gaps: string[] = [];
    const hardware = await readSystem(client, host, gaps);
    return { hardware, system: host.path, otherSystems: paths.filter((path) => !isSamePath(path, host.path)), gaps };
  });
}

/** The paths of the BMC's systems. The list is the first request with the password, and no other is under way. */
export async function systemsOf(client: RedfishClient): Promise<string[]> {
  const { Systems } = await client.root(resources.serviceRoot);
  return membersOf(client, Systems);
}

/** HPE's links differ from its paths in case and in a last slash. */
const isSamePath = (a: string, b: string) => a.toLowerCase().replace(/\/$/, "") === b.toLowerCase().replace(/\/$/, "");
export const lastSegment = (path: string) => path.replace(/\/$/, "").replace(/.*\//, "");

interface Host {
  path: string;
  system: System;
  /** Systems without a BIOS, such as a board of GPUs, where they can only belong to this one. */
  boards: System[];
}

/** A BMC with more systems than this serves an enclosure or a cloud, and they are not all read. */
const FEW_SYSTEMS = 4;

export async function findHost(client: RedfishClient, paths: string[], named: string | undefined): Promise<Host> {
  const read = async (path: string) => ({ path, system: await client.get(path, resources.system) });
  const all = paths.length <= FEW_SYSTEMS ? await Promise.all(paths.map(read)) : [];
  const hosts = all.length === 1 ? all : all.filter(({ system }) => system.Bios);
  const [only] = hosts.length === 1 ? hosts : [];
  if (only && (!named || isSamePath(named, only.path))) {
    return { ...only, boards: all.filter((other) => other !== only).map(({ system }) => system) };
  }
  const shown = paths.slice(0, 20).map(show);
  const listed = `It has ${shown.join(", ") || "none"}`;
  if (!named)
    throw new RedfishError("system", `The address does not say which of the BMC's systems is meant. ${listed}`);
  try {
    return { ...(await read(named)), boards: [] };
  } catch (error) {
    if (!(error instanceof RedfishError) || error.status !== 404) throw error;
    throw new RedfishError("system", `The BMC has no system ${JSON.stringify(named)}. ${listed}`);
  }
}

async function readSystem(client: RedfishClient, { system, boards }: Host, gaps: string[]): Promise<Hardware> {
  const orUnknown = <T>(reading: Promise<T>, causes = gaps) =>
    reading.catch((error: unknown) => {
      if (!(error instanceof RedfishError)) throw error;
      causes.push(error.message);
      return null;
    });
  const [managerPath] = system.Links.ManagedBy;
  const [cards, controllers, gpus, manager] = await Promise.all([
    orUnknown(readCards(client, system)),
    orUnknown(readControllers(client, system)),
    orUnknown(readGpus(client, system, boards)),
    managerPath ? orUnknown(client.get(managerPath, resources.manager)) : null,
  ]);
  const { Manufacturer: manufacturer, PowerState, BootProgress } = system;
  const power = PowerState === null ? null : PowerState === "Off" ? "off" : "on";
  // A BMC may learn of the drives only while the machine runs.
  const isBlind = power === "off" && !controllers?.some(({ drives }) => drives.length > 0);
  return {
    manufacturer,
    model: system.Model,
    serial: system.SerialNumber,
    // Other makers put a part number there, which all machines of a model share.
    service_tag: isDell({ manufacturer }) ? system.SKU : null,
    uuid: system.UUID,
    power,
    boot_progress: BootProgress && (BootProgress.LastState ?? "None"),
    health: system.Status.Health,
    cards,
    controllers: isBlind ? null : controllers,
    gpus,
    firmware: withoutBlanks({ bios: system.BiosVersion, bmc: manager?.FirmwareVersion }),
    // Few machines need them, so a BMC that fails to list them has no gap.
    media: await orUnknown(readMedia(client, [system.VirtualMedia, manager?.VirtualMedia ?? null]), []),
  };
}

/** Redfish has moved them from the manager to the system. */
async function readMedia(client: RedfishClient, places: (string | null)[]): Promise<string[]> {
  const slots = await readMembers(client, places.find(Boolean) ?? null, resources.slot);
  return [...new Set(slots.flatMap(({ MediaTypes }) => MediaTypes.filter((type) => type !== null)))];
}

async function readCards(client: RedfishClient, { EthernetInterfaces }: System): Promise<Card[]> {
  const cards = await readMembers(client, EthernetInterfaces, resources.card);
  return cards.flatMap(({ id, mac, to_bmc }) => (mac ? { id, mac, to_bmc } : []));
}

/** In the BMC's order, which decides where Ironic finds a drive. */
async function readControllers(client: RedfishClient, { Storage }: System): Promise<Controller[]> {
  const all = await readMembers(client, Storage, resources.storage);
  return Promise.all(
    all.map(async ({ Id, Name, StorageControllers, Controllers, Drives, Volumes }) => {
      const [drives, volumes, [firstPath]] = await Promise.all([
        Promise.all(Drives.map((path) => client.get(path, resources.drive))),
        readMembers(client, Volumes, resources.volume),
        Controllers ? membersOf(client, Controllers) : [],
      ]);
      // Redfish has two places for a controller. Older Ironic looks only at the first, and newer prefers the second.
      const views = [
        ...StorageControllers.slice(0, 1),
        ...(firstPath ? [await client.get(firstPath, resources.controller)] : []),
      ];
      const buildsNone = !Volumes || views.length === 0 || views.some((view) => view?.isEmpty);
      const idOf = (path: string) => drives[Drives.findIndex((own) => isSamePath(own, path))]?.id ?? lastSegment(path);
      const real = volumes.filter(({ isPlainDrive }) => !isPlainDrive);
      return {
        id: Id,
        name: Name,
        levels: buildsNone ? [] : (views.findLast(Boolean)?.levels ?? null),
        declines_raid: StorageControllers.length > 0 && views.every((view) => view?.isEmpty),
        drives,
        volumes: Volumes
          ? real.map(({ drivePaths, isPlainDrive, ...rest }) => ({ ...rest, drives: drivePaths.map(idOf) }))
          : null,
      };
    }),
  );
}

async function readGpus(client: RedfishClient, system: System, boards: System[]): Promise<Gpu[]> {
  const lists = await Promise.all(
    [system, ...boards].map(({ Processors }) => readMembers(client, Processors, resources.processor)),
  );
  const gpus = lists.flat().filter(({ ProcessorType, Status }) => ProcessorType === "GPU" && Status.State !== "Absent");
  const [chassisPath] = system.Links.Chassis;
  if (gpus.length > 0 || !chassisPath) return gpus.map(({ Id, Model }) => ({ id: Id, model: Model }));

  // Supermicro lists them only among the chassis' cards.
  const { PCIeDevices } = await client.get(chassisPath, resources.chassis);
  const paths = PCIeDevices ? await membersOf(client, PCIeDevices) : [];
  const named = paths.filter((path) => /^GPU/i.test(lastSegment(path)));
  const devices = await Promise.all(named.map((path) => client.get(path, resources.pcieDevice)));
  return devices.map(({ Id, Model }) => ({ id: Id, model: Model }));
}
