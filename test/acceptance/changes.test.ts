import { hash } from "node:crypto";
import {
  api,
  apiVersion,
  imageBlock,
  ironicError,
  lab,
  machine,
  machineBlocks,
  proxy,
  unique,
  workspace,
} from "./support";
import { availableNode, deployedOn, edit, fakeNode, mac } from "./support/fleet";

test.concurrent("every argument of a node is set, changed and removed in place", async () => {
  const [name, macs, p] = [unique(), [mac(), mac(), mac()], await proxy()];
  const hcl = (n) =>
    fakeNode(
      `${name}-${n}`,
      `resource_class     = "${name}-${n}"
      description        = "Rack ${n}: é"
      owner              = "owner-${n}"
      lessee             = "lessee-${n}"
      shard              = "shard-${n}"
      automated_clean    = ${n === 1}
      traits             = ["CUSTOM_N${n}", "HW_CPU_X86_AVX"]
      boot_mode          = "${["uefi", "bios"][n]}"
      secure_boot        = ${n === 0}
      root_device        = { size = ">= ${n + 1}" }
      vendor_interface   = "${["fake", "no-vendor"][n]}"
      driver_info        = { key_${n} = "x", fake_password = "secret-${n}" }
      properties         = { cpus = ${n + 2}, capabilities = "rack:r${n}" }
      extra              = { "a.b/c ${n}" = [1, { deep = true }], big = 1234567890123456789${n} }
      maintenance        = true
      maintenance_reason = "reason ${n}"
      target_power_state = "${["power on", "power off"][n]}"
      port {
        address          = "${macs[0]}"
        pxe_enabled      = ${n === 0}
        physical_network = "net-${n}"
        extra            = { n = ${n} }
        local_link_connection = { switch_id = "AA-BB-CC-00-00-0${n}", port_id = "eth${n}" }
      }
      port { address = "${macs[n + 1]}" }`,
    );
  const w = workspace("", { url: p.url });
  for (const n of [0, 1]) {
    await w.write(hcl(n)).apply();
    const node = await api.node(`${name}-${n}`);
    expect(node).toMatchObject({
      ...{ resource_class: `${name}-${n}`, description: `Rack ${n}: é`, owner: `owner-${n}`, lessee: `lessee-${n}` },
      ...{ shard: `shard-${n}`, automated_clean: n === 1, vendor_interface: ["fake", "no-vendor"][n] },
      ...{ maintenance: true, maintenance_reason: `reason ${n}`, power_state: ["power on", "power off"][n] },
      provision_state: "available",
    });
    expect(node.traits.sort()).toEqual([`CUSTOM_N${n}`, "HW_CPU_X86_AVX"]);
    expect(node.driver_info).toEqual({ [`key_${n}`]: "x", fake_password: "******" });
    expect(Object.keys(node.extra).sort()).toEqual([`a.b/c ${n}`, "big", "terraform"]);
    expect(node.properties).toMatchObject({ cpus: n + 2, root_device: { size: `>= ${n + 1}` } });
    expect(node.properties.capabilities).toBe(`rack:r${n},boot_mode:${["uefi", "bios"][n]},secure_boot:${n === 0}`);
    const ports = await api.ports(node.uuid);
    expect(ports.map(({ address }) => address)).toEqual([macs[0], macs[n + 1]]);
    expect(ports[0]).toMatchObject({ pxe_enabled: n === 0, physical_network: `net-${n}`, extra: { n: `${n}` } });
    expect(JSON.stringify(p.writes().map(({ body }) => body))).toContain(`secret-${n}`);
    await w.expectEmptyPlan();
  }

  await w.write(fakeNode(name, `port { address = "${macs[0]}" }`)).apply();
  const node = await api.node(name);
  expect(node).toMatchObject({ resource_class: null, description: null, owner: null, lessee: null, shard: null });
  expect(node).toMatchObject({ automated_clean: null, traits: [], maintenance: false, vendor_interface: "fake" });
  expect([node.driver_info, node.properties, Object.keys(node.extra)]).toEqual([{}, {}, ["terraform"]]);
  expect(await api.ports(node.uuid)).toMatchObject([{ pxe_enabled: true, physical_network: null, extra: {} }]);
  expect(p.verbs()).toEqual(["manage", "provide"]);
  expect(JSON.stringify(p.writes().map(({ body }) => body))).not.toContain("******");
});

