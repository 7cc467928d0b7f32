import { sshKeyPair } from "../lib/network/keys";
import { api, lab, machine, unique, workspace } from "./support";
import { mac } from "./support/fleet";
import { synthesized, withModule } from "./support/groups";
import { systemsOn } from "./support/health";
import { hostNamed, traces } from "./support/hosts";

// No test applies a probe on a host's own address, since such an address cannot be on loopback. Plans show those.

const snakeCase = (value) =>
  JSON.parse(JSON.stringify(value).replace(/"\w+":/g, (key) => key.replace(/[A-Z]/g, "_$&").toLowerCase()));

const v4 = { subnet: "192.0.2.0/24", first: 11, last: 13, gateway: "192.0.2.1" };
const v6 = { subnet: "2001:db8::/64", first: 255, last: 300 };
const { key } = sshKeyPair("operator");

/** Four machines, of which the first by name has too few CPUs, and a group that fits the others. */
async function site() {
  const name = unique("group");
  const nodes = [
    ["a", 4],
    ["a", 16],
    ["a", 16],
    ["b", 16],
  ];
  const machines = await Promise.all(nodes.map(() => machine({ macs: [mac(), mac()] })));
  const systems = await systemsOn(machines);
  await Promise.all(
    nodes.map(async ([rack, cpus], index) => {
      const facts = { extra: { rack, probe: `${systems.url}/${index}` }, properties: { cpus } };
      const fields = { name: `${name}-node-${index}`, resource_class: name, automated_clean: false, ...facts };
      const { uuid } = await api.enroll(machines[index], fields);
      await api.provision(uuid, "manage");
      await api.provision(uuid, "provide");
    }),
  );
  const props = {
    name,
    replicas: 3,
    resourceClass: name,
    selector: { minCpus: 8 },
    spread: { by: "rack" },
    network: {
      bond: { mode: "802.3ad" },
      vlan: 110,
      mtu: 9000,
      ranges: [v4, v6],
      routes: [{ destination: "198.51.100.0/24", gateway: "192.0.2.254" }],
      dns: ["192.0.2.53"],
    },
  };
  const hosts = [0, 1, 2].map((index) => `${name}-${index}`);

  async function expectCluster() {
    const expected = [
      ["192.0.2.11", "2001:db8::ff"],
      ["192.0.2.12", "2001:db8::100"],
      ["192.0.2.13", "2001:db8::101"],
    ];
    expect(machines.map(systems.serves)).toEqual([false, true, true, true]);
    for (const [index, addresses] of expected.entries()) {
      const { node, machine: host } = await hostNamed(hosts[index], machines);
      const { userData, metaData, networkData } = host.configDrive;
      expect(userData).toBe(`${addresses[0]} in ${node.extra.rack} with 16`);
      expect([metaData.hostname, Object.values(metaData.public_keys)]).toEqual([`${hosts[index]}.example`, [key]]);
      const links = (type) => networkData.links.filter((link) => link.type === type);
      expect(links("phy").map((link) => link.ethernet_mac_address)).toEqual(host.macs.toSorted());
      expect(links("bond")).toMatchObject([{ bond_mode: "802.3ad", mtu: 9000 }]);
      expect(links("vlan")).toMatchObject([{ vlan_id: 110, mtu: 9000 }]);
      const link = links("vlan")[0].id;
      expect(networkData.networks).toMatchObject(addresses.map((ip_address) => ({ ip_address, link })));
      expect(networkData.networks[0].routes.map(({ gateway }) => gateway).sort()).toEqual(["192.0.2.1", "192.0.2.254"]);
      expect(networkData.services).toEqual([{ type: "dns", address: "192.0.2.53" }]);
    }
  }

  /** Applies a configuration that leaves out host 1. */
  async function expectRemoval(ws) {
    const others = await traces([hosts[0], hosts[2]], machines);
    const { node } = await hostNamed(hosts[1], machines);
    expect(Object.values((await ws.plan()).actions)).toEqual(["delete", "delete"]);
    await ws.apply("tfplan");
    expect(await api.node(node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null });
    expect(await traces([hosts[0], hosts[2]], machines)).toEqual(others);
  }
  return { props, hosts, machines, expectCluster, expectRemoval };
}

