import { api, lab, machine, unique, workspace } from "../acceptance/support";
import { expectOwnDrive, hostNamed, traces } from "../acceptance/support/hosts";

const allocation = (index) => `module.workers.module.host["${index}"].ironic_allocation.this`;
const deployment = (index) => `module.workers.module.host["${index}"].ironic_deployment.this`;

test("the host group module grows, survives failures, and shrinks", async () => {
  const name = unique("group");
  const hosts = [0, 1, 2, 3].map((index) => `${name}-${index}`);
  const machines = [];
  async function addMachine(options = {}) {
    const added = await machine(options);
    machines.push(added);
    const { uuid } = await api.enroll(added, { resource_class: name, automated_clean: false });
    await api.provision(uuid, "manage");
    await api.provision(uuid, "provide");
    return added;
  }
  const key = 'ssh-ed25519 AAAA "${x}": me';
  const variables = { ironic_url: lab.url, name, resource_class: name, image: lab.image, ssh_authorized_keys: [key] };
  const ws = workspace("", { example: "examples/host-group" });
  const scaled = (replicas) => ws.variables({ ...variables, replicas });
  const expectHost = async (index) => {
    const { userData } = await expectOwnDrive(hosts[index], index, machines);
    expect(userData).toBe(
      `#cloud-config\nhostname: "${hosts[index]}"\nssh_authorized_keys: ${JSON.stringify([key])}\n`,
    );
  };

  await Promise.all([addMachine(), addMachine(), addMachine(), ws.run(["get"])]);
  await scaled(2).apply();
  await Promise.all([0, 1].map(expectHost));
  const firstTwo = await traces(hosts.slice(0, 2), machines);

  // One new host finds no node, and OpenTofu deploys the other all the same. A busy CLI may ask for either first.
  expect(await scaled(4).applyFails()).toContain("3 taken already");
  const [placed, unplaced] = ws.addresses().includes(allocation(2)) ? [2, 3] : [3, 2];
  const deployed = [2, 3].filter((index) => ws.addresses().includes(deployment(index)));
  expect(deployed).toEqual(ws.cli === "tofu" ? [placed] : []);
  expect(ws.tainted()).toEqual([]);
  await Promise.all(deployed.map(expectHost));

  // Then its machine fails to take the image.
  const faulty = await addMachine({ faults: { failSteps: ["write_image"] } });
  expect(await ws.applyFails()).toContain("failed to deploy");
  expect(ws.tainted()).toEqual([deployment(unplaced)]);
  faulty.faults = {};
  await ws.apply();
  await Promise.all([2, 3].map(expectHost));
  expect(await traces(hosts.slice(0, 2), machines)).toEqual(firstTwo);

  const firstThree = await traces(hosts.slice(0, 3), machines);
  const spare = await hostNamed(hosts[3], machines);
  await scaled(3).apply();
  expect(await traces(hosts.slice(0, 3), machines)).toEqual(firstThree);
  expect(await api.node(spare.node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null });

  const { node, machine: second } = await hostNamed(hosts[1], machines);
  expect(ws.output("workers")[hosts[1]]).toEqual({
    node_name: node.name,
    node_uuid: node.uuid,
    mac_addresses: [second.mac],
    provision_state: "active",
  });

  // Neither a Windows editor nor a renamed node reinstalls anything.
  for (const template of ["user-data.yaml", "metadata.json", "network-data.json"]) {
    const path = `templates/${template}.tftpl`;
    ws.write(`\uFEFF${ws.read(path).replaceAll("\n", "\r\n")}`, path);
  }
  await api.patch(`/nodes/${node.uuid}`, [{ op: "add", path: "/name", value: unique("renamed") }]);
  await ws.expectEmptyPlan();
});

