import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureBootloader } from "../../server/ramdisk/bootloader";

// SBAT is plain text in both programs. A shim lists first the revocations that it applies unasked.
test("the shim that boots the agent does not revoke Debian 12's GRUB", () => {
  const [, lowestAllowed] = /sbat,1,\d{10}\nshim,\d+\ngrub,(\d+)/.exec(readFileSync(ensureBootloader(), "latin1"));
  const grub = readFileSync(join(process.env.METAL_OLDEST_GRUB, "grubx64.efi.signed"), "latin1");
  expect(Number(/\ngrub,(\d+),/.exec(grub)[1])).toBeGreaterThanOrEqual(Number(lowestAllowed));
});
