import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ensureCloudInits } from "../../scripts/setup/cloud-init";
import { ensureIgnitionValidate } from "../../scripts/setup/ignition";
import { sshKeyPair } from "../lib/network/keys";
import { api, imageBlock, machine, proxy, unique, workspace } from "./support";
import { convert, netplanOf } from "./support/cloud-init";
import { labWithNeutron } from "./support/neutron";
import { newestPython } from "./support/shared";
import { availableMachine, imageServer, nodeOf, system } from "./support/systems";

// Whether a system can be reached once it has started with what we gave it.

const cloudInits = () => Object.values(ensureCloudInits());
const addressOn = (link, cidr = "192.0.2.11/24", more = "") =>
  `address {\nlink = "${link}"\ncidr = "${cidr}"\n${more}\n}`;
const network = (...blocks) => `network {\n${blocks.join("\n")}\n}`;
const vlanOn = (link, id = 110) => `vlan {\nname = "prod"\nlink = "${link}"\nid = ${id}\n}`;

test.concurrent("a network without MTUs arrives on a site with Neutron", async () => {
  const { lab, createPort } = await labWithNeutron({ python: newestPython });
  const [host, port] = [await machine({ id: unique("flat") }, lab), await createPort()];
  const body = `vifs = ["${port.id}"]\n${network(vlanOn(host.mac), addressOn("prod"))}`;
  const deployment = system("${ironic_node.a.id}", "", body, imageBlock(lab.image));
  const tf = workspace(nodeOf(host) + deployment, { url: lab.url });
  await tf.apply();
  expect(host.configDrive.networkData).toMatchObject({
    links: [{ mtu: 1500 }, { vlan_id: 110, mtu: 1500 }],
    networks: [{ ip_address: "192.0.2.11" }],
  });
  await tf.expectEmptyPlan();
});

test.concurrent("each of cloud-init's renderers gets a VLAN's short name, the resolver and a far gateway", async () => {
  const { host, uuid } = await availableMachine();
  const address = addressOn("prod", "192.0.2.11/32", 'gateway = "203.0.113.1"');
  const body = network(vlanOn(host.mac, 4094), address, 'dns = ["192.0.2.53"]\ndns_search = ["lab.example"]');
  expect((await workspace(system(uuid, "", `hostname = "worker-0"\n${body}`)).apply()).warnings).not.toContain(
    "gateway",
  );
  const { networkData, metaData } = host.configDrive;
  expect(metaData).toMatchObject({ name: "worker-0", hostname: "worker-0" });

  const cards = { enp130s0f0np0: host.mac };
  for (const tree of cloudInits()) {
    const { ethernets, vlans } = await netplanOf(tree, networkData, cards);
    expect(ethernets.trunk0).toMatchObject({ match: { macaddress: host.mac }, "set-name": "trunk0" });
    expect(vlans["trunk0.4094"]).toMatchObject({ nameservers: { addresses: ["192.0.2.53"], search: ["lab.example"] } });
    expect(vlans["trunk0.4094"].routes).toContainEqual({ to: "203.0.113.1/32", via: "0.0.0.0" });
    const { "cloud-init-trunk0.4094.nmconnection": profile } = await convert(
      tree,
      "network-manager",
      networkData,
      cards,
    );
    expect(profile).toContain(
      "gateway=203.0.113.1\nroute1=203.0.113.1/32,0.0.0.0\ndns=192.0.2.53;\ndns-search=lab.example;",
    );
    const eni = await convert(tree, "eni", networkData, cards);
    expect(eni["50-cloud-init"]).toMatch(/iface trunk0.4094 .*dns-search lab.example\s+gateway 203.0.113.1/s);
    expect(eni["70-persistent-net.rules"]).toContain(`"${host.mac}", NAME="trunk0"`);
  }
});

