export { DEBIAN_GRUB_MENU, ensureBootloader, ensureNetworkLoaders } from "./bootloader";
export { ensureAgent } from "./ramdisk";
