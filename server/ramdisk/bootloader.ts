import { join } from "node:path";
import { cached, ensurePrograms, type Packages, placeFor, runQuietly, unpackPackages } from "../host";

// Under Secure Boot, a shim revokes older GRUBs for good. Unstable's may revoke those that images still have.
const PACKAGES: Packages = { suite: "trixie", whole: ["base-files"], alone: ["shim-signed", "grub-efi-amd64-signed"] };

const FILES = {
  "BOOTX64.EFI": "usr/lib/shim/shimx64.efi.signed",
  "grubx64.efi": "usr/lib/grub/x86_64-efi-signed/grubx64.efi.signed",
};

/** Where on the boot ISO Debian's GRUB looks for its menu. */
export const DEBIAN_GRUB_MENU = "EFI/debian/grub.cfg";

/** The EFI system partition of the boot ISOs: a FAT image with Debian's signed shim and GRUB. */
export function ensureBootloader(): string {
  return cached(placeFor("bootloader", [PACKAGES, FILES]), (scratch) => {
    ensurePrograms({ mformat: "mtools" });
    const tree = unpackPackages(scratch, PACKAGES);
    const image = join(scratch, "esp");
    runQuietly("mformat", ["-i", image, "-C", "-T", "16384", "::"]);
    runQuietly("mmd", ["-i", image, "::EFI", "::EFI/BOOT"]);
    for (const [name, path] of Object.entries(FILES)) {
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
