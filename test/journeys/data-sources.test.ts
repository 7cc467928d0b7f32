import { api, inventoryOf, lab, machine, storeInventory, unique, workspace } from "../acceptance/support";

test("a node, its BIOS and its hardware are read by name or UUID, without a secret", async () => {
  const server = await machine();
  const node = await api.enroll(server, {
    extra: { rack: "r1", terraform: { version: 1, phase: "ready" } },
    instance_info: { user_key: "instance-s3cret" },
    properties: { cpus: "8", memory_mb: 4096, local_gb: 99, cpu_arch: "x86_64" },
  });
  await api.provision(node.uuid, "manage");
  const [inspected, bare] = [await api.enroll(), await api.enroll()];
  await storeInventory(lab, inspected.uuid, inventoryOf(server));

  const work = workspace(`
    data "ironic_node" "n" { name = "${node.name}" }
    data "ironic_bios" "n" { uuid = data.ironic_node.n.id }
    data "ironic_inventory" "recorded" { name = "${node.name}" }
    data "ironic_inventory" "stored" { uuid = "${inspected.uuid}" }
    data "ironic_inventory" "none" { uuid = "${bare.uuid}" }
    output "steps" {
      value = provider::ironic::clean_steps({
        bios            = { virtualization = true, smt = true }
        bios_attributes = data.ironic_bios.n.attributes
      }).steps
    }`);
  const { warnings } = await work.apply();

  const found = work.state("data.ironic_node.n");
  expect(found).toMatchObject({ uuid: node.uuid, driver: "redfish", provision_state: "manageable", conductor: "lab" });
  expect(found).toMatchObject({ mac_addresses: [server.mac], ports: [{ mac_address: server.mac, pxe_enabled: true }] });
  expect(found.bmc_address).toContain(`/redfish/v1/Systems/${server.id}`);
  expect(found.extra).toEqual({ rack: "r1" });
  expect(work.read("terraform.tfstate")).not.toMatch(/s3cret|\*{6}/);

  const { settings, attributes } = work.state("data.ironic_bios.n");
  expect(settings).toMatchObject({ BootMode: "Uefi", AcPwrRcvryUserDelay: "60" });
  const byName = Object.fromEntries(attributes.map((attribute) => [attribute.name, attribute]));
  expect(byName).toMatchObject({
    BootMode: { allowable_values: ["Uefi", "Bios"] },
    AcPwrRcvryUserDelay: { lower_bound: 60, upper_bound: 600 },
    SystemModelName: { read_only: true },
  });
  expect(work.output("steps")).toMatchObject([
    { args: { settings: [{ name: "ProcVirtualization", value: "Enabled" }] } },
  ]);

  expect(work.state("data.ironic_inventory.stored")).toMatchObject({
    source: "inventory",
    cpu: { count: 16, frequency: 2400, flags: ["vmx"] },
    memory: { physical_mb: 65536 },
    disks: server.disks.map(({ name, size }) => ({ name, size, size_gb: Math.floor(size / 2 ** 30) })),
    interfaces: [{ name: "eno1", mac_address: server.mac, ipv6_address: null }],
    system_vendor: { manufacturer: "Lab" },
  });
  expect(work.state("data.ironic_inventory.recorded")).toMatchObject({
    ...{ source: "properties", local_gb: 99, cpu: { count: 8, architecture: "x86_64" } },
    ...{ memory: { physical_mb: 4096 }, disks: [], interfaces: [{ mac_address: server.mac }] },
  });
  expect(work.state("data.ironic_inventory.none")).toMatchObject({ source: "none", cpu: { count: null } });
  expect(warnings).toContain(`Node "${bare.name}" has no inventory\nIt has not been inspected.`);
});

test("each condition of ironic_nodes narrows the list", async () => {
  const [pool, owner, shard] = [unique("pool"), unique("owner"), unique("shard")];
  const enroll = (name, fields = {}) =>
    api.enroll(undefined, { name: `${pool}-${name}`, resource_class: pool, ...fields });
  const [c, a, b] = [await enroll("c"), await enroll("a", { shard }), await enroll("b", { lessee: owner })];
  await api.put(`/nodes/${a.uuid}/traits`, { traits: ["CUSTOM_X", "CUSTOM_Y"] });
  await api.put(`/nodes/${b.uuid}/traits`, { traits: ["CUSTOM_X"] });
  await api.patch(`/nodes/${c.uuid}`, [{ op: "add", path: "/owner", value: owner }]);
  await api.provision(b.uuid, "manage");
  await api.put(`/nodes/${c.uuid}/maintenance`, {});
  const cases = [
    ['owner = ""', [a, b, c]],
    ['traits = ["CUSTOM_X", "CUSTOM_Y"]', [a]],
    ['provision_state = "manageable"', [b]],
    [`owner = "${owner}"`, [c]],
    [`lessee = "${owner}"`, [b]],
    [`shard = "${shard}"`, [a]],
    ["maintenance = false", [a, b]],
    ['conductor_group = "elsewhere"', []],
    ['driver = "redfish"', []],
  ] as const;
  const blocks = cases.map(([line], i) => `data "ironic_nodes" "c${i}" {\nresource_class = "${pool}"\n${line}\n}`);
  const work = workspace(blocks.join("\n"));
  await work.apply();
  expect(cases.map(([line], i) => [line, work.state(`data.ironic_nodes.c${i}`).names])).toEqual(
    cases.map(([line, nodes]) => [line, nodes.map(({ name }) => name)]),
  );
  expect(work.state("data.ironic_nodes.c1")).toMatchObject({
    ids: [a.uuid],
    nodes: [{ uuid: a.uuid, shard, traits: ["CUSTOM_X", "CUSTOM_Y"], provision_state: "enroll" }],
  });
});

test("a lookup that names no node, two, or a missing one says so", async () => {
  const work = workspace(`
    data "ironic_node" "neither" {}
    data "ironic_bios" "both" {
      uuid = "a"
      name = "b"
    }
    data "ironic_nodes" "typo" { provision_state = "availabel" }`);
  const errors = await work.planFails();
  expect(errors).toContain("No node is named\nSet either uuid or name.");
  expect(errors).toContain("Conflicting arguments\nSet either uuid or name.");
  expect(errors).toContain('Use one of "enroll"');
  work.write('data "ironic_inventory" "gone" { name = "no-such-node" }');
  expect(await work.planFails()).toContain('Ironic has no node with the name or UUID "no-such-node".');
});
