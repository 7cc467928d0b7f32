import { api, lab, machine, unique, workspace } from "./support";
import { expectOwnDrive, hostNamed, runDocumentedMove, traces } from "./support/hosts";

const deployment = (index) => `module.workers.module.host["${index}"].ironic_deployment.this`;

test("the host group module grows, survives failures, shrinks, and moves a host off a dead machine", async () => {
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

  // The last host finds no node, and the other new one is deployed all the same.
  expect(await scaled(4).applyFails()).toContain("3 taken already");
  const deployed = [2, 3].filter((index) => ws.addresses().includes(deployment(index)));
  expect(deployed).toEqual([2]);
  expect(ws.tainted()).toEqual([]);
  await expectHost(2);

  // Then its machine fails to take the image.
  const faulty = await addMachine({ faults: { failSteps: ["write_image"] } });
  expect(await ws.applyFails()).toContain("failed to deploy");
  expect(ws.tainted()).toEqual([deployment(3)]);
  faulty.faults = {};
  await ws.apply();
  await Promise.all([2, 3].map(expectHost));
  expect(await traces(hosts.slice(0, 2), machines)).toEqual(firstTwo);

  const firstThree = await traces(hosts.slice(0, 3), machines);
  const spare = await hostNamed(hosts[3], machines);
  await scaled(3).apply();
  expect(await traces(hosts.slice(0, 3), machines)).toEqual(firstThree);
  expect(await api.node(spare.node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null });

  const dead = await hostNamed(hosts[1], machines);
  dead.machine.faults.dead = true;
  await runDocumentedMove(ws, deployment(1));
  await expectHost(1);
  expect(ws.output("workers")[hosts[1]]).toEqual({
    node_name: spare.node.name,
    node_uuid: spare.node.uuid,
    mac_addresses: [spare.machine.mac],
    provision_state: "active",
  });
  expect(await api.node(dead.node.uuid)).toMatchObject({ provision_state: "active", allocation_uuid: null });
  expect(await traces([hosts[0], hosts[2]], machines)).toEqual([firstThree[0], firstThree[2]]);

  // Neither a Windows editor nor a renamed node reinstalls anything.
  for (const template of ["user-data.yaml", "metadata.json", "network-data.json"]) {
    const path = `templates/${template}.tftpl`;
    ws.write(`\uFEFF${ws.read(path).replaceAll("\n", "\r\n")}`, path);
  }
  await api.patch(`/nodes/${spare.node.uuid}`, [{ op: "add", path: "/name", value: unique("renamed") }]);
  await ws.expectEmptyPlan();

  dead.machine.faults.dead = false;
  expect(await api.provision(dead.node.uuid, "deleted")).toMatchObject({ provision_state: "available" });
});

test("the module needs no templates, and refuses what would pick or install the wrong thing", async () => {
  const ws = workspace("", { example: "examples/host-group/module" }).provider(`url = "${lab.url}"`);
  const valid = { name: unique("group"), replicas: 1, resource_class: "none", image: lab.image };
  await ws.run(["get"]);
  const { changes } = await ws.variables(valid).plan();
  expect(changes.at(-1).after).toMatchObject({ name: `${valid.name}-0`, user_data: null, network_data: null });
  expect(await ws.variables({ ...valid, candidate_nodes: [] }).planFails()).toContain("any node of the class");
  const errors = await ws.variables({ ...valid, replicas: 1.5, templates: { userdata: "x" } }).planFails();
  expect(errors).toContain("Use a whole number");
  expect(errors).toContain("The keys are user_data");
});
