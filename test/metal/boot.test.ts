import { spawnSync } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { hclString } from "../acceptance/support";
import { onConsole, SITE_ADDRESS, startSite } from "./site";

let site;
afterEach(() => site?.stop());

/** User data that has the booted system describe itself on its console. */
const userData = (word) => `#!/bin/sh
root=$(findmnt -no SOURCE /)
array=/sys/block/$(lsblk -ndo PKNAME $root)/md
echo "REPORT $root $(cat $array/level $array/raid_disks $array/degraded | xargs) $(hostname) ${word} END" >/dev/console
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
  node_uuid = ironic_node.n.id
  on_change = "rebuild"
  metadata  = { hostname = "metal-0" }
  user_data = ${hclString(userData(word))}
  image {
    url      = "\${var.images_url}/debian.qcow2"
    checksum = "\${var.images_url}/SHA256SUMS"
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

test("with DHCP and up's fast track, a server is installed on its mirror in one boot, rebuilt and erased", async () => {
  site = await startSite("fast-track", { dhcp: true });
  const { w, server, up } = site;
  w.write(configuration("", "first"));
  await firstApply("with fast track");
  expect(server.agentBoots).toBe(1);
  expect(await report()).toEqual(onTheMirror("first"));
  const { inventory } = await up.api.get("/nodes/metal-0/inventory");
  expect(inventory.interfaces).toMatchObject([{ mac_address: server.machine.mac }]);
  await w.expectEmptyPlan();

  // This agent finds the arrays as they were left, under other names.
  await w.write(configuration("", "second")).apply();
  expect(await report()).toEqual(onTheMirror("second"));
  expect(server.disks.map(mirrorIsPartitioned)).toEqual([true, true]);

  await w.destroy();
  expect((await up.api.get("/nodes")).nodes).toEqual([]);
  await server.powerOff();
  expect(server.disks.map(mirrorIsPartitioned)).toEqual([false, false]);
  server.machine.boot.target = "Hdd";
  server.machine.powerOn();
  await onConsole(server, /grub rescue>|UEFI Interactive Shell|No bootable option/);
  expect(server.console).not.toContain("REPORT");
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
