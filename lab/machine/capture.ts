import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { BiosValue } from "./bios";
import { type Controller, type Drive, GiB, type Volume } from "./disks";
import type { MachineOptions } from "./machine";
import { lastSegment, root } from "./redfish";

// A capture is one gzipped JSON object, from each path of a real BMC to the body that it gave.

type Link = { "@odata.id": string };

/** The fields of any resource that the lab goes by. */
export interface Body extends Partial<Record<LinkName, Link>>, Partial<Link> {
  Id?: string;
  Members?: Link[];
  Drives?: Link[];
  Links?: { Drives?: Link[]; HostInterface?: Link };
  Status?: { State?: string; Health?: string };
  Boot?: object;
  BootProgress?: { LastState?: string };
  PowerState?: string;
  MACAddress?: string;
  Attributes?: Record<string, BiosValue>;
  "@Redfish.Settings"?: { SettingsObject?: Link };
  Actions?: Record<string, { target?: string }>;
  StorageControllers?: Body[];
  SupportedRAIDTypes?: string[];
  RAIDType?: string | null;
  CapacityBytes?: number;
  MediaType?: string;
  MediaTypes?: string[];
  Protocol?: string;
  SerialNumber?: string;
}
type LinkName = "Systems" | "Bios" | "SecureBoot" | "Storage" | "EthernetInterfaces" | "Controllers" | "Volumes";

/** HPE's links differ from its paths in case and in a last slash. */
export const normalPath = (path: string) => path.toLowerCase().replace(/\/$/, "");

export class Capture {
  readonly bodies: Map<string, Body>;
  /** The path of the host, which is the system with a BIOS. */
  readonly system: string;
  readonly host: Body;

  constructor(
    readonly name: string,
    tree: Record<string, Body>,
  ) {
    this.bodies = new Map(Object.entries(tree).map(([path, body]) => [normalPath(path), body]));
    const host = this.members(this.at(root)?.Systems).find(({ Bios }) => Bios);
    if (!host?.["@odata.id"]) throw new Error(`The capture ${name} has no system with a BIOS.`);
    this.host = host;
    this.system = host["@odata.id"].replace(/\/$/, "");
  }

  at(target: string | Link | undefined): Body | undefined {
    return target ? this.bodies.get(normalPath(typeof target === "string" ? target : target["@odata.id"])) : undefined;
  }

  members(collection: Link | undefined): Body[] {
    return (this.at(collection)?.Members ?? []).flatMap((member) => this.at(member) ?? []);
  }

  get storages(): Body[] {
    return this.members(this.host.Storage);
  }

  /** The machine as it was when it was captured. */
  get options(): MachineOptions {
    const { host } = this;
    const cards = this.members(host.EthernetInterfaces).filter(({ Links }) => !Links?.HostInterface);
    const [mac, ...macs] = cards.flatMap(({ MACAddress }) => MACAddress?.toLowerCase() || []);
    const progress = host.BootProgress?.LastState;
    return {
      ...(mac && { macs: [mac, ...macs] }),
      running: host.PowerState === "On",
      biosRegistry: [],
      bios: this.at(host.Bios)?.Attributes ?? {},
      controllers: this.storages.map((storage) => this.controllerOf(storage)),
      drives: this.storages.flatMap((storage) => this.drivesOf(storage)),
      volumes: this.storages.flatMap((storage) => this.volumesOf(storage)),
      faults: {
        bootProgress: progress === undefined ? undefined : progress === "OSRunning" ? "true" : "stuck",
        ...(!mac && { listedCards: 0 }),
      },
    };
  }

  private controllerOf({ Id = "", Controllers, StorageControllers, Volumes }: Body): Controller {
    const [first] = [...this.members(Controllers), ...(StorageControllers ?? [])];
    return { id: Id, levels: Volumes && (first?.SupportedRAIDTypes ?? []).map(levelOf) };
  }

  private drivesOf({ Id: controller = "", Drives = [] }: Body): Drive[] {
    return Drives.flatMap((drive) => this.at(drive) ?? []).map((drive) => ({
      ...{ id: drive.Id ?? "", controller, sizeGb: (drive.CapacityBytes ?? 0) / GiB, protocol: drive.Protocol ?? "" },
      ...{ media: drive.MediaType === "HDD" ? "HDD" : "SSD", serial: drive.SerialNumber, state: drive.Status?.State },
    }));
  }

  private volumesOf({ Id: controller = "", Volumes }: Body): Volume[] {
    return this.members(Volumes).flatMap(({ Id: id = "", RAIDType, CapacityBytes = 0, Links }) => {
      const drives = (Links?.Drives ?? []).map((drive) => lastSegment(drive["@odata.id"]));
      return RAIDType ? { id, controller, level: levelOf(RAIDType), sizeGb: CapacityBytes / GiB, drives } : [];
    });
  }
}

const levelOf = (raidType: string) => raidType.replace(/^RAID/, "").replace(/^([156])0$/, "$1+0");

const SUFFIX = ".json.gz";

/** Every capture in a folder, by the name of its file. */
export function readCaptures(folder: string): Capture[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(SUFFIX));
  if (files.length === 0) throw new Error(`${folder} has no capture. Each is a file that ends in ${SUFFIX}.`);
  return files.sort().map((file) => {
    const tree = JSON.parse(gunzipSync(readFileSync(join(folder, file))).toString()) as Record<string, Body>;
    return new Capture(file.slice(0, -SUFFIX.length), tree);
  });
}
