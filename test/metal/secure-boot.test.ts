import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureBootloader } from "../../server/ramdisk/bootloader";
import { cleanUp, until } from "../acceptance/support/shared";
import { emptyFolder } from "../acceptance/support/up";

const FIRMWARE = "/usr/share/OVMF";

/** Starts a machine from the bootloader, with Microsoft's keys enrolled. Returns its console, and its variables after. */
async function bootUnderSecureBoot(esp: string) {
  const folder = emptyFolder();
  copyFileSync(join(FIRMWARE, "OVMF_VARS_4M.ms.fd"), join(folder, "vars.fd"));
  const args = [
    ["-machine", "q35,smm=on,graphics=off", "-accel", "tcg", "-nodefaults", "-display", "none"],
    ["-serial", "file:console.log", "-global", "driver=cfi.pflash01,property=secure,value=on"],
    ["-drive", `if=pflash,format=raw,readonly=on,file=${FIRMWARE}/OVMF_CODE_4M.ms.fd`],
    ["-drive", "if=pflash,format=raw,file=vars.fd", "-drive", `if=virtio,format=raw,readonly=on,file=${esp}`],
  ].flat();
  const qemu = spawn("qemu-system-x86_64", args, { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  cleanUp(() => qemu.kill());
  const read = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "latin1") : "");
  await until(() => /grub>|Access Denied/.test(read("console.log")), "the firmware to start or refuse GRUB");
  qemu.kill();
  await once(qemu, "exit");
  return { console: read("console.log"), variables: read("vars.fd") };
}

test("by default, a machine with Secure Boot on revokes nothing", async () => {
  const { console, variables } = await bootUnderSecureBoot(ensureBootloader(false));
  expect([console.includes("Access Denied"), variables.includes("sbat,")]).toEqual([true, false]);
});

test("with --secure-boot it starts GRUB, and does not revoke Debian 12's", async () => {
  const { console, variables } = await bootUnderSecureBoot(ensureBootloader(true));
  expect(console).toContain("grub>");
  const [, lowestAllowed] = /sbat,1,\d{10}\nshim,\d+\ngrub,(\d+)/.exec(variables);
  const grub = readFileSync(join(process.env.METAL_OLDEST_GRUB, "grubx64.efi.signed"), "latin1");
  expect(Number(/\ngrub,(\d+),/.exec(grub)[1])).toBeGreaterThanOrEqual(Number(lowestAllowed));
});
