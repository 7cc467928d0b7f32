import { mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bootstrapDebian, cached, placeFor, runQuietly } from "../../server/host";

const PACKAGES = ["linux-image-cloud-amd64", "systemd-sysv", "udev", "iproute2", "network-manager", "ignition"];
const IGNITION = "/usr/lib/dracut/modules.d/30ignition/ignition -platform file -root / -log-to-stdout";

const FILES = {
  // CoreOS and Flatcar run Ignition in their initramfs. Here it runs before systemd, on the config that the second disk holds.
  "first-boot": `#!/bin/sh -e
export PATH=/usr/sbin:/usr/bin IGNITION_CONFIG_FILE=/run/config.ign
tr -d '\\0' </dev/vdb >$IGNITION_CONFIG_FILE
# Ignition always labels its files for SELinux, which this system lacks.
mkdir -p /etc/selinux && echo SELINUXTYPE=none >/etc/selinux/config && ln -s true /usr/bin/setfiles
${IGNITION} -stage fetch-offline
${IGNITION} -stage files
systemctl --root / enable "$manager" report.service
exec /sbin/init
`,
  report: `#!/bin/sh
while sleep 2; do
  echo "links $(ip -json -details address)"
  echo "routes $(ip -json route)"
  echo "routes6 $(ip -json -6 route)"
  echo resolver $(cat /run/NetworkManager/resolv.conf /run/systemd/netif/state 2>/dev/null)
  echo "hostname $(cat /proc/sys/kernel/hostname)"
  echo keys $(cat /home/core/.ssh/authorized_keys.d/ignition /home/core/.ssh/authorized_keys 2>/dev/null)
  echo "motd $(cat /etc/motd)"
done >/dev/ttyS1
`,
  "etc/systemd/system/report.service": "[Service]\nExecStart=/report\n\n[Install]\nWantedBy=multi-user.target\n",
};

/**
 * A folder with the `kernel`, `initrd` and `root` disk of a Debian 12 that takes all its settings from Ignition. It starts
 * the network service that the kernel's `manager=` names, and keeps reporting how it stands on its second serial port.
 */
export function ensureIgnitionSystem(): string {
  return cached(placeFor("ignition-system", [PACKAGES, FILES]), (scratch) => {
    const tree = bootstrapDebian(scratch, "bookworm", ["--variant=apt", `--include=${PACKAGES.join()}`]);
    for (const [path, text] of Object.entries(FILES)) {
      mkdirSync(dirname(join(tree, path)), { recursive: true });
      writeFileSync(join(tree, path), text, { mode: path.startsWith("etc/") ? 0o644 : 0o755 });
    }
    runQuietly("chroot", [tree, "systemctl", "disable", "NetworkManager"]);
    const system = join(scratch, "system");
    mkdirSync(system);
    renameSync(realpathSync(join(tree, "vmlinuz")), join(system, "kernel"));
    renameSync(realpathSync(join(tree, "initrd.img")), join(system, "initrd"));
    runQuietly("mke2fs", ["-t", "ext4", "-d", tree, join(system, "root"), "1G"]);
    return system;
  });
}
