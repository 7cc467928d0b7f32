import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { driveToSend } from "../../lib/ironic/model";
import { sshKeyPair } from "../lib/network/keys";

const macs = [1, 2, 3, 4].map((card) => `52:54:00:00:00:0${card}`);
const [ours, theirs] = [sshKeyPair("ours").key, sshKeyPair("theirs").key];

const { user_data } = driveToSend({
  hostname: "worker-0.example",
  ssh_authorized_keys: [ours],
  user_data: JSON.stringify({
    ignition: { version: "3.3.0" },
    passwd: { users: [{ name: "core", sshAuthorizedKeys: [theirs] }] },
    storage: { files: [{ path: "/etc/motd", overwrite: true, contents: { source: "data:,welcome" } }] },
  }),
  network: {
    bond: [{ name: "uplink", mac_addresses: macs.slice(0, 2), mode: "802.3ad", mtu: 9000, lacp_rate: "fast" }],
    vlan: [
      { name: "prod", link: "uplink", id: 110, mtu: 1500 },
      { name: "storage", link: macs[2], id: 120 },
    ],
    address: [
      { link: "prod", cidr: "192.0.2.11/24", gateway: "203.0.113.1" },
      { link: "prod", cidr: "2001:db8::11/64", gateway: "fe80::1" },
      { link: "storage", cidr: "198.51.100.11/25" },
      { link: macs[3], dhcp: true },
    ],
    route: [{ destination: "198.51.100.128/25", gateway: "198.51.100.1", metric: 50 }],
    dns: ["192.0.2.53"],
    dns_search: ["lab.example"],
  },
});

/** Boots the system. The function that it returns reads the newest whole report. */
function boot(folder, manager) {
  const system = process.env.METAL_IGNITION_SYSTEM;
  writeFileSync(join(folder, "config"), user_data);
  truncateSync(join(folder, "config"), 2 ** 20);
  writeFileSync(join(folder, "report"), "");
  const args = [
    ["-machine", "q35", "-accel", "tcg", "-m", "1G", "-nodefaults", "-display", "none", "-no-reboot", "-snapshot"],
    ["-serial", "file:console", "-serial", "file:report", "-device", "virtio-rng-pci"],
    ["-kernel", `${system}/kernel`, "-initrd", `${system}/initrd`],
    ["-append", `root=/dev/vda rw console=ttyS0 quiet panic=1 init=/first-boot manager=${manager}`],
    [`${system}/root`, "config"].flatMap((file) => ["-drive", `if=virtio,format=raw,file=${file}`]),
    // Each card has a network of its own, with QEMU's DHCP server and no way out.
    macs.flatMap((mac, card) => [
      ...["-netdev", `user,id=net${card},restrict=on,ipv6=off`],
      ...["-device", `virtio-net-pci,netdev=net${card},mac=${mac},speed=10000,duplex=full,romfile=`],
    ]),
  ].flat();
  const qemu = spawn("qemu-system-x86_64", args, { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  const report = () => {
    const lines = readFileSync(join(folder, "report"), "utf8").split("\r\n").slice(0, -1);
    return Object.fromEntries(lines.map((line) => /^(\w+) ?(.*)/.exec(line).slice(1)));
  };
  return { qemu, report };
}

function expectConfigured({ links = "[]", routes, routes6, resolver, hostname, keys, motd }) {
  const all = JSON.parse(links);
  const link = (name) => all.find(({ ifname }) => ifname === name);
  const card = (mac) => all.find(({ address, linkinfo }) => address === mac && !linkinfo);
  const addresses = ({ addr_info }) =>
    addr_info.filter(({ scope }) => scope === "global").map(({ local, prefixlen }) => `${local}/${prefixlen}`);

  const bond = { mode: "802.3ad", miimon: 100, ad_lacp_rate: "fast" };
  expect(link("uplink")).toMatchObject({ operstate: "UP", address: macs[0], mtu: 9000, linkinfo: { info_data: bond } });
  const members = all.filter(({ master }) => master === "uplink");
  expect(members.map(({ linkinfo }) => linkinfo.info_slave_data.perm_hwaddr).sort()).toEqual(macs.slice(0, 2));
  expect(link("prod")).toMatchObject({
    operstate: "UP",
    link: "uplink",
    mtu: 1500,
    linkinfo: { info_data: { id: 110 } },
  });
  expect(link("storage")).toMatchObject({ operstate: "UP", link: card(macs[2]).ifname });
  expect([link("uplink"), link("prod"), link("storage"), card(macs[2]), card(macs[3])].map(addresses)).toEqual([
    [],
    ["192.0.2.11/24", "2001:db8::11/64"],
    ["198.51.100.11/25"],
    [],
    ["10.0.2.15/24"],
  ]);
  for (const route of [
    { dst: "default", gateway: "203.0.113.1", dev: "prod" },
    { dst: "198.51.100.128/25", gateway: "198.51.100.1", dev: "storage", metric: 50 },
    { dst: "default", gateway: "fe80::1", dev: "prod" },
  ]) {
    expect([...JSON.parse(routes), ...JSON.parse(routes6)]).toContainEqual(expect.objectContaining(route));
  }
  for (const setting of ["192.0.2.53", "lab.example"]) expect(resolver).toContain(setting);
  for (const key of [ours, theirs]) expect(keys).toContain(key);
  expect([hostname, motd]).toEqual(["worker-0.example", "welcome"]);
}

test.each(["NetworkManager", "systemd-networkd"])(
  "%s brings up the network that Ignition has written",
  async (manager) => {
    const folder = mkdtempSync(join(tmpdir(), "ironic-ignition-"));
    const { qemu, report } = boot(folder, manager);
    try {
      for (const deadline = Date.now() + 300_000; ; await sleep(2000)) {
        try {
          return expectConfigured(report());
        } catch (error) {
          if (Date.now() < deadline && qemu.exitCode === null) continue;
          console.log(readFileSync(join(folder, "console"), "latin1"), report());
          throw error;
        }
      }
    } finally {
      qemu.kill("SIGKILL");
      rmSync(folder, { recursive: true });
    }
  },
);