test.concurrent("other spellings give the same node, and inspection's findings stay", async () => {
  const [name, host] = [unique(), await machine()];
  const hcl = (cpuArch) => `resource "ironic_node" "a" {
    name         = "${name}"
    target_state = "manageable"
    inspect      = true
    description  = ""
    properties   = { local_gb = 42, cpu_arch = "${cpuArch}", capabilities = { rack = "r1" } }
    bmc {
      address  = "${host.address}/"
      username = "${host.username}"
      password = "${host.password}"
    }
    port { address = "${host.mac.toUpperCase().replaceAll(":", "-")}" }
  }`;
  const w = workspace(hcl("x86_64"), { url: `${lab.url}/v1/` });
  await w.apply();
  expect(await api.ports(name)).toMatchObject([{ address: host.mac }]);
  // Later releases no longer record the CPU count.
  const found = { ...((await apiVersion()) <= 82 && { cpus: 16 }), vendor: expect.any(String), local_gb: 42 };
  expect((await api.node(name)).properties).toMatchObject(found);
  await w.expectEmptyPlan();

  await w.write(hcl("aarch64")).apply();
  const { properties } = await api.node(name);
  expect(properties).toMatchObject({ ...found, cpu_arch: "aarch64" });
  expect(properties.capabilities.split(",").sort()).toEqual(["boot_mode:uefi", "rack:r1"]);
});

test.concurrent(
  "a running machine takes a new password, BMC address, port and interface without a reboot",
  async () => {
    const [name, host, p] = [unique(), await machine(), await proxy()];
    const hcl = (password, address = host.address, more = "") => `resource "ironic_node" "a" {
    name            = "${name}"
    resource_class  = "${name}"
    automated_clean = false
    bmc {
      address  = "${address}"
      username = "admin"
      ${password}
    }
    port { address = "${host.mac}" }
    ${more}
  }
  ${deployedOn(name, imageBlock())}`;
    const writeOnly = (password, version) => `password_wo = "${password}"\npassword_wo_version = ${version}`;
    const w = workspace(hcl(`password = "${host.password}"`), { url: p.url });
    const patched = async (text) => {
      p.clear();
      await w.write(text).apply();
      return p
        .writes()
        .flatMap(({ body, method }) => (method === "PATCH" ? body.map((op) => [op.path, op.value]) : []));
    };
    await w.apply();
    const boots = host.bootCount;

    host.password = "second";
    expect(await patched(hcl('password = "second"'))).toEqual([["/driver_info/redfish_password", "second"]]);
    host.password = "third";
    expect(await patched(hcl(writeOnly("third", 1)))).toEqual([["/driver_info/redfish_password", "third"]]);
    expect(w.read("terraform.tfstate")).not.toContain("third");
    host.password = "fourth";
    expect(await patched(hcl(writeOnly("fourth", 2)))).toEqual([["/driver_info/redfish_password", "fourth"]]);

    host.password = "unsent";
    const moved = hcl(
      writeOnly("unsent", 2),
      host.address.replace("127.0.0.1", "localhost"),
      `vendor_interface = "no-vendor"\ninspect_interface = "no-inspect"`,
    );
    expect(await patched(moved.replace(/(port \{)(.*)\}/, "$1\n$2\npxe_enabled = false\n}"))).toEqual([
      ["/inspect_interface", "no-inspect"],
      ["/driver_info/redfish_address", host.driverInfo.redfish_address.replace("127.0.0.1", "localhost")],
      ["/pxe_enabled", false],
    ]);
    expect(await api.node(name)).toMatchObject({ provision_state: "active", maintenance: false });
    expect([p.verbs(), host.bootCount]).toEqual([[], boots]);
    await w.expectEmptyPlan();
  },
);

test.concurrent("a deployed node refuses what would reboot or unseat it, before any write", async () => {
  const [name, p] = [unique(), await proxy()];
  const hcl = (body, resourceClass = name) =>
    fakeNode(name, `resource_class = "${resourceClass}"\n${body}`) + deployedOn(name);
  const w = workspace(hcl('target_power_state = "power off"'), { url: p.url });
  await w.apply();
  await api.put(`/nodes/${name}/states/power`, { target: "power on" });
  await api.settled(name);
  await w.expectEmptyPlan();

  p.clear();
  const ofBios = (await apiVersion()) >= 87 ? /would reboot it/ : /needs an Ironic that can change the BIOS/;
  expect(await w.write(hcl('bios { settings = { A = "b" } }')).applyFails()).toMatch(ofBios);
  expect(await w.write(hcl("inspect = true")).applyFails()).toMatch(/inspects only idle nodes/);
  expect(await w.write(hcl('target_state = "manageable"')).applyFails()).toMatch(/cannot become manageable/);
  expect(await w.write(hcl("", "other")).applyFails()).toMatch(/will not change its resource class/);
  expect(p.writes()).toEqual([]);
});

