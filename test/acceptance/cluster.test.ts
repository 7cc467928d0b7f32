import { parse } from "yaml";
import { sshKeyPair } from "../lib/network/keys";
import { api, lab, machine, unique, workspace } from "./support";
import { systemsOn } from "./support/health";
import { imageServer } from "./support/systems";

const { key } = sshKeyPair("me@example");

const variables = () => ({
  ironic_url: lab.url,
  cluster_name: unique("cluster"),
  bmc_username: "admin",
  bmc_password: "unused",
  image: lab.image,
  ssh_authorized_keys: [key],
  network: { vlan_id: 110, prefix_length: 24, gateway: "192.0.2.1", dns: ["192.0.2.53"] },
});

/** Two machines, each with two cards, and their rows of the sheet. Their health URLs are on loopback. */
async function role(name: string, firstAddress: number) {
  const twoCards = () => {
    const tail = unique("").slice(1).match(/../g).join(":");
    return machine({ id: unique(name), macs: [`52:00:${tail}`, `52:01:${tail}`] });
  };
  const machines = [await twoCards(), await twoCards()];
  const systems = await systemsOn(machines);
  const hosts = machines.map((host, index) => ({
    host,
    role: name,
    ip: `192.0.2.${firstAddress + index}`,
    url: `${systems.url}/${index}`,
  }));
  return { systems, hosts };
}

test.concurrent("a rack sheet becomes a cluster, in which each role takes a new image in turns", async () => {
  const [masters, workers] = [await role("master", 10), await role("worker", 20)];
  const hosts = [...masters.hosts, ...workers.hosts];
  const { username, password } = hosts[0].host;
  const values = { ...variables(), bmc_username: username, bmc_password: password };
  const rows = hosts.map(({ host, role, ip, url }) => [host.id, role, host.address, host.macs.join(" "), ip, url]);
  const w = workspace("", { example: "examples/cluster", variables: values });
  w.write(["Name,Role,BMC address,MACs,IP,Health URL", ...rows].join("\n"), "rack.csv");

  // The static addresses lead nowhere, so nothing is applied unless the plan probes the health URLs alone.
  const plan = await w.plan();
  const planned = (name) => plan.changes.find(({ address }) => address === `ironic_deployment.host["${name}"]`).after;
  for (const { host, url } of hosts) expect(planned(host.id).ready).toMatchObject([{ url, tcp: null }]);
  await w.apply("tfplan");

  for (const { host, role, ip } of hosts) {
    expect(host.volumes).toMatchObject([{ level: "1", sizeGb: role === "master" ? 100 : 200 }]);
    expect(host.bios).toMatchObject({
      ProcVirtualization: "Enabled",
      LogicalProc: role === "master" ? "Disabled" : "Enabled",
    });
    const { metaData, networkData } = host.configDrive;
    expect(metaData).toMatchObject({ hostname: host.id, public_keys: { "key-0": key } });
    const linksOf = (wanted) => networkData.links.filter(({ type }) => type === wanted);
    const [cards, [bond], [vlan]] = ["phy", "bond", "vlan"].map(linksOf);
    expect(cards.map((card) => card.ethernet_mac_address)).toEqual(host.macs);
    expect(bond).toMatchObject({ bond_mode: "802.3ad", bond_links: cards.map(({ id }) => id) });
    expect(vlan).toMatchObject({ vlan_id: 110, vlan_link: bond.id });
    expect(networkData.networks).toMatchObject([
      { link: vlan.id, ip_address: ip, netmask: "255.255.255.0", routes: [{ gateway: "192.0.2.1" }] },
    ]);
    expect(networkData.services).toEqual([{ type: "dns", address: "192.0.2.53" }]);
  }

  const group = async ({ hosts }) => {
    const entry = async ({ host, ip }) => [
      host.id,
      { ansible_host: ip, ironic_node_uuid: (await api.node(host.id)).uuid },
    ];
    return { hosts: Object.fromEntries(await Promise.all(hosts.map(entry))) };
  };
  expect(parse(w.output("ansible_inventory"))).toEqual({
    all: { children: { master: await group(masters), worker: await group(workers) } },
  });
  await w.expectEmptyPlan();

  for (const { systems } of [masters, workers]) systems.take();
  const image = (await imageServer())("/v2.raw");
  await w.variables({ ...values, image }).apply();
  for (const { systems, hosts } of [masters, workers]) {
    expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 2 } });
    for (const { host } of hosts) expect([host.image.url, systems.serves(host)]).toEqual([image.url, true]);
  }

  await w.destroy();
  for (const { host } of hosts) expect([await api.exists(`/nodes/${host.id}`), host.image]).toEqual([false, undefined]);
});

