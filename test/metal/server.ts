import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, copyFileSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../lab/http";
import { bmc, systemPath } from "../../lab/machine/bmc";
import { GiB } from "../../lab/machine/disks";
import { Machine } from "../../lab/machine/machine";
import { type ClientTls, send } from "../../server/http";

const FIRMWARE = "/usr/share/OVMF";
const RANGE_BYTES = 8 * 2 ** 20;

/** A BMC reads an ISO in ranges. */
async function download(url: string, file: string, tls: ClientTls | undefined): Promise<void> {
  const size = Number((await send(url, { method: "HEAD", tls })).headers["content-length"]);
  writeFileSync(file, "");
  for (let start = 0; start < size; start += RANGE_BYTES) {
    const headers = { range: `bytes=${start}-${start + RANGE_BYTES - 1}` };
    const { status, body } = await send(url, { headers, tls });
    if (status !== 206) throw new Error(`A range of the boot ISO was answered with ${status}`);
    appendFileSync(file, body);
  }
}

export interface ServerOptions {
  disksGb: number[];
  firmware?: "uefi" | "bios";
  hoursAhead?: number;
  /** For a boot ISO that comes over HTTPS. */
  tls?: ClientTls;
}

/** The MAC address of the USB card through which every server reaches its own BMC. */
const BMC_LINK = "be:3a:f2:b6:05:9f";

/** A server under QEMU's software emulation, behind the lab's Redfish BMC. */
export class Server {
  readonly machine = new Machine({ drives: [] });
  readonly disks: string[];
  /** Each start: from what, and the file with its console. */
  readonly boots: { from: "agent" | "disk"; console: string }[] = [];
  private qemu: ChildProcess | undefined;
  private switching: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly tap: string,
    private readonly options: ServerOptions,
  ) {
    copyFileSync(join(FIRMWARE, "OVMF_VARS_4M.fd"), join(folder, "vars.fd"));
    this.disks = options.disksGb.map((size, bay) => {
      const file = join(folder, `disk-${bay}.raw`);
      writeFileSync(file, "");
      truncateSync(file, size * GiB);
      return file;
    });
    this.machine.on("on", () => (this.switching = this.switching.then(() => this.start())));
    this.machine.on("off", () => (this.switching = this.switching.then(() => this.kill())));
  }

  /** Serves the BMC. Returns its address, and what ends the server. */
  async plugIn(): Promise<{ address: string; unplug: () => Promise<void> }> {
    const listener = await serve(bmc(this.machine));
    const unplug = async () => {
      await listener.close();
      await this.powerOff();
    };
    return { address: `redfish-virtualmedia+${listener.url}${systemPath(this.machine)}`, unplug };
  }

  async powerOff(): Promise<void> {
    this.machine.powerOff();
    await this.switching;
  }

  /** What a BMC does for a soft power-off. */
  pressPowerButton(): void {
    this.qemu.stdin.write("system_powerdown\n");
  }

  get agentBoots(): number {
    return this.boots.filter(({ from }) => from === "agent").length;
  }

  /** What the serial console has shown since the last start, if that was of this kind. */
  console(from: "agent" | "disk" = "disk"): string {
    const last = this.boots.at(-1);
    return last?.from === from && existsSync(last.console) ? readFileSync(last.console, "latin1") : "";
  }

  private async start(): Promise<void> {
    const { machine, folder } = this;
    const { firmware = "uefi", hoursAhead = 0, tls } = this.options;
    const fromNetwork = machine.bootedFrom === "Pxe";
    const iso = machine.bootedFrom === "Cd" ? machine.virtualMedia : undefined;
    const console = join(folder, `console-${this.boots.length}.log`);
    this.boots.push({ from: iso || fromNetwork ? "agent" : "disk", console });
    rmSync(join(folder, "cd.iso"), { force: true });
    if (iso) await download(iso, join(folder, "cd.iso"), tls);

    const uefi = [
      ["-drive", `if=pflash,format=raw,readonly=on,file=${FIRMWARE}/OVMF_CODE_4M.fd`],
      ["-drive", "if=pflash,format=raw,file=vars.fd"],
      ["-fw_cfg", `name=opt/org.tianocore/IPv4PXESupport,string=${fromNetwork ? "y" : "n"}`],
      ["-fw_cfg", "name=opt/org.tianocore/IPv6PXESupport,string=n"],
    ].flat();
    // Without a ROM in the card, UEFI uses its own PXE client, as a real server's does.
    const card = [`mac=${machine.mac}`, firmware === "uefi" && "romfile=", fromNetwork && "bootindex=0"].filter(
      Boolean,
    );
    // It has one processor. With two, a kernel that patches its own code now and then panics under emulation.
    const args = [
      ["-machine", "q35,graphics=off", "-accel", "tcg", "-cpu", "qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt", "-m", "3G"],
      ["-nodefaults", "-display", "none", "-no-reboot", "-serial", `file:${console}`, "-device", "virtio-rng-pci"],
      ["-monitor", "stdio", "-rtc", `base=${new Date(Date.now() + hoursAhead * 3_600_000).toISOString().slice(0, 19)}`],
      firmware === "uefi" ? uefi : [],
      ["-netdev", `tap,id=net,ifname=${this.tap},script=no,downscript=no`],
      ["-device", `virtio-net-pci,netdev=net,${card.join()}`],
      ["-device", "qemu-xhci", "-netdev", "hubport,id=bmc,hubid=0", "-device", `usb-net,netdev=bmc,mac=${BMC_LINK}`],
      ["-device", "virtio-scsi-pci"],
      this.disks.flatMap((file, bay) => [
        ...["-drive", `if=none,id=disk${bay},format=raw,cache=unsafe,discard=unmap,detect-zeroes=unmap,file=${file}`],
        ...["-device", `scsi-hd,drive=disk${bay},serial=bay${bay}`],
      ]),
      iso ? ["-drive", "if=none,id=cd,media=cdrom,file=cd.iso", "-device", "scsi-cd,drive=cd,bootindex=0"] : [],
    ].flat();
    const qemu = spawn("qemu-system-x86_64", args, { cwd: folder, stdio: ["pipe", "ignore", "inherit"] });
    this.qemu = qemu;
    qemu.on("exit", () => {
      if (this.qemu !== qemu) return;
      // The system has turned itself off.
      this.qemu = undefined;
      machine.powerOff();
    });
  }

  private async kill(): Promise<void> {
    const { qemu } = this;
    this.qemu = undefined;
    if (qemu?.kill("SIGKILL")) await once(qemu, "exit");
  }
}
