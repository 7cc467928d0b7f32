import { spawnSync } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { hclString } from "../acceptance/support";
import { sshKeyPair } from "../lib/network/keys";
import { onConsole, SITE_ADDRESS, startSite } from "./site";
import { SERVICE } from "./system-image";

let site;
afterEach(() => site?.stop());

const { key } = sshKeyPair("operator@example");
// DHCP gives out neither. The VLAN is not probed, because the kernel that runs the test may have no 802.1Q.
const [ON_BOND, ON_VLAN] = ["192.0.2.60", "198.51.100.60"];
const SYSTEM_URL = `http://${ON_BOND}:${SERVICE.port}`;

/** User data that has the booted system describe itself, on its console and then in the files that it serves. */
const userData = (word) => `#!/bin/sh
root=$(findmnt -no SOURCE /)
array=/sys/block/$(lsblk -ndo PKNAME $root)/md
echo "REPORT $root $(cat $array/level $array/raid_disks $array/degraded | xargs) $(hostname) ${word} END" >/dev/console
mkdir -p ${SERVICE.folder} && cd ${SERVICE.folder}
ip -brief address >/dev/console
ip -details -json address >links
ip -json route show default >routes
cp /home/debian/.ssh/authorized_keys keys
echo ${word} >ready
`;

async function report() {
  const [, root, level, members, missing, hostname, word] = await onConsole(
    site.server,
    /REPORT (\S+) (?:(\S+) (\d+) (\d+))? (\S+) (\S+) END/,
  );
  return { root, level, members: Number(members), missing: Number(missing), hostname, word };
}

const onTheMirror = (word) => ({
  root: expect.stringMatching(/^\/dev\/md\d+p2$/),
  level: "raid1",
  members: 2,
  missing: 0,
  hostname: "metal-0",
  word,
});

/** The system is on the site's tap, in the namespace that has no route out. */
async function served(file) {
  const response = await fetch(`${SYSTEM_URL}/${file}`);
  return (await response.text()).trim();
}

/** It does not wait, because the apply has to have waited for this very system. */
async function expectOnItsNetwork(word) {
  expect(await served("ready")).toBe(word);
  expect(await served("keys")).toBe(key);
  expect(JSON.parse(await served("routes"))).toMatchObject([{ gateway: SITE_ADDRESS, dev: "bond0" }]);

  const links = JSON.parse(await served("links")).map(({ ifname, master, link, linkinfo, addr_info }) => ({
    name: ifname,
    partOf: master,
    over: link,
    settings: linkinfo?.info_data,
    ipv4: addr_info.filter(({ family }) => family === "inet").map(({ local, prefixlen }) => `${local}/${prefixlen}`),
  }));
  const named = (wanted) => links.find(({ name }) => name === wanted);
  expect(links.filter(({ partOf }) => partOf === "bond0")).toMatchObject([{ ipv4: [] }]);
  expect(named("bond0")).toMatchObject({ settings: { mode: "active-backup" }, ipv4: [`${ON_BOND}/24`] });
  expect(named("bond0.110")).toMatchObject({ over: "bond0", settings: { id: 110 }, ipv4: [`${ON_VLAN}/24`] });
}

// The stripe is the smaller array, and so the one that the agent would choose by itself.
const configuration = (node, word) => `
variable "images_url" {}

resource "ironic_node" "n" {
  name    = "metal-0"
  inspect = true
  ${site.machineBlocks}
  ${node}
  raid {
    software_volume {
      level   = "1"
      size_gb = 7
      root    = ${node.includes("root_device") ? "null" : "true"}
    }
    software_volume {
      level   = "0"
      size_gb = 3
    }
  }
}

resource "ironic_deployment" "d" {
  node_uuid           = ironic_node.n.id
  on_change           = "rebuild"
  hostname            = "metal-0"
  ssh_authorized_keys = [${hclString(key)}]
  user_data           = ${hclString(userData(word))}
  image {
    url      = "\${var.images_url}/debian.qcow2"
    checksum = "\${var.images_url}/SHA256SUMS"
  }
  network {
    bond {
      name          = "uplink"
      mac_addresses = ["${site.server.machine.mac}"]
      mode          = "active-backup"
    }
    vlan {
      name = "storage"
      link = "uplink"
      id   = 110
    }
    address {
      link    = "uplink"
      cidr    = "${ON_BOND}/24"
      gateway = "${SITE_ADDRESS}"
    }
    address {
      link = "storage"
      cidr = "${ON_VLAN}/24"
    }
  }
  ready {
    url = "${SYSTEM_URL}/ready"
  }
}`;

