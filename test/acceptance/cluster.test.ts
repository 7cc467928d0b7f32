import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { projectRoot } from "../../scripts/setup/project";
import { sshKeyPair } from "../lib/network/keys";
import { api, lab, machine, unique, workspace } from "./support";
import { cli } from "./support/cli";
import { codeBlocks } from "./support/code-blocks";
import { poolOn, watchfulLab } from "./support/failover";
import { systemsOn } from "./support/health";
import { imageServer } from "./support/systems";

const example = (file) => join(projectRoot, "examples/cluster", file);

test.concurrent("the example is what its command prints, and is valid and formatted", async () => {
  const [{ code }] = codeBlocks(readFileSync(example("README.md"), "utf8"));
  const args = code
    .split(">")[0]
    .split(/[\s\\]+/)
    .filter(Boolean)
    .slice(1, -1);
  expect((await cli([...args, example("rack.csv")])).stdout).toBe(readFileSync(example("main.tf"), "utf8"));
  // Its addresses lead nowhere, so it is not planned.
  const w = workspace("", { example: "examples/cluster" });
  for (const args of [["validate"], ["fmt", "-check", "-diff"]])
    expect(await w.run(args)).toMatchObject({ code: 0, stderr: "" });
});

/** The second card sorts first, so only the sheet tells which is which. */
function twoCards(name: string, home?) {
  const tail = unique("").slice(1).match(/../g).join(":");
  return machine({ id: unique(name), macs: [`52:02:${tail}`, `52:00:${tail}`] }, home);
}

/** Writes the configuration for these rows, whose cells must hold no semicolon. */
async function generate(w, rows: Record<string, string>[], { url, checksum }, ...flags: string[]) {
  const lines = [["Rack A, east"], Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(";"));
  w.write(lines.join("\r\n"), "rack.csv");
  const { code, stdout, stderr } = await cli([
    "generate",
    "--no-provider",
    "--image",
    url,
    "--checksum",
    checksum,
    ...flags,
    join(w.dir, "rack.csv"),
  ]);
  expect([code, stderr]).toEqual([0, expect.stringContaining("Generated")]);
  expect(await w.write(stdout).run(["fmt", "-check", "-diff", "main.tf"])).toMatchObject({ code: 0, stdout: "" });
}

const cellsOf = (host) => ({
  Name: host.id,
  BMC: host.address,
  User: host.username,
  Serial: host.id,
  MACs: host.macs.join(" "),
});

test.concurrent("a rack sheet becomes a cluster, in which each role takes a new image in turns", async () => {
  const role = async (name: string, firstAddress: number) => {
    const machines = [await twoCards(name), await twoCards(name)];
    const [systems, group] = [await systemsOn(machines), unique(name)];
    // The static addresses lead nowhere, so each host is probed at a URL on loopback.
    const hosts = machines.map((host, n) => ({
      host,
      name,
      group,
      ip: `192.0.2.${firstAddress + n}`,
      url: `${systems.url}/${n}`,
    }));
    return { systems, hosts, group };
  };
  const roles = [await role("master", 10), await role("worker", 20)];
  const hosts = roles.flatMap((each) => each.hosts);
  const rows = hosts.map(({ host, name, group, ip, url }) => ({
    ...cellsOf(host),
    ...{ Role: group, IP: ip, "Health URL": url },
    ...(name === "master" ? { RAID: "RAID1 100GB", SMT: "off" } : { RAID: "RAID1 200GB", SMT: "on" }),
  }));
  const { key } = sshKeyPair("me@example");
  const w = workspace("", { variables: { bmc_password: hosts[0].host.password } }).write(key, "key.pub");
  const defaults = ["netmask=24", "gateway=192.0.2.1", "vlan=110", "bond=802.3ad", "virtualization=on"];
  const flags = ["--for-each", "--ssh-key", join(w.dir, "key.pub"), ...defaults.flatMap((pair) => ["--default", pair])];
  await generate(w, rows, lab.image, ...flags);
  expect(w.read("main.tf")).not.toContain("tcp");
  await w.apply();

  for (const { host, name, ip } of hosts) {
    expect(host.volumes).toMatchObject([{ level: "1", sizeGb: name === "master" ? 100 : 200 }]);
    expect(host.bios).toMatchObject({
      ProcVirtualization: "Enabled",
      LogicalProc: name === "master" ? "Disabled" : "Enabled",
    });
    const { metaData, networkData } = host.configDrive;
    expect(metaData).toMatchObject({ hostname: host.id, public_keys: { "key-0": key } });
    const linksOf = (wanted) => networkData.links.filter(({ type }) => type === wanted);
    const [cards, [bond], [vlan]] = ["phy", "bond", "vlan"].map(linksOf);
    expect(cards.map((card) => card.ethernet_mac_address)).toEqual(host.macs.toSorted());
    expect(bond).toMatchObject({ bond_mode: "802.3ad", bond_links: cards.map(({ id }) => id) });
    expect(vlan).toMatchObject({ vlan_id: 110, vlan_link: bond.id });
    expect(networkData.networks).toMatchObject([
      { link: vlan.id, ip_address: ip, netmask: "255.255.255.0", routes: [{ gateway: "192.0.2.1" }] },
    ]);
  }
  const { children } = parse(w.output("ansible_inventory")).all;
  for (const { host, group, ip } of hosts) {
    expect(children[group.replace("-", "_")].hosts[host.id]).toEqual({
      ansible_host: ip,
      ironic_node_uuid: (await api.node(host.id)).uuid,
    });
  }
  await w.expectEmptyPlan();

  for (const { systems } of roles) systems.take();
  const image = (await imageServer())("/v2.raw");
  await generate(w, rows, image, ...flags);
  await w.apply();
  for (const { systems, hosts } of roles) {
    expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 2 } });
    for (const { host } of hosts) expect([host.image.url, systems.serves(host)]).toEqual([image.url, true]);
  }

  await w.destroy();
  for (const { host } of hosts) expect([await api.exists(`/nodes/${host.id}`), host.image]).toEqual([false, undefined]);
});