test.concurrent("name servers reach a system that has only DHCP, beside the user's vendor data", async () => {
  const { host, uuid } = await availableMachine();
  const body = network(`address {\nlink = "${host.mac}"\ndhcp = true\n}`, 'dns = ["192.0.2.53"]');
  await workspace(system(uuid, "", `${body}\nvendor_data = { cloud-init = "#cloud-config" }`)).apply();
  const { networkData, vendorData } = host.configDrive;
  expect(vendorData["cloud-init"]).toEqual([
    expect.stringMatching(/^#cloud-boothook.*'DNS=192.0.2.53'/s),
    "#cloud-config",
  ]);
  for (const tree of cloudInits()) {
    const written = async (renderer) =>
      Object.values(await convert(tree, renderer, networkData, { eth0: host.mac })).join();
    expect(await written("network-manager")).toContain("dns=192.0.2.53");
    expect(await written("eni")).toContain("dns-nameservers 192.0.2.53");
  }
});

test.concurrent("Ignition gets the name, the keys and the network, even where it came packed", async () => {
  const [{ host, uuid }, { key }] = [await availableMachine(), sshKeyPair("me")];
  const own = JSON.stringify({
    ignition: { version: "3.3.0" },
    systemd: { units: [{ name: "a.service", mask: true }] },
  });
  const bond = `bond {\nname = "uplink"\nmode = "active-backup"\nmac_addresses = ["${host.mac}"]\n}`;
  const body = `hostname = "worker-0"\nssh_authorized_keys = ["${key}"]\n${network(bond, vlanOn("uplink"), addressOn("prod"))}`;
  const tf = workspace(system(uuid, '${base64gzip(file("own.ign"))}', body)).write(own, "own.ign");
  await tf.apply();
  const { userData } = host.configDrive;
  const validate = (text) =>
    execFileSync(ensureIgnitionValidate(), [join(tf.write(text, "sent.ign").dir, "sent.ign")], { stdio: "pipe" });
  expect(validate(userData).toString()).toBe("");
  expect(() => validate(userData.replace('"/etc/hostname"', '"hostname"'))).toThrow();

  const { ignition, storage, passwd } = JSON.parse(userData);
  const textOf = ({ source }) => Buffer.from(source.split(",")[1], "base64").toString();
  const files = Object.fromEntries(storage.files.map(({ path, contents }) => [path, textOf(contents)]));
  expect(files).toMatchObject({
    "/etc/hostname": "worker-0\n",
    "/etc/NetworkManager/system-connections/prod.nmconnection": expect.stringContaining("address1=192.0.2.11/24"),
    "/etc/systemd/network/10-prod.network": expect.stringContaining("Address=192.0.2.11/24"),
  });
  expect([ignition.config.merge.map(textOf), passwd.users]).toEqual([
    [own],
    [{ name: "core", sshAuthorizedKeys: [key] }],
  ]);
  await tf.expectEmptyPlan();
});

test.concurrent("a plan refuses what no system could start with, and warns of what may not be meant", async () => {
  const { host, uuid } = await availableMachine();
  const tf = workspace(system(uuid, "", `hostname = "${"a".repeat(60)}.${"b".repeat(14)}"`));
  expect(await tf.planFails()).toContain("75 characters, and Linux allows 64");
  expect(await tf.write(system(uuid, "variant: fcos\\nversion: 1.5.0")).planFails()).toContain("is a Butane config");
  const body = network(addressOn(host.mac, "2001:db8::11/64"), addressOn(host.mac, undefined, 'gateway = "192.0.3.1"'));
  const { warnings } = await tf.write(system(uuid, "", body)).plan();
  for (const doubt of ["no IPv6 default route", "outside the subnet"]) expect(warnings).toContain(doubt);
});

test.concurrent("a network on another machine's card is refused before anything is written", async () => {
  const [a, b, wire] = [await availableMachine(), await availableMachine(), await proxy()];
  const on = ({ mac }) => system(a.uuid, "", `on_change = "reinstall"\n${network(addressOn(mac))}`);
  const tf = workspace(on(b.host), { url: wire.url });
  const { errors } = await tf.run(["apply", "-auto-approve", "-json"]);
  expect(errors).toContain(`${b.host.mac} is a port of node "${b.name}"`);
  expect(errors).toContain(`Its own cards are ${a.host.mac}`);
  expect(wire.verbs()).toEqual([]);

  await tf.write(on(a.host)).apply();
  wire.clear();
  expect((await tf.write(on(b.host)).run(["apply", "-auto-approve", "-json"])).errors).toContain("is a port of node");
  expect([wire.verbs(), (await api.node(a.uuid)).provision_state]).toEqual([[], "active"]);
});

test.concurrent("a network on a card that the BMC does not list is refused", async () => {
  const host = await machine({ id: unique("cards") });
  const tf = workspace(nodeOf(host) + system("${ironic_node.a.id}", "", network(addressOn("fe:54:00:00:00:09"))));
  expect(await tf.applyFails()).toContain("is not known to have fe:54:00:00:00:09");
  expect(host.deployCount).toBe(0);
});

test.concurrent("two deployments may have one address only on different VLANs", async () => {
  const machines = [await availableMachine(), await availableMachine()];
  const both = (...vlans) =>
    machines
      .map(({ uuid, host }, index) => {
        const body = `hostname = "web-${index}"\n${network(vlanOn(host.mac, vlans[index]), addressOn("prod"))}`;
        return system(uuid, "", body, imageBlock(), `web${index}`);
      })
      .join("");
  const tf = workspace(both(110, 110));
  const errors = await tf.planFails();
  for (const text of ["Two deployments have the address 192.0.2.11", '"web-0"', '"web-1"'])
    expect(errors).toContain(text);
  expect((await tf.write(both(110, 120)).plan()).changes).toHaveLength(2);
});

test.concurrent("a live ISO with a config drive is refused where the BMC has no USB slot for it", async () => {
  const [host, wire] = [await machine({ id: unique("live") }), await proxy()];
  const { url } = (await imageServer(() => ({ status: 200, body: Buffer.alloc(4096, "live") })))("/live.iso");
  const node = nodeOf(host, 'boot_interface = "redfish-virtual-media"');
  const using = (image) => node + system("${ironic_node.a.id}", "settings", 'on_change = "reinstall"', image);
  const tf = workspace(using(imageBlock()), { url: wire.url });
  await tf.apply();
  wire.clear();
  tf.write(using(`image {\nurl = "${url}"\nlive_iso = true\n}`));
  expect((await tf.run(["apply", "-auto-approve", "-json"])).errors).toContain("has no virtual USB slot");
  expect([wire.verbs(), host.image?.step]).toEqual([[], "write_image"]);
});