/** Prints the figures of docs/performance.md. */
async function firstApply(title) {
  const started = Date.now();
  await site.w.apply();
  const minutes = ((Date.now() - started) / 60_000).toFixed(1);
  process.stderr.write(`First apply ${title}: ${minutes} minutes, boots of the agent: ${site.server.agentBoots}\n`);
}

/** Whether the mirror on this disk has a partition table. It is read from outside, as a rescue system would. */
function mirrorIsPartitioned(disk) {
  const { stdout } = spawnSync("sgdisk", ["--info=1", disk], { encoding: "utf8" });
  const partition = Number(/First sector: (\d+)/.exec(stdout)[1]) * 512;
  const file = openSync(disk, "r");
  const read = (position, length) => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, 0, length, position);
    return bytes;
  };
  // An md superblock of version 1.2 is 4 KiB into its partition, and says where the data starts.
  const superblock = read(partition + 4096, 256);
  expect(superblock.readUInt32LE(0)).toBe(0xa92b4efc);
  const data = partition + Number(superblock.readBigUInt64LE(128)) * 512;
  const signature = read(data + 512, 8).toString();
  closeSync(file);
  return signature === "EFI PART";
}

test("with DHCP and up's fast track, a server is installed in one boot, answers, is rebuilt and erased", async () => {
  site = await startSite("fast-track", { dhcp: true, server: { hoursAhead: 2 } });
  const { w, server, up } = site;
  server.machine.faults.httpsMediaOnly = true;
  w.write(configuration("", "first"));
  await firstApply("with fast track");
  await expectOnItsNetwork("first");
  expect(server.agentBoots).toBe(1);
  expect(await report()).toEqual(onTheMirror("first"));
  const { inventory } = await up.api.get("/nodes/metal-0/inventory");
  expect(inventory.interfaces).toMatchObject([{ mac_address: server.machine.mac }]);
  await w.expectEmptyPlan();

  // This agent finds the arrays as they were left, under other names.
  await w.write(configuration("", "second")).apply();
  await expectOnItsNetwork("second");
  expect(await report()).toEqual(onTheMirror("second"));
  expect(server.disks.map(mirrorIsPartitioned)).toEqual([true, true]);

  await w.destroy();
  expect((await up.api.get("/nodes")).nodes).toEqual([]);
  await server.powerOff();
  expect(server.disks.map(mirrorIsPartitioned)).toEqual([false, false]);
  server.machine.boot.target = "Hdd";
  server.machine.powerOn();
  await onConsole(server, /grub rescue>|UEFI Interactive Shell|No bootable option/);
  expect(server.console()).not.toContain("REPORT");
});

test("with network_data and no fast track, a hint that fits a member is refused, and the mirror stays whole", async () => {
  site = await startSite("slow-track", { dhcp: false });
  const { w, server, up } = site;
  const network_data = {
    links: [
      { id: "card", type: "phy", ethernet_mac_address: server.machine.mac },
      {
        id: "bond",
        type: "bond",
        bond_mode: "active-backup",
        bond_links: ["card"],
        ethernet_mac_address: server.machine.mac,
      },
    ],
    networks: [
      {
        id: "rack",
        network_id: "rack",
        type: "ipv4",
        link: "bond",
        ip_address: "192.0.2.50",
        netmask: "255.255.255.0",
        routes: [{ network: "0.0.0.0", netmask: "0.0.0.0", gateway: SITE_ADDRESS }],
      },
    ],
    services: [],
  };
  const node = `fast_track = false\nnetwork_data = ${JSON.stringify(network_data)}`;
  const hinted = `${node}\nroot_device = { size = ">= 5" }`;

  expect(await w.write(configuration(hinted, "first")).applyFails()).toMatch(/member/);
  expect(server.boots).toEqual([]);

  w.write(configuration(node, "first"));
  await firstApply("without fast track");
  await expectOnItsNetwork("first");
  expect(server.agentBoots).toBe(4);
  expect(await report()).toEqual(onTheMirror("first"));
  await w.expectEmptyPlan();

  // This inspection came after RAID, so it saw partitioned disks, and the arrays at the sizes that we predict.
  const { disks } = (await up.api.get("/nodes/metal-0/inventory")).inventory;
  const sizes = disks.map(({ name, size, by_path }) => [
    name.slice(0, 7),
    (size / 2 ** 30).toFixed(1),
    by_path !== null,
  ]);
  expect(sizes.sort()).toEqual([
    ["/dev/md", "6.0", false],
    ["/dev/md", "6.5", false],
    ["/dev/sd", "12.0", true],
    ["/dev/sd", "12.0", true],
  ]);

  const boots = server.boots.length;
  expect(await w.write(configuration(hinted, "second")).applyFails()).toMatch(/member/);
  expect([server.boots.length, server.machine.power]).toEqual([boots, "On"]);
});
