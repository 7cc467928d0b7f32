import { join } from "node:path";
import { cached, ensurePrograms, type Packages, placeFor, runQuietly, unpackPackages } from "../host";

// Unstable's shim may revoke more GRUBs than stable's.
const PACKAGES: Packages = { suite: "trixie", whole: ["base-files"], alone: ["shim-signed", "grub-efi-amd64-signed"] };

const SHIM = "usr/lib/shim/shimx64.efi.signed";
const GRUB = "usr/lib/grub/x86_64-efi-signed/grubx64.efi.signed";

/** Where on the boot ISO Debian's GRUB looks for its menu. */
export const DEBIAN_GRUB_MENU = "EFI/debian/grub.cfg";

/**
 * The EFI system partition of the boot ISOs: a FAT image with Debian's GRUB. Secure Boot starts that only through a
 * shim, which then writes into the firmware that older GRUBs are revoked. The user's images may still have one.
 */
export function ensureBootloader(secureBoot: boolean): string {
  const files: Record<string, string> = secureBoot
    ? { "BOOTX64.EFI": SHIM, "grubx64.efi": GRUB }
    : { "BOOTX64.EFI": GRUB };
  return cached(placeFor("bootloader", [PACKAGES, files]), (scratch) => {
    ensurePrograms({ mformat: "mtools" });
    const tree = unpackPackages(scratch, PACKAGES);
    const image = join(scratch, "esp");
    runQuietly("mformat", ["-i", image, "-C", "-T", "16384", "::"]);
    runQuietly("mmd", ["-i", image, "::EFI", "::EFI/BOOT"]);
    for (const [name, path] of Object.entries(files)) {
      runQuietly("mcopy", ["-i", image, join(tree, path), `::EFI/BOOT/${name}`]);
    }
    return image;
  });
}

/** The folder with iPXE's loaders for a network boot. */
export function ensureNetworkLoaders(): string {
  const packages: Packages = { suite: "trixie", whole: ["base-files"], alone: ["ipxe"] };
  return cached(placeFor("ipxe", packages), (scratch) => join(unpackPackages(scratch, packages), "usr/lib/ipxe"));
}