test("the module needs no templates, and refuses what would pick or install the wrong thing", async () => {
  const ws = workspace("", { example: "examples/host-group/module" }).provider(`url = "${lab.url}"`);
  const valid = { name: unique("group"), replicas: 1, resource_class: "none", image: lab.image };
  await ws.run(["get"]);
  const { changes } = await ws.variables(valid).plan();
  expect(changes.at(-1).after).toMatchObject({ name: `${valid.name}-0`, user_data: null, network_data: null });
  const unplaceable = await ws.variables({ ...valid, candidate_nodes: [], ready: { port: 22 } }).planFails();
  expect(unplaceable).toContain("any node of the class");
  expect(unplaceable).toContain("static address, and it has none");

  // The last host's number is beyond the subnet too.
  const network = { ranges: [{ subnet: "192.0.2.0/24", first: 254, last: 254 }] };
  const short = await ws.variables({ ...valid, replicas: 3, network }).planFails();
  expect(
    short
      .match(/too small: it has no address for \S+/g)
      .map((text) => text.slice(-3))
      .sort(),
  ).toEqual(["-1.", "-2."]);

  // OpenTofu shows one fault of each variable.
  const errors = await ws
    .variables({
      ...valid,
      replicas: 1.5,
      exclude_indexes: [-1],
      templates: { userdata: "x" },
      hostname: "worker",
    })
    .planFails();
  expect(errors).toContain("Use a whole number");
  expect(errors).toContain("Use whole numbers");
  expect(errors).toContain("The keys are user_data");
  expect(errors).toContain("Every host would get the same name");
  const beyond = { ranges: [{ subnet: "192.0.2.0/24", first: 11, last: 256 }] };
  const inObjects = await ws.variables({ ...valid, network: beyond, ready: {} }).planFails();
  expect(inObjects).toContain("A range needs a subnet");
  expect(inObjects).toContain("Set one of port");
  const more = await ws.variables({ ...valid, network: { cards: [0, 1] }, ready: { port: 80, path: "/" } }).planFails();
  expect(more).toContain("Without a bond");
  expect(more).toContain("A path needs a scheme");
});

test("a misspelt key inside any of the module's objects is an error", async () => {
  const ws = workspace("", { example: "examples/host-group/module" }).provider(`url = "${lab.url}"`);
  const valid = { name: unique("group"), replicas: 1, resource_class: "none", image: lab.image };
  await ws.run(["get"]);
  const keysNamed = async (objects) =>
    (await ws.variables({ ...valid, ...objects }).planFails())
      .match(/(?<=A key is not known. The keys )(of [\w ]+ )?are \w+/g)
      .sort();
  expect(
    await keysNamed({
      selector: { min_memory: 64 },
      spread: { by: "rack", groop: "a" },
      image: { ...lab.image, fromat: "raw" },
      network: { dhcp: true, vlna: 7 },
      ready: { tcp: "127.0.0.1:1", timout: "1m" },
      rollout: { max_unavaliable: 2 },
      drain: { command: ["true"], resum: ["true"] },
    }),
  ).toEqual(["by", "cards", "command", "group", "min_memory_gb", "port", "url"].map((key) => `are ${key}`));
  for (const [network, keys] of [
    [{ bond: { mode: "802.3ad", lacp: "fast" } }, "of bond are mode"],
    [{ ranges: [{ subnet: "192.0.2.0/24", first: 2, last: 9, gatway: "192.0.2.1" }] }, "of a range are subnet"],
    [{ routes: [{ destination: "192.0.2.0/24", gateway: "192.0.2.1", metrik: 1 }] }, "of a route are destination"],
  ])
    expect(await keysNamed({ network })).toEqual([keys]);
});

test("the example's sample variables give a plan", async () => {
  const ws = workspace("", { example: "examples/host-group" });
  await ws.run(["get"]);
  const ofLab = [`-var=ironic_url=${lab.url}`, `-var=image=${JSON.stringify(lab.image)}`];
  const { changes, json } = await ws.plan("-var-file=terraform.tfvars.example", ...ofLab);
  expect(changes.at(-1).after).toMatchObject({ ready: [{ tcp: "192.0.2.13:22" }], rollout: [{ group: "worker" }] });
  expect(json.output_changes.addresses.after["worker-1"]).toEqual(["192.0.2.12"]);
});
