export { DEBIAN_GRUB_MENU, ensureBootloader } from "./bootloader";
export { ensureAgent } from "./ramdisk";
