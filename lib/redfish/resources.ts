import * as z from "zod";
import { parseLevel } from "../raid";
import { type RedfishClient, RedfishError } from "./client";
import { BMC_CARD, bytes, health, id, levels, lowerCase, mac, part, text, uuid } from "./values";

// The fields that we read of each kind of Redfish resource.

const link = z.object({ "@odata.id": z.string().max(2048) }).transform((value) => value["@odata.id"]);
const maybeLink = link.nullable().catch(null);
const links = z
  .array(link)
  .nullish()
  .transform((paths) => paths ?? []);
const status = part({ State: text, Health: health });

export const serviceRoot = z.object({ Systems: link });

/** Supermicro names itself only among the extensions. */
export const identity = serviceRoot
  .extend({ RedfishVersion: z.string(), Vendor: text, Oem: z.record(z.string(), z.unknown()).catch({}) })
  .transform(({ Vendor, Oem }) => ({ vendor: Vendor ?? text.parse(Object.keys(Oem)[0]) }));

const collection = z.object({ Members: z.array(link), "Members@odata.nextLink": z.string().nullish() });

/** The paths of a collection's members, from all of its pages. */
export async function membersOf(client: RedfishClient, path: string): Promise<string[]> {
  const members = new Set<string>();
  for (let next: string | null | undefined = path; next;) {
    const page: z.output<typeof collection> = await client.get(next, collection);
    const before = members.size;
    for (const member of page.Members) members.add(member);
    if (members.size > MOST_MEMBERS) throw new RedfishError("odd", `${path} has more than ${MOST_MEMBERS} members`);
    next = members.size > before ? page["Members@odata.nextLink"] : null;
  }
  return [...members];
}

const MOST_MEMBERS = 512;

/** Each member of a collection. Without a link there are none. */
export async function readMembers<T>(client: RedfishClient, path: string | null, schema: z.ZodType<T>): Promise<T[]> {
  return path ? Promise.all((await membersOf(client, path)).map((member) => client.get(member, schema))) : [];
}

export const system = z.object({
  Id: id,
  ...{ Manufacturer: text, Model: text, SerialNumber: text, SKU: text, UUID: uuid, BiosVersion: text },
  ...{ PowerState: text, Status: status },
  BootProgress: z.object({ LastState: text }).nullable().catch(null),
  ...{
    Bios: maybeLink,
    EthernetInterfaces: maybeLink,
    Storage: maybeLink,
    Processors: maybeLink,
    VirtualMedia: maybeLink,
    LogServices: maybeLink,
  },
  Links: part({ ManagedBy: links.catch([]), Chassis: links.catch([]) }),
});
export type System = z.output<typeof system>;

export const manager = z.object({ FirmwareVersion: text, VirtualMedia: maybeLink, LogServices: maybeLink });
export const logService = z.object({ Entries: maybeLink });
export const logPage = z.object({
  Members: z.array(part({ Created: text, Severity: text, Message: text })),
  "Members@odata.nextLink": z.string().nullish(),
});
export const slot = z.object({ MediaTypes: z.array(text).catch([]) });
export const chassis = z.object({ PCIeDevices: maybeLink });
export const pcieDevice = z.object({ Id: id, Model: text });
export const processor = z.object({ Id: id, ProcessorType: text, Model: text, Status: status });

export const card = z
  .object({ Id: id, MACAddress: mac, PermanentMACAddress: mac, Links: part({ HostInterface: maybeLink }) })
  .transform(({ Id, MACAddress, PermanentMACAddress, Links }) => ({
    id: Id,
    mac: MACAddress ?? PermanentMACAddress,
    to_bmc: Links.HostInterface !== null || Id === BMC_CARD,
  }));

/** Null where the controller does not list its types. */
export const controller = z
  .object({ SupportedRAIDTypes: z.array(z.unknown()).nullable().catch(null) })
  .transform(({ SupportedRAIDTypes: types }) => types && { isEmpty: types.length === 0, levels: levels.parse(types) });

export const storage = z.object({
  Id: id,
  Name: text,
  StorageControllers: z.array(controller).catch([]),
  Controllers: maybeLink,
  Drives: links.pipe(z.array(z.string()).max(MOST_MEMBERS)),
  Volumes: maybeLink,
});

export const drive = z
  .object({
    Id: id,
    ...{ CapacityBytes: bytes, MediaType: lowerCase, Protocol: lowerCase, Model: text, SerialNumber: text },
    ...{ Status: status, FailurePredicted: z.boolean().catch(false) },
  })
  .transform(({ Status, FailurePredicted, ...found }) => ({
    ...{ id: found.Id, size: found.CapacityBytes, media: found.MediaType, protocol: found.Protocol },
    ...{ model: found.Model, serial: found.SerialNumber, state: Status.State },
    health: FailurePredicted && Status.Health !== "Critical" ? ("Warning" as const) : Status.Health,
  }));

const identifier = part({ DurableName: lowerCase, DurableNameFormat: text });

export const volume = z
  .object({
    Id: id,
    ...{ Name: text, RAIDType: text, VolumeType: text, CapacityBytes: bytes },
    Identifiers: z.array(identifier).catch([]),
    Links: part({ Drives: links.catch([]) }),
  })
  .transform(({ Id, Name, RAIDType, VolumeType, CapacityBytes, Identifiers, Links }) => {
    const naa = Identifiers.find(({ DurableNameFormat }) => DurableNameFormat === "NAA")?.DurableName;
    const digits = naa?.replace(/^(0x|naa\.)|[:-]/g, "") ?? "";
    return {
      id: Id,
      name: Name,
      level: RAIDType === "None" ? "JBOD" : (parseLevel(RAIDType) ?? RAIDType?.replace(/^RAID/, "") ?? null),
      size: CapacityBytes,
      wwn: /^([\da-f]{16}){1,2}$/.test(digits) && /[^0]/.test(digits) ? `0x${digits}` : null,
      drivePaths: Links.Drives,
      /** Dell lists each plain drive as a volume too. */
      isPlainDrive: !RAIDType && VolumeType === "RawDevice",
    };
  });
