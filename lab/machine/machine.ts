import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import { withoutBlanks } from "../../lib/json";
import type { Request } from "../http";
import { defaultBios, defaultValues, type BiosAttribute, type BiosValue } from "./bios";
import { unpackConfigDrive, type ConfigDrive, type PackedConfigDrive } from "./config-drive";
import {
  attachedArrays,
  attachedDisks,
  defaultController,
  defaultDrives,
  type Attached,
  type Controller,
  type Drive,
  type SoftwareArray,
  type Volume,
} from "./disks";

type Wiring = "id" | "macs" | "username" | "password" | "serviceTag" | "gpus";
type Parts = "controllers" | "drives" | "volumes" | "biosRegistry" | "raidApply" | "faults";

export interface MachineOptions extends Partial<Pick<Machine, Wiring | Parts>> {
  /** Values that differ from the registry's defaults. */
  bios?: Record<string, BiosValue>;
  /** Starts powered on, running a system that something else installed. */
  running?: boolean;
}

/** Each can be switched at any time. */
export interface Faults {
  /** Settings that the BMC accepts and then drops. Ironic 21.4 then sets maintenance, yet reaches manageable. */
  ignoredBios?: string[];
  /** The BMC lists no BIOS attributes until one has been written. */
  emptyBios?: boolean;
  /** The BMC refuses every BIOS change. */
  failBios?: boolean;
  /** The registry lists each enumeration's values by number, as Supermicro's does. */
  numberedRegistry?: boolean;
  /** The BMC has no attribute registry, so Ironic knows no types. */
  noRegistry?: boolean;
  /** The BMC names no volume's RAID type. */
  untypedVolumes?: boolean;
  /** The BMC gives no volume's WWN. */
  noWwns?: boolean;
  /** The controller builds each volume on these drives, whichever it is asked for. */
  substituteDrives?: string[];
  /** The BMC lists no storage while the machine is off. */
  blindWhenOff?: boolean;
  health?: "Warning" | "Critical";
  /** The BMC follows the boot: truly, or like Supermicro's without ever saying that a system runs. */
  bootProgress?: "true" | "stuck" | undefined;
  /** The MAC address of the link to the BMC, which is then listed as the first card, as Lenovo's is. */
  bmcCard?: string;
  /** The BMC lists only so many of the cards. */
  listedCards?: number;
  noSerial?: boolean;
  /** The BMC gives no amount of memory, which fails Ironic's inspection through it. */
  noMemory?: boolean;
  /** The GPUs are on a second system, which has no BIOS, as on NVIDIA's GB200. */
  secondSystem?: boolean;
  /** The BMC takes virtual media over HTTPS only, as OpenBMC does. */
  httpsMediaOnly?: boolean;
  /** The BMC refuses to create volumes. */
  failVolumes?: boolean;
  /** Firmware updates end in an error. */
  failFirmware?: boolean;
  /** Agent steps that fail, such as `erase_devices_metadata` or `write_image`. */
  failSteps?: string[];
  /** The system takes no notice when it is asked to shut down. */
  ignoresShutdown?: boolean;
  /** The BMC drops every connection, and the agent is silent. */
  dead?: boolean;
  /** Asked before each request. If it says so, the BMC drops the connection, or the agent answers with an error. */
  failRequest?: (part: "bmc" | "agent", request: Request) => boolean;
}

export interface InstalledSystem {
  /** The agent step that wrote it. */
  step: string;
  /** The lasting name of the disk or array, whatever it was called in that boot. */
  device: string;
  url?: string;
  checksum?: string;
  args?: unknown;
  configDrive?: PackedConfigDrive;
}

const randomMac = () => `52${randomBytes(5).toString("hex").replace(/../g, ":$&")}`;

/** The state of one server. Its BMC and its agent are two views of this. */
export class Machine extends EventEmitter<{ on: []; off: []; release: [] }> {
  /** The Redfish system ID. */
  readonly id: string = randomBytes(4).toString("hex");
  readonly macs: [string, ...string[]] = [randomMac()];
  /** Makes it a Dell, whose service tag is not its serial number. */
  readonly serviceTag: string | undefined;
  readonly gpus: number = 0;
  readonly controllers: Controller[] = [defaultController];
  readonly drives: Drive[] = defaultDrives;
  readonly biosRegistry: BiosAttribute[] = defaultBios;
  /** Whether the controller changes volumes at once, or through a task that needs a reboot. */
  readonly raidApply: "immediate" | "on-reset" = "immediate";
  username = "admin";
  password = "bmc-s3cret";
  faults: Faults;

