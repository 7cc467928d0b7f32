import type { Packages } from "../host";

const words = (text: string) => text.trim().split(/\s+/);

const system = words(`
  base-files bash coreutils dash findutils grep sed mount util-linux util-linux-extra procps psmisc kmod udev
  ca-certificates iproute2 dhcpcd-base mawk dropbear-bin`);

const agentTools = words(`
  bsdextrautils dmidecode dosfstools e2fsprogs efibootmgr ethtool file gdisk hdparm ipmitool lshw mdadm nvme-cli parted
  pciutils qemu-utils smartmontools`);

const agentLibraries = words(`
  python3 python3-cheroot python3-cryptography python3-futurist python3-oslo.concurrency python3-oslo.config
  python3-oslo.log python3-oslo.utils python3-pbr python3-pint python3-psutil python3-pyudev python3-requests
  python3-stevedore python3-tenacity python3-voluptuous python3-werkzeug python3-zeroconf`);

const firmware = words(`
  firmware-bnx2 firmware-bnx2x firmware-intel-misc firmware-misc-nonfree firmware-qlogic firmware-realtek`);

/**
 * The kernel of Debian 13. That of unstable marks each new software array with its block size, and a system with an
 * older kernel, such as Debian 12, then refuses to assemble the array that it was installed on.
 */
export const kernelPackages: Packages = { suite: "trixie", whole: ["linux-image-amd64"] };

export const packages: Packages = {
  whole: [...system, ...agentTools, ...agentLibraries],
  // The agent's package would bring libguestfs and libvirt, tooz a client for every lock server, and acpid an init.
  alone: ["ironic-python-agent", "python3-tooz", "acpid", ...firmware],
};

/** What network cards and storage controllers of servers load, under /usr/lib/firmware. */
export const keptFirmware = words(`
  bnx2 bnx2x cxgb3 cxgb4 intel/ice qed rtl_nic tigon`);

const unneeded = words(`
  sound net/bluetooth net/mac80211 net/wireless drivers/accel drivers/bluetooth drivers/comedi drivers/gpu drivers/iio
  drivers/isdn drivers/media drivers/net/can drivers/net/wireless drivers/staging`);

/** No driver for a SAN loads without these. Cleaning erases every disk that it sees, and other servers may share a LUN. */
const sanTransports = words(`drivers/scsi/scsi_transport_fc.ko.xz drivers/scsi/scsi_transport_iscsi.ko.xz`);

/** A BMC shows up as such a card, often with one MAC address in every server, by which Ironic would confuse them. */
const bmcLinks = words(`cdc_eem cdc_ether cdc_ncm cdc_subset rndis_host`).map(
  (name) => `drivers/net/usb/${name}.ko.xz`,
);

/** Every other driver for storage, wired networks and USB stays. */
export const droppedModules = [...unneeded, ...sanTransports, ...bmcLinks];

/** A BMC reads the whole ramdisk over its slow link at each boot. */
export const droppedPaths = words(`
  boot var/cache var/lib/apt usr/share/doc usr/share/info usr/share/locale usr/share/man
  usr/lib/udev/hwdb.d usr/share/ieee-data usr/lib/x86_64-linux-gnu/gconv
  usr/lib/python3/dist-packages/babel/locale-data
  usr/lib/python3/dist-packages/ironic_python_agent/tests etc/ironic-python-agent/ironic-python-agent.conf`);
