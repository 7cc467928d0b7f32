import { api, ironicError, machine, machineBlocks, proxy, unique, workspace } from "./support";
import { deployedOn, edit, fakeNode, mac, mirror } from "./support/fleet";

test.concurrent("edits by hand show in the plan and are repaired, and other people's keys stay", async () => {
  const [name, host] = [unique(), await machine()];
  const w = workspace(`resource "ironic_node" "a" {
    name         = "${name}"
    target_state = "manageable"
    description  = "ours"
    traits       = ["CUSTOM_A"]
    boot_mode    = "uefi"
    properties   = { cpus = "4" }
    extra        = { rack = "r1" }
    ${machineBlocks(host)}
  }`);
  await w.apply();
  const original = await api.node(name);
  await edit(name, {
    "extra/theirs": 1,
    "properties/cpus": 4,
    "properties/capabilities": "x:y,boot_mode:uefi",
    owner: "them",
  });
  await w.expectEmptyPlan();

  await edit(name, { description: "theirs", "extra/rack": undefined, "properties/capabilities": "x:y,boot_mode:bios" });
  await edit(name, {
    "driver_info/redfish_username": "root",
    "driver_info/redfish_system_id": "/other",
    name: `${name}-x`,
  });
  await api.put(`/nodes/${original.uuid}/traits`, { traits: ["CUSTOM_B"] });
  await api.delete(`/ports/${(await api.ports(original.uuid))[0].uuid}`);
  const [{ before, after }] = (await w.plan()).changes;
  expect(before).toMatchObject({
    name: `${name}-x`,
    description: "theirs",
    boot_mode: "bios",
    traits: ["CUSTOM_B"],
    port: [],
  });
  expect(before.bmc).toMatchObject([{ username: "root", address: expect.stringMatching(/\/other$/) }]);
  expect(after.operations).toEqual(["update"]);
  await w.apply("tfplan");
  expect(await api.node(name)).toMatchObject({
    ...{ description: "ours", traits: ["CUSTOM_A"], driver_info: original.driver_info, owner: "them" },
    extra: { rack: "r1", theirs: 1 },
    properties: { capabilities: "x:y,boot_mode:uefi" },
  });
  expect(await api.ports(name)).toHaveLength(1);

  // No argument shows these two.
  await edit(name, { raid_interface: "no-raid", "driver_info/redfish_password": undefined });
  await w.apply();
  expect(await api.node(name)).toMatchObject({ raid_interface: "redfish", driver_info: original.driver_info });
  await w.expectEmptyPlan();
});

test.concurrent(
  "what is deleted or undeployed by hand is made again, and a failed refresh forgets nothing",
  async () => {
    const [name, p] = [unique(), await proxy()];
    const w = workspace(
      fakeNode(name, `resource_class = "${name}"\nport { address = "${mac()}" }`) + deployedOn(name),
      { url: p.url },
    );
    await w.apply();
    const { id } = w.state("ironic_allocation.a");

    for (const reply of [ironicError(500, "The database is away"), { status: 404, body: "<h1>Not found</h1>" }]) {
      p.rule = ({ path }) => (path.startsWith("/v1/nodes") ? reply : undefined);
      expect(await w.applyFails()).toContain(`answered ${reply.status}`);
      expect(w.addresses()).toHaveLength(3);
    }
    p.rule = undefined;

    await api.put(`/nodes/${name}/maintenance`, {});
    await api.delete(`/allocations/${id}`);
    await api.delete(`/nodes/${name}/maintenance`);
    p.clear();
    expect((await w.plan()).actions).toEqual({ "ironic_allocation.a": "update" });
    await w.apply("tfplan");
    expect([(await api.node(name)).allocation_uuid, p.verbs()]).toEqual([id, []]);

    await api.provision(name, "deleted");
    expect((await w.plan()).actions).toEqual({ "ironic_allocation.a": "create", "ironic_deployment.a": "create" });
    await w.apply("tfplan");
    expect((await api.node(name)).provision_state).toBe("active");

    await api.put(`/nodes/${name}/maintenance`, {});
    await api.delete(`/nodes/${name}`);
    expect(await w.applyFails()).toContain("Ironic has no record of node");
    w.env.IRONIC_RESTORE = "true";
    await w.apply();
    expect((await api.node(name)).provision_state).toBe("active");
    await w.expectEmptyPlan();
  },
);

test.concurrent(
  "drift that only a reinstall would repair is a warning, and somebody else's system is never touched",
  async () => {
    const [name, p] = [unique(), await proxy()];
    const deployment =
      'resource "ironic_deployment" "a" {\n node_uuid = ironic_node.a.id\n instance_info = { root_gb = 1 }\n}';
    const w = workspace(fakeNode(name) + deployment, { url: p.url });
    await w.apply();
    await edit(name, { "instance_info/root_gb": 2 });
    expect(await w.plan()).toMatchObject({ changes: [], warnings: expect.stringMatching(/has another root_gb/) });

    await api.provision(name, "deleted");
    await api.provision(name, "active");
    p.clear();
    expect(await w.applyFails()).toMatch(/is already deployed.*import \{/s);
    expect(await w.destroyFails()).toMatch(/is deployed.*Undeploy it first/s);
    expect(p.writes()).toEqual([]);
  },
);

test.concurrent("drift that only an erase would repair is a warning, even when something else is updated", async () => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const hcl = (description) => `resource "ironic_node" "a" {
    name        = "${name}"
    description = "${description}"
    ${machineBlocks(host)}
    ${mirror()}
  }`;
  const w = workspace(hcl("one"), { url: p.url });
  await w.apply();
  await api.provision(name, "manage");
  await api.provision(name, "clean", { clean_steps: [{ interface: "raid", step: "delete_configuration" }] });

  p.clear();
  const { warnings } = await w.write(hcl("two")).apply();
  expect(warnings).toMatch(/RAID of node .* was changed by something else/);
  expect(warnings).toMatch(/is manageable, not available/);
  expect(p.verbs()).toEqual([]);
});

test.concurrent("a node that is deleted between two reads of one refresh does not fail it", async () => {
  const [name, p] = [unique(), await proxy()];
  const w = workspace(fakeNode(name, `port { address = "${mac()}" }`), { url: p.url });
  await w.apply();

  p.clear();
  p.rule = async ({ path }) => {
    if (!path.startsWith("/v1/ports") || p.rule === undefined) return;
    p.rule = undefined;
    await api.put(`/nodes/${name}/maintenance`, {});
    await api.delete(`/nodes/${name}`);
  };
  await w.plan("-refresh-only");
  expect(p.requests).toContainEqual(expect.objectContaining({ path: expect.stringMatching(/ports/), status: 404 }));
  expect(await w.applyFails()).toContain("Ironic has no record of node");
});