/** The example with its own sheet and variables. These are only planned, which calls no BMC and no probe. */
function shipped(cli) {
  const w = workspace("", { cli, example: "examples/cluster" });
  w.write(w.read("terraform.tfvars.example"), "terraform.tfvars");
  w.write(JSON.stringify({ ironic_url: lab.url, image: lab.image }), "lab.auto.tfvars.json");
  return { w, sheet: w.read("rack.csv") };
}

test.concurrent("with a kubeconfig, each host is drained under its own name", async () => {
  const { changes } = await shipped("tofu").w.plan("-var=kubeconfig=admin.conf");
  const { after } = changes.find(({ address }) => address === 'ironic_deployment.host["worker-1"]');
  expect(after.drain[0].command.slice(0, 5)).toEqual(["kubectl", "--kubeconfig", "admin.conf", "drain", "worker-1"]);
});

test.concurrent.each(["tofu", "terraform"])("%s plans the same from the sheet, however it was saved", async (cli) => {
  const { w, sheet } = shipped(cli);
  const { changes } = await w.plan();
  const deployments = changes.filter(({ address }) => address.startsWith("ironic_deployment"));
  expect(deployments.map(({ after }) => [after.hostname, after.rollout[0].group, after.ready[0].tcp])).toEqual([
    ["master-0", "east-master", "192.0.2.10:22"],
    ["master-1", "east-master", "192.0.2.11:22"],
    ["master-2", "east-master", "192.0.2.12:22"],
    ["worker-0", "east-worker", null],
    ["worker-1", "east-worker", null],
  ]);

  const [heading, ...rows] = sheet.trim().split("\n");
  const untidy = rows.reverse().map((row) => ` ${row.replace(" ", "; ").replaceAll(",", "\u00A0,\t")} `);
  const saved = [heading.toUpperCase().replace("NAME,", '"NAME", '), ...untidy, ",,,,,,", "  ", "", ""];
  w.write(`\uFEFF${saved.join("\r\n").replace("\tmaster", "Master")}`, "rack.csv");
  expect((await w.plan()).changes).toEqual(changes);
});

test.concurrent("a faulty sheet is refused by the plan, with each of its mistakes", async () => {
  const { w, sheet } = shipped("tofu");
  const errorsOf = (text) => w.write(text, "rack.csv").planFails();

  const faulty = sheet
    .replace("master-1,", "master-0,")
    .replace("master-2,", ",")
    .replace("worker-0,worker", "worker-0,wroker")
    .replace("192.0.2.21,", "192.0.2.20,")
    .replace("52:54:00:00:01:04", "52:54:00:00:01:03");
  const errors = await errorsOf(faulty);
  for (const mistake of [
    "The column name has master-0 more than once.",
    "The row of 192.0.2.12 has no name.",
    'The role "wroker" of worker-0 is none of: master, worker.',
    "The column ip has 192.0.2.20 more than once.",
    "The column macs has 52:54:00:00:01:03 more than once.",
  ]) {
    expect(errors).toContain(mistake);
  }
  expect(await errorsOf(sheet.replaceAll(",", ";"))).toContain("lacks the columns: bmc_address, ip, macs, name, role.");
  expect(await errorsOf(sheet.split("\n")[0])).toContain("rack.csv lists no hosts.");
});
