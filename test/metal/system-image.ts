import { closeSync, ftruncateSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { bootstrapDebian, cached, placeFor, runQuietly } from "../../server/host";

const MiB = 2 ** 20;
const PACKAGES = [
  ["linux-image-cloud-amd64", "systemd-sysv", "udev", "mdadm", "grub-efi-amd64-bin"],
  ["cloud-init", "netplan.io", "iproute2"],
].flat();

/** The system serves the files of this folder over HTTP, on this port. */
export const SERVICE = { folder: "/run/served", port: 8080 };

const FILES = {
  "etc/fstab": "LABEL=root / ext4 defaults 0 0\n",
  // The tree would otherwise keep the name servers of the machine that built it.
  "etc/resolv.conf": "",
  // There is no metadata service to look for, and no SSH server that needs host keys.
  "etc/cloud/cloud.cfg.d/99-lab.cfg": [
    "datasource_list: [ConfigDrive]",
    "ssh_genkeytypes: []",
    "cloud_init_modules: [set_hostname, users-groups, ssh]",
    "cloud_config_modules: []",
    "cloud_final_modules: [scripts-user]",
  ].join("\n"),
  "etc/systemd/system/served.service": `[Service]
ExecStart=python3 -m http.server --directory ${SERVICE.folder} ${SERVICE.port}

[Install]
WantedBy=multi-user.target
`,
};
const UNITS = ["systemd-networkd.service", "served.service"];

// The agent copies the ESP out of the array, so GRUB has to find the system inside it.
const GRUB_MODULES = ["part_gpt", "mdraid1x", "ext2", "fat", "search", "search_label", "linux", "boot"];
const GRUB_SCRIPT = `search --label root --set=root
linux /vmlinuz root=LABEL=root console=ttyS0 quiet
initrd /initrd.img
boot
`;

/** A whole-disk qcow2 of Debian 12, which has no network but the one that cloud-init configures. */
export function ensureSystemImage(): string {
  return cached(placeFor("system-image", [PACKAGES, FILES, UNITS, GRUB_MODULES, GRUB_SCRIPT]), (scratch) => {
    const tree = bootstrapDebian(scratch, "bookworm", [
      "--variant=apt",
      `--include=${PACKAGES.join()}`,
      ...["doc", "man", "locale"].map((name) => `--dpkgopt=path-exclude=/usr/share/${name}/*`),
    ]);
    for (const [path, text] of Object.entries({ ...FILES, "boot/early.cfg": GRUB_SCRIPT })) {
      mkdirSync(dirname(join(tree, path)), { recursive: true });
      writeFileSync(join(tree, path), text);
    }
    runQuietly("chroot", [tree, "systemctl", "enable", ...UNITS]);
    const [raw, image] = [join(scratch, "disk.raw"), join(scratch, "disk.qcow2")];
    writeDisk(raw, tree, makeEsp(scratch, tree));
    runQuietly("qemu-img", ["convert", "-O", "qcow2", raw, image]);
    return image;
  });
}

function makeEsp(scratch: string, tree: string): string {
  const grub = ["-O", "x86_64-efi", "-p", "/", "-c", "/boot/early.cfg", "-o", "/boot/BOOTX64.EFI", ...GRUB_MODULES];
  runQuietly("chroot", [tree, "grub-mkimage", ...grub]);
  const esp = join(scratch, "esp");
  runQuietly("mformat", ["-i", esp, "-C", "-T", String((16 * MiB) / 512), "::"]);
  runQuietly("mmd", ["-i", esp, "::EFI", "::EFI/BOOT"]);
  runQuietly("mcopy", ["-i", esp, join(tree, "boot/BOOTX64.EFI"), "::EFI/BOOT/"]);
  return esp;
}

function writeDisk(raw: string, tree: string, esp: string): void {
  const disk = openSync(raw, "w");
  ftruncateSync(disk, 820 * MiB);
  writeSync(disk, readFileSync(esp), 0, undefined, 1 * MiB);
  closeSync(disk);
  runQuietly("sgdisk", ["--new=1:1M:+16M", "--typecode=1:ef00", "--new=2:17M:+800M", raw]);
  runQuietly("mke2fs", ["-t", "ext4", "-L", "root", "-d", tree, "-E", `offset=${17 * MiB}`, raw, "800M"]);
}
