import { api, imageBlock, machine, machineBlocks, proxy, unique, workspace } from "../acceptance/support";
import { availableNode, deployedOn, edit, fakeNode, mac, mirror } from "../acceptance/support/fleet";

const powerCalls = (p) => p.writes().filter(({ path }) => path.endsWith("/states/power"));

test.concurrent("adoption, a second inventory and destroy never boot a running machine", async () => {
  const [name, host, p] = [unique(), await machine({ running: true }), await proxy()];
  const hcl = (body) => `resource "ironic_node" "a" {
    name  = "${name}"
    adopt = true
    ${machineBlocks(host).replace(/port \{.*\}/, "")}
    ${body}
  }`;
  const w = workspace(hcl(""), { url: p.url });
  await w.apply();
  expect(p.writes().map(({ method, body }) => body.target ?? method)).toEqual(["POST", "manage", "adopt", "PATCH"]);
  expect(w.state("ironic_node.a")).toMatchObject({
    provision_state: "active",
    on_destroy: "detach",
    operations: ["enrol", "manage", "adopt"],
  });
  await w.expectEmptyPlan();

  p.clear();
  await w.write(hcl("inspect = true")).apply("-replace=ironic_node.a");
  expect(p.verbs()).toEqual(["manage", "inspect", "adopt"]);
  expect(await api.node(name)).toMatchObject({ provision_state: "active", properties: { cpu_arch: "x86_64" } });

  w.write(hcl("").replace("adopt = true", ""));
  expect(await w.planFails("-replace=ironic_node.a")).toMatch(/would erase a running machine/);

  await w.destroy();
  expect(await api.exists(`/nodes/${name}`)).toBe(false);
  expect(powerCalls(p)).toEqual([]);
  expect(host).toMatchObject({ bootCount: 0, power: "On", history: [], image: { step: "installed elsewhere" } });
});

test.concurrent("a failed adoption is replaced without a cleaning or a power call", async () => {
  const [name, host, p] = [unique(), await machine({ running: true }), await proxy()];
  // Ironic cannot adopt a machine that it would have to boot from the network, without an image to boot.
  const hcl = (deploy) => `resource "ironic_node" "a" {
    name             = "${name}"
    adopt            = true
    deploy_interface = "${deploy}"
    ${machineBlocks(host)}
  }`;
  const w = workspace(hcl("ramdisk"), { url: p.url });
  expect(await w.applyFails()).toMatch(/failed adoption.*The machine was not touched/s);
  await w.write(hcl("direct")).apply();
  expect([p.verbs(), powerCalls(p), host.history]).toEqual([["manage", "adopt", "manage", "adopt"], [], []]);
});

test.concurrent(
  "an import takes RAID, user data and passwords from the configuration, and touches no disk",
  async () => {
    const [name, host, p] = [unique(), await machine({ running: true }), await proxy()];
    const fields = { name, resource_class: name, description: "theirs", extra: { terraform: "true" } };
    const { uuid } = await api.enroll(host, fields);
    await api.provision(uuid, "manage");
    await api.provision(uuid, "adopt");
    await api.allocate({ name, node: uuid });

    const imports = ["node", "allocation", "deployment"].map(
      (type) => `import {\n to = ironic_${type}.a\n id = "${name}"\n}\n`,
    );
    const hcl = (userData) => `resource "ironic_node" "a" {
    name           = "${name}"
    resource_class = "${name}"
    inspect        = true
    ${machineBlocks(host)}
    ${mirror()}
    bios { smt = true }
  }
  ${deployedOn(name, `${imageBlock()}\nuser_data = "${userData}"`)}`;
    const w = workspace(hcl("one") + imports.join(""), { url: p.url });
    const plan = await w.plan();
    expect(Object.values(plan.actions)).toEqual(["update", "update", "update"]);
    expect(JSON.stringify(plan.changes.map(({ after }) => after.operations))).not.toContain("erases");
    expect(plan.warnings).toMatch(/raid is taken on trust/);
    await w.apply("tfplan");
    await w.expectEmptyPlan();
    expect(await api.node(name)).toMatchObject({ description: "theirs", extra: fields.extra });

    expect(await w.write(hcl("two")).planFails()).toContain("would erase the system");
    expect(await w.write(hcl("one")).planFails("-replace=ironic_deployment.a")).toMatch(
      /A kept deployment cannot be replaced/,
    );
    await w.write(hcl("one")).destroy();
    expect([await api.exists(`/nodes/${name}`), await api.exists(`/allocations/${name}`)]).toEqual([false, false]);
    expect([p.verbs(), host.history]).toEqual([[], []]);
  },
);

test.concurrent.each(["tofu", "terraform"])(
  "the configuration that %s generates for imports changes nothing",
  async (cli) => {
    const [host, p] = [await machine(), await proxy()];
    const deployed = await availableNode({
      properties: { root_device: { size: 9 } },
      description: "${not a template}",
    });
    await api.post("/ports", { node_uuid: deployed.uuid, address: mac(), pxe_enabled: false });
    const allocation = await api.allocate({ resource_class: deployed.resource_class });
    await api.settled(deployed.uuid);
    await edit(deployed.uuid, { "instance_info/image_source": "http://127.0.0.1:1/os.raw" });
    await api.provision(deployed.uuid, "active");
    const idle = await api.enroll(host, { raid_interface: "no-raid" });
    await api.provision(idle.uuid, "manage");

    const ids = {
      "ironic_node.deployed": deployed.uuid,
      "ironic_node.idle": idle.name,
      "ironic_allocation.a": allocation.uuid,
      "ironic_deployment.a": deployed.name,
    };
    const hcl = Object.entries(ids).map(([to, id]) => `import {\n to = ${to}\n id = "${id}"\n}\n`);
    const w = workspace(hcl.join(""), { cli, url: p.url });
    const plan = await w.plan("-generate-config-out=generated.tf");
    expect(Object.values(plan.actions)).toEqual(["no-op", "no-op", "no-op", "no-op"]);
    await w.apply();
    await w.expectEmptyPlan();
    expect(w.state("ironic_node.idle")).toMatchObject({ target_state: "manageable", bmc: [{ address: host.address }] });
    expect(p.writes()).toEqual([]);
  },
);

test.concurrent("a name that is taken ends in its import block", async () => {
  const { name, uuid } = await api.enroll();
  const errors = await workspace(fakeNode(name)).applyFails();
  expect(errors).toContain(`import {\n    to = ironic_node.${name}\n    id = "${uuid}"\n  }`);
  expect((await api.node(uuid)).provision_state).toBe("enroll");
});