test.concurrent("a deployment is updated, rebuilt and reinstalled on the same allocation", async () => {
  const [name, p] = [unique(), await proxy()];
  const hcl = (body) =>
    fakeNode(name, `resource_class = "${name}"`) +
    deployedOn(
      name,
      `instance_info = { capabilities = "boot_option:local,secure_boot:true", root_gb = "25" }\n${body}${imageBlock()}`,
    );
  const w = workspace(hcl('user_data = "one"\nmetadata = { n = 4 }'), { url: p.url });
  const verbsFor = async (body) => {
    p.clear();
    await w.write(hcl(body)).apply();
    return [p.verbs(), w.state("ironic_deployment.a").operations];
  };
  await w.apply();
  const { instance_info, allocation_uuid } = await api.node(name);
  expect(instance_info.capabilities).toEqual({ boot_option: "local", secure_boot: "true" });
  await w.expectEmptyPlan();

  const guarded = 'metadata = { n = "4" }\nname = "web"\nprotected = true\nuser_data = ';
  expect(await verbsFor(`${guarded}"one"`)).toEqual([[], ["update"]]);
  expect(await api.node(name)).toMatchObject({ protected: true, instance_info: { display_name: "web" } });
  expect(await w.write(hcl(`${guarded}"two"\non_change = "rebuild"`)).applyFails()).toMatch(/is protected/);

  expect(await verbsFor('user_data = "two"\non_change = "rebuild"')).toEqual([
    ["rebuild"],
    ["rebuild (overwrites the root disk)"],
  ]);
  expect(p.writes().find(({ body }) => body.target).body.configdrive).toEqual({ user_data: "two" });
  expect((await api.node(name)).instance_info).not.toHaveProperty("display_name");

  const writeOnly = 'user_data_wo = "three"\nuser_data_wo_version = 1\non_change = "reinstall"';
  expect(await verbsFor(writeOnly)).toEqual([
    ["deleted", "provide", "active"],
    ["undeploy (may wipe at least the partition tables of all disks)", "deploy (overwrites the root disk)"],
  ]);
  expect(p.writes().findLast(({ body }) => body.target).body.configdrive).toEqual({ user_data: "three" });
  expect(w.read("terraform.tfstate")).not.toContain("three");
  expect((await api.node(name)).allocation_uuid).toBe(allocation_uuid);
  await w.expectEmptyPlan();
});

test.concurrent("where Ironic fails to rebuild a node that has no image, the error's way out works", async () => {
  const fault = "cannot access local variable 'auto_lessee' where it is not associated with a value";
  const p = await proxy(({ body }) => (body?.target === "rebuild" ? ironicError(500, fault) : undefined));
  const name = unique();
  const hcl = (text, change) =>
    fakeNode(name, `resource_class = "${name}"`) + deployedOn(name, `user_data = "${text}"\non_change = "${change}"`);
  const w = workspace(hcl("one", "rebuild"), { url: p.url });
  await w.apply();
  p.clear();
  expect(await w.write(hcl("two", "rebuild")).applyFails()).toMatch(/has not touched the machine.*"reinstall"/);
  await w.write(hcl("two", "reinstall")).apply();
  expect(p.verbs()).toEqual(["deleted", "provide", "active"]);
  expect(p.writes().findLast(({ body }) => body?.target).body.configdrive).toEqual({ user_data: "two" });
  await w.expectEmptyPlan();
});

test.concurrent("a rebuild writes the new image, checked against its own checksum", async () => {
  const [name, host] = [unique(), await machine()];
  const hcl = (image) => `resource "ironic_node" "a" {
    name            = "${name}"
    automated_clean = false
    root_device     = { serial = "Disk.0" }
    ${machineBlocks(host)}
  }
  resource "ironic_deployment" "a" {
    node_uuid = ironic_node.a.id
    on_change = "rebuild"
    ${imageBlock(image)}
  }`;
  const w = workspace(hcl(lab.image));
  await w.apply();
  const content = Buffer.from(await (await fetch(lab.image.url)).arrayBuffer());
  const next = { url: `${lab.image.url}?next`, checksum: hash("md5", content) };
  await w.write(hcl(next)).apply();
  expect(host).toMatchObject({ image: next, deployCount: 2 });
  await w.expectEmptyPlan();
});