  power: "On" | "Off";
  boot = { target: "None", enabled: "Disabled", mode: "UEFI" };
  /** What the machine last started from: Pxe, Cd or Hdd. */
  bootedFrom = "Hdd";
  secureBoot = false;
  virtualMedia: string | undefined;
  bios: Record<string, BiosValue>;
  pendingBios: Record<string, BiosValue> = {};
  /** The URLs of the firmware images that were flashed, in order. */
  readonly firmware: string[] = [];
  /** Hardware RAID. */
  volumes: Volume[];
  /** Software RAID. */
  arrays: SoftwareArray[] = [];
  /** It outlives the system that it was made for, and goes with the other arrays. */
  efiArray: SoftwareArray | undefined;
  /** The system on the disks, until something erases it. */
  image: InstalledSystem | undefined;

  /** The hash of the password that the rescue ramdisk was given, until the machine is turned off. */
  rescuePassword: string | undefined;

  bootCount = 0;
  refusedLogins = 0;
  /** How often the system was asked to shut down, as opposed to having its power cut. */
  shutdownCount = 0;
  /** Erase steps that the agent ran. */
  eraseCount = 0;
  /** The disks and arrays that the last of them reached. */
  erasedDevices: string[] = [];
  deployCount = 0;
  /** What was done, in order: `power on`, `bios`, `create volume`, `deploy.write_image` and so on. */
  readonly history: string[] = [];

  private readonly held = new Set<string>();
  private readonly atPowerOn: (() => void)[] = [];

  constructor({ volumes = [], bios, faults, running, ...given }: MachineOptions = {}) {
    super();
    Object.assign(this, withoutBlanks<unknown>(given));
    this.volumes = [...volumes];
    this.bios = { ...defaultValues(this.biosRegistry), ...bios };
    this.faults = { ...faults };
    this.power = running ? "On" : "Off";
    if (running) this.image = { step: "installed elsewhere", device: "/dev/sda" };
  }

  get mac(): string {
    return this.macs[0];
  }

  get allArrays(): SoftwareArray[] {
    return this.efiArray && this.arrays.length > 0 ? [...this.arrays, this.efiArray] : this.arrays;
  }

  /** The block devices of this boot, in the agent's order: disks, whether members or not, and then arrays. */
  get attached(): Attached[] {
    const disks = attachedDisks(this.drives, this.volumes, this.bootCount);
    return [...disks, ...attachedArrays(this.allArrays, disks, this.bootCount)];
  }

  get disks() {
    return this.attached.map(({ device }) => device);
  }

  get configDrive(): ConfigDrive | undefined {
    return this.image?.configDrive ? unpackConfigDrive(this.image.configDrive) : undefined;
  }

  /**
   * Keeps an agent step running until the returned function is called. "boot" keeps the agent from calling Ironic.
   * "post" keeps the machine in its self-test, before new BIOS values show.
   */
  hold(step: string): () => void {
    this.held.add(step);
    return () => {
      this.held.delete(step);
      this.emit("release");
    };
  }

  isHeld(step: string): boolean {
    return this.held.has(step);
  }

  whenPoweredOn(work: () => void): void {
    this.atPowerOn.push(work);
  }

  powerOn(): void {
    if (this.power === "On") return;
    this.power = "On";
    this.bootCount += 1;
    this.history.push("power on");
    this.start();
  }

  private start(): void {
    if (this.power === "Off") return;
    if (this.isHeld("post")) return void this.once("release", () => this.start());
    for (const [name, value] of Object.entries(this.pendingBios)) {
      if (!this.faults.ignoredBios?.includes(name)) this.bios[name] = value;
    }
    this.pendingBios = {};
    for (const work of this.atPowerOn.splice(0)) work();
    // Supermicro attaches virtual media by USB.
    const target = this.boot.target === "UsbCd" ? "Cd" : this.boot.target;
    this.bootedFrom = this.boot.enabled === "Disabled" || target === "None" ? "Hdd" : target;
    if (this.boot.enabled === "Once") this.boot = { ...this.boot, target: "None", enabled: "Disabled" };
    this.emit("on");
  }

  powerOff(): void {
    if (this.power === "Off") return;
    this.power = "Off";
    this.rescuePassword = undefined;
    this.history.push("power off");
    this.emit("off");
  }
}