test.concurrent("the module builds a cluster, keeps it through unknown values, and removes one host", async () => {
  const { props, hosts, machines, expectCluster, expectRemoval } = await site();
  const group = {
    source: "./module",
    ...snakeCase(props),
    image: lab.image,
    hostname: "$${name}.example",
    ssh_authorized_keys: [key],
    templates: { user_data: "user-data.tftpl" },
    ready: { url: "$${node_extra.probe}" },
  };
  const output = { addresses: { value: "${module.group.addresses}" } };
  const ws = await withModule({ module: { group }, output });
  const write = (changes, resource?) =>
    ws.write(JSON.stringify({ module: { group: { ...group, ...changes } }, output, resource }), "main.tf.json");
  await ws.write("${address} in ${node_extra.rack} with ${node_properties.cpus}", "user-data.tftpl").apply();
  await expectCluster();
  expect(ws.output("addresses")[hosts[1]]).toEqual(["192.0.2.12", "2001:db8::100"]);

  // The output of a resource that is still to be made is unknown, though it turns out to be what the hosts have.
  const late = { terraform_data: { late: { input: group } } };
  const unknown = (...paths) =>
    Object.fromEntries(paths.map((path) => [path.split(".").at(-1), `\${terraform_data.late.output.${path}}`]));
  const network = { ...group.network, ...unknown(...Object.keys(group.network).map((name) => `network.${name}`)) };
  write({ ...unknown("selector", "spread", "ready", "hostname", "ssh_authorized_keys"), network }, late);
  const before = await traces(hosts, machines);
  const actionsOfHosts = async () =>
    (await ws.plan()).changes.filter(({ address }) => address.startsWith("module")).flatMap(({ actions }) => actions);
  for (const cli of ["terraform", ws.cli] as const) {
    ws.cli = cli;
    expect(await actionsOfHosts()).toEqual(Array(6).fill("update"));
  }
  await ws.apply("tfplan");
  expect(await traces(hosts, machines)).toEqual(before);

  await expectRemoval(write({ exclude_indexes: [1] }, late));
  await ws.expectEmptyPlan();

  write(
    { exclude_indexes: [1], ...unknown("network") },
    { terraform_data: { late: { input: group, triggers_replace: 1 } } },
  );
  expect(await actionsOfHosts()).toEqual(["update", "update"]);
});

test.concurrent("HostGroup builds the same cluster, and removes one host", async () => {
  const { props, expectCluster, expectRemoval } = await site();
  const deployment = {
    image: lab.image,
    hostname: ({ name }) => `${name}.example`,
    sshAuthorizedKeys: [key],
    userData: ({ address, nodeExtra, nodeProperty }) =>
      `${address} in ${nodeExtra("rack")} with ${nodeProperty("cpus")}`,
    ready: ({ nodeExtra }) => ({ url: nodeExtra("probe") }),
    rollout: {},
  };
  const ws = workspace();
  const write = (changes) =>
    ws.write(JSON.stringify(synthesized({ group: { ...props, deployment, ...changes } })), "main.tf.json");
  await write({}).apply();
  await expectCluster();
  await expectRemoval(write({ excludeIndexes: [1] }));
});

test.concurrent("the module and HostGroup plan the same hosts", async () => {
  const cases = {
    card: [
      { network: { cards: [1], mtu: 9000, ranges: [v4] }, failover: true, excludeNodes: ["a"], spread: { by: "rack" } },
      { ready: { port: 22, timeout: "5m" }, rollout: {} },
    ],
    tagged: [
      { network: { vlan: 7, ranges: [v6], dhcp: true }, spread: { by: "room", group: "all" } },
      {
        ready: { port: 6443, scheme: "https", path: "/readyz", insecure: true },
        rollout: { group: "all", maxUnavailable: 2 },
      },
    ],
    bonded: [
      { network: { cards: [0, 2], bond: { mode: "802.3ad", lacpRate: "fast" }, dhcp6: true, slaac: true } },
      { onChange: "rebuild" },
    ],
    plain: [{ selector: { minMemoryGb: 64, minDiskGb: 100, cpuArch: "aarch64", labels: { room: "east" } } }, {}],
  };
  const [modules, groups] = [{}, {}];
  for (const [name, [own, system]] of Object.entries(cases)) {
    const props = { name, replicas: 2, excludeIndexes: [0], resourceClass: "none", ...own };
    modules[name] = { source: "./module", image: lab.image, ...snakeCase({ ...props, ...system }) };
    groups[name] = { ...props, deployment: { image: lab.image, ...system } };
  }
  const planned = async (configuration) => {
    const { changes } = await (await withModule(configuration)).plan();
    return Object.fromEntries(
      changes.map(({ address, after }) => [`${/ironic_(\w+)/.exec(address)[1]} ${after.name}`, after]),
    );
  };
  const byModule = await planned({ module: modules });
  expect(byModule).toEqual(await planned(synthesized(groups)));
  expect(byModule).toMatchObject({
    "allocation card-1": { failover: true, exclude_nodes: ["a"], spread: [{ group: "card", by: "rack" }] },
    "deployment card-1": {
      network: [{ nic: [{ mtu: 9000 }] }],
      ready: [{ tcp: "192.0.2.12:22" }],
      rollout: [{ group: "card" }],
    },
    "allocation tagged-1": { spread: [{ group: "all" }] },
    "deployment tagged-1": {
      network: [{ vlan: [{ id: 7 }], address: [{ link: "vlan", cidr: "2001:db8::100/64" }, { dhcp: true }] }],
      ready: [{ url: "https://[2001:db8::100]:6443/readyz", insecure: true }],
      rollout: [{ group: "all", max_unavailable: 2 }],
    },
    "deployment bonded-1": { network: [{ bond: [{ mac_addresses: [null, null] }] }], on_change: "rebuild" },
    "allocation plain-1": { selector: [{ min_memory_gb: 64, labels: { room: "east" } }] },
    "deployment plain-1": { network: [], hostname: null, on_change: null },
  });
});