test.concurrent("an allocation keeps its node while the pool grows, and is renamed in place", async () => {
  const name = unique();
  const hcl = (size, body, pool = "ironic_node.a[*].id") => `resource "ironic_node" "a" {
    count          = ${size}
    name           = "${name}-\${count.index}"
    driver         = "fake-hardware"
    resource_class = "${name}"
    port { address = "${address.slice(0, -1)}\${count.index}" }
  }
  resource "ironic_allocation" "a" {
    resource_class  = "${name}"
    candidate_nodes = ${pool}
    ${body}
  }
  resource "ironic_deployment" "a" {
    node_uuid = ironic_allocation.a.node_uuid
    on_change = "rebuild"
  }`;
  const address = mac();
  const w = workspace(hcl(1, "extra = { a = 1 }"));
  await w.apply();
  const before = w.state("ironic_allocation.a");
  expect(before).toMatchObject({
    node_name: `${name}-0`,
    mac_addresses: [`${address.slice(0, -1)}0`],
    state: "active",
  });

  const grown = await w.write(hcl(2, `name = "${name}"\nextra = { b = 2 }`)).plan();
  expect(grown.actions).toEqual({ "ironic_node.a[1]": "create", "ironic_allocation.a": "update" });
  await w.apply("tfplan");
  const allocation = await api.get(`/allocations/${name}`);
  expect(allocation).toMatchObject({ uuid: before.id, node_uuid: before.node_uuid });
  expect(Object.keys(allocation.extra).sort()).toEqual(["b", "terraform"]);

  await w.write(hcl(2, `name = "${name}"`, "[ironic_node.a[1].id]")).apply();
  expect((await api.node(`${name}-0`)).provision_state).toBe("available");
  expect((await api.node(`${name}-1`)).provision_state).toBe("active");
});

test.concurrent(
  "destroy leaves a node that the workspace does not own, with its ports and a person's maintenance",
  async () => {
    const node = await availableNode();
    await api.post("/ports", { node_uuid: node.uuid, address: mac() });
    const w = workspace(deployedOn(node.resource_class, "", `"${node.name}"`));
    await w.apply();

    await api.put(`/nodes/${node.uuid}/maintenance`, { reason: "new fan" });
    expect(await w.destroyFails()).toMatch(/was put in maintenance \(new fan\)/);
    await edit(node.uuid, { maintenance: false });
    expect((await w.destroy()).warnings).toContain(`Node "${node.name}" may be erased`);
    expect(await api.node(node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null, extra: {} });
    expect(await api.ports(node.uuid)).toHaveLength(1);
  },
);

test.concurrent("values that are unknown at plan give a plan that the apply keeps", async () => {
  const name = unique();
  const hcl = (round) => `resource "terraform_data" "late" {
    input            = { url = "${lab.url}", text = "same", setting = "v${Math.min(round, 1)}" }
    triggers_replace = ${round}
  }
  ${fakeNode(name, "description = terraform_data.late.output.text\nbios { settings = { A = terraform_data.late.output.setting } }")}`;
  const w = workspace(hcl(0), { provider: "url = terraform_data.late.output.url" });
  await w.apply();
  await w.write(hcl(1)).apply();
  expect((await api.get(`/nodes/${name}/bios`)).bios).toMatchObject([{ name: "A", value: "v1" }]);
  await w.write(hcl(2)).apply();
  await w.expectEmptyPlan();
});

test.concurrent("the ramdisk's network data is set, repaired, imported and removed", async () => {
  const name = unique();
  const data = (address) => ({ links: [], networks: [], services: [{ type: "dns", address }] });
  const w = workspace(fakeNode(name, `network_data = ${JSON.stringify(data("192.0.2.53"))}`));
  await w.apply();
  await w.expectEmptyPlan();

  await edit(name, { network_data: data("192.0.2.54") });
  await w.apply();
  const other = workspace(fakeNode(name));
  await other.import("ironic_node.a", name);
  expect(other.state("ironic_node.a").network_data).toEqual(data("192.0.2.53"));

  await w.write(fakeNode(name)).apply();
  expect((await api.node(name)).network_data ?? {}).toEqual({});
});

test.concurrent("a retired node stays out of the pool, whether it was new, available or deployed", async () => {
  const name = unique();
  const hcl = (body = "") => fakeNode(name, `resource_class = "${name}"\n${body}`);
  const retired = 'retired = true\nretired_reason = "old"';
  const w = workspace(hcl(retired));
  const expectRetiredIn = async (provision_state) => {
    expect(await api.node(name)).toMatchObject({ retired: true, retired_reason: "old", provision_state });
    expect(await w.plan()).toMatchObject({ changes: [], warnings: "" });
  };
  await w.apply();
  await expectRetiredIn("manageable");

  await w.write(hcl()).apply();
  expect(w.state("ironic_node.a").operations).toContain(
    "provide (may wipe at least the partition tables of all disks)",
  );
  expect(await api.node(name)).toMatchObject({ retired: false, retired_reason: null, provision_state: "available" });

  await w.write(hcl(retired)).apply();
  await expectRetiredIn("manageable");

  await w.write(hcl() + deployedOn(name)).apply();
  // The fake deploy interface leaves the machine off, of which a plan would warn.
  await w.write(hcl(`${retired}\ntarget_power_state = "power on"`) + deployedOn(name)).apply();
  await expectRetiredIn("active");
  await w.write(hcl(retired)).apply();
  await expectRetiredIn("manageable");
});