let starting: ReturnType<typeof watchfulLab>;

test.concurrent.each([
  ["of its own", []],
  ["in a table", ["--for-each"]],
])(
  "a host with resources %s moves to the sheet's spare, and its repaired machine is released",
  async (_layout, flags) => {
    const home = await (starting ??= watchfulLab());
    const pool = await poolOn(home);
    const [own, bonded, spare] = [
      await twoCards("web", home.lab),
      await twoCards("db", home.lab),
      await twoCards("spare", home.lab),
    ];
    const members = [own, bonded, spare].map((host) => ({ host, uuid: host.id }));
    pool.members.push(...members);
    const row = (host, Role, IP = "", Bond = "") => ({
      ...cellsOf(host),
      Role,
      IP,
      Bond,
      "Health URL": IP && `${pool.url}/${host.id}`,
    });
    const rows = [
      row(own, pool.name, "192.0.2.11/24"),
      row(bonded, pool.name, "192.0.2.12/24", "active-backup"),
      row(spare, "spare"),
    ];
    const w = workspace("", { url: home.lab.url, env: pool.env, variables: { bmc_password: own.password } });
    await generate(w, rows, home.lab.image, ...flags);
    await w.apply();
    const cardsOf = ({ configDrive }) =>
      configDrive.networkData.links.filter(({ type }) => type === "phy").map((link) => link.ethernet_mac_address);
    expect([cardsOf(own), cardsOf(bonded), spare.image]).toEqual([[own.mac], bonded.macs.toSorted(), undefined]);
    await w.expectEmptyPlan();

    await pool.kill(members[0]);
    await w.apply();
    expect([spare.configDrive.metaData.hostname, cardsOf(spare), bonded.deployCount]).toEqual([own.id, [spare.mac], 1]);

    const env = { IRONIC_ENDPOINT: home.lab.url };
    const { stdout } = await cli(["status", "--no-probes", own.id], env);
    const advised = /"terraform-provider-ironic (node release \S+)" erases it/.exec(stdout)[1].split(" ");
    expect(await cli([...advised, "--yes"], env)).toMatchObject({ code: 1 });
    expect(await home.api.node(own.id)).toMatchObject({ provision_state: "active", maintenance: true });

    own.faults.dead = false;
    await w.apply();
    expect(await cli([...advised, "--yes"], env)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("is available"),
    });
    expect([own.image, (await home.api.node(own.id)).maintenance]).toEqual([undefined, false]);
    await w.expectEmptyPlan();
  },
);
