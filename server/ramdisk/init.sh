#!/bin/sh
# The first process of the agent's ramdisk.
export PATH=/usr/sbin:/usr/bin LANG=C.UTF-8

mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t tmpfs tmpfs /run
mkdir -p /dev/pts /dev/shm /run/lock
mount -t devpts devpts /dev/pts
mount -t tmpfs tmpfs /dev/shm
modprobe efivarfs && mount -t efivarfs efivarfs /sys/firmware/efi/efivars
echo agent >/proc/sys/kernel/hostname
ip link set lo up

# udev loads the drivers, and assembles the software arrays that it finds.
/usr/lib/systemd/systemd-udevd --daemon
udevadm trigger --type=subsystems --action=add
udevadm trigger --type=devices --action=add
udevadm settle
acpid

# The boot ISO holds the node's network_data. A BMC's drive is on USB, and may show up late.
iso=/run/boot-iso
mkdir "$iso"
if grep -qw boot_method=vmedia /proc/cmdline; then
  for _ in $(seq 60); do
    # A partition of this type is the config drive of an installed system, and says nothing about this boot.
    drive=$(lsblk -nrpo NAME,TYPE,TRAN,FSTYPE | grep -Em 1 ' (rom [a-z]*|disk usb) iso9660$' | cut -d ' ' -f 1)
    [ -n "$drive" ] && mount -t iso9660 -o ro "$drive" "$iso" && break
    sleep 1
  done
fi
python3 /usr/local/lib/network.py "$iso/openstack/latest/network_data.json"
umount "$iso"
python3 /usr/local/lib/clock.py
/usr/local/lib/rescue.sh &

# Ironic collects this log when a step fails.
while true; do
  ironic-python-agent --config-dir /etc/ironic-python-agent.d 2>&1 | tee -a /var/log/ironic-python-agent.log
  sleep 5
done
