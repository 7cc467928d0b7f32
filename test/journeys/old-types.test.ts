import { REDFISH_UNDER_FAKE } from "../acceptance/legacy/old-state";
import { api, lab, machine, proxy, unique, workspace } from "../acceptance/support";

test.concurrent("a configuration that pins microversion 1.52 deploys with a config drive", async () => {
  const [host, name] = [await machine(), unique("pinned")];
  const ws = workspace(
    `
    resource "ironic_node_v1" "n" {
      name              = "${name}"
      driver            = "redfish"
      driver_info       = ${JSON.stringify(host.driverInfo)}
      deploy_interface  = "direct"
      inspect_interface = "redfish"
      resource_class    = "${name}"
      ports             = [{ address = "${host.mac}", pxe_enabled = "true" }]
      extra             = { terraform = "true", rack = 4 }
      inspect           = true
      available         = true
    }
    resource "ironic_allocation_v1" "a" {
      resource_class  = "${name}"
      candidate_nodes = [ironic_node_v1.n.name]
      extra           = { terraform = "true" }
    }
    resource "ironic_deployment" "d" {
      node_uuid     = ironic_allocation_v1.a.node_uuid
      instance_info = { image_source = "${lab.image.url}", image_checksum = "${lab.image.checksum}" }
      user_data     = "#cloud-config"
      metadata      = { role = "worker" }
    }
    data "ironic_introspection" "i" { uuid = ironic_node_v1.n.id }`,
    { provider: `url = "${lab.url}/v1"\nmicroversion = "1.52"` },
  );
  expect((await ws.apply()).warnings).toContain("extra.terraform is not sent to Ironic");
  expect(host.image).toMatchObject({ step: "write_image" });
  expect(host.configDrive).toMatchObject({ userData: "#cloud-config", metaData: { role: "worker" } });
  expect((await api.node(name)).extra).toMatchObject({ rack: "4" });
  expect(ws.state("ironic_node_v1.n")).toMatchObject({ power_interface: "redfish", owner: "" });
  expect(ws.state("data.ironic_introspection.i")).toMatchObject({
    finished: true,
    cpu_arch: "x86_64",
    interfaces: [{ mac: host.mac }],
  });
  await ws.expectEmptyPlan();

  // A pool that grows still lists the node, by name.
  ws.write(ws.read("main.tf").replace("[ironic_node_v1.n.name]", '[ironic_node_v1.n.name, "another"]'));
  expect((await ws.plan()).actions).toEqual({ "ironic_allocation_v1.a": "update" });
});

test.concurrent("flags act when they turn true, and updates and power targets take effect", async () => {
  const [via, mac] = [await proxy(), (await machine()).mac];
  const node = (body: string) => `resource "ironic_node_v1" "n" {\n driver = "fake-hardware"\n ${body}\n}`;
  const ws = workspace(node(`ports = [{ address = "${mac}" }]\n properties = { cpus = 4 }`), { url: via.url });
  const power = () => via.writes().flatMap(({ path, body }) => (path.endsWith("/states/power") ? [body] : []));
  await ws.apply();
  const { id } = ws.state("ironic_node_v1.n");
  expect(await api.node(id)).toMatchObject({ name: null, provision_state: "enroll", properties: { cpus: "4" } });
  expect(await api.ports(id)).toMatchObject([{ address: mac, pxe_enabled: false }]);

  await ws.write(node(`manage = true\n clean = true\n target_power_state = "rebooting"`)).apply();
  expect(via.verbs()).toEqual(["manage"]);
  expect(await api.node(id)).toMatchObject({ provision_state: "manageable", power_state: "power on" });
  expect((await api.node(id)).properties).toEqual({});
  expect(await api.ports(id)).toEqual([]);

  await ws.write(node(`available = true\n target_power_state = "power on"`)).apply();
  await ws.write(node(`target_power_state = "soft power off"\n power_state_timeout = 20`)).apply();
  expect(via.verbs()).toEqual(["manage", "provide"]);
  expect(power()).toEqual([{ target: "rebooting" }, { target: "soft power off", timeout: 20 }]);
  expect(await api.node(id)).toMatchObject({ provision_state: "available", power_state: "power off" });
  await ws.expectEmptyPlan();
  await ws.destroy();
  expect(await api.exists(`/nodes/${id}`)).toBe(false);
});

test.concurrent("a node whose RAID failed is saved without it, and resumes once untainted", async () => {
  const host = await machine({ faults: { failVolumes: true } });
  const ws = workspace(`
    resource "ironic_node_v1" "n" {
      driver               = "fake-hardware"
      power_interface      = "redfish"
      management_interface = "redfish"
      raid_interface       = "redfish"
      driver_info          = ${JSON.stringify({ ...host.driverInfo, ...REDFISH_UNDER_FAKE })}
      clean                = true
      raid_config          = jsonencode({ hardwareRAIDVolumes = [{ level = "1", sizeGibibytes = 100 }] })
      target_power_state   = "power on"
    }`);
  expect(await ws.applyFails()).toMatch(/clean/);
  expect(ws.state("ironic_node_v1.n")).toMatchObject({ raid_config: null, target_power_state: null });

  host.faults.failVolumes = false;
  await ws.run(["untaint", "ironic_node_v1.n"]);
  await ws.apply();
  expect([host.volumes.length, host.power]).toEqual([1, "On"]);
  await ws.expectEmptyPlan();
});

test.concurrent(
  "a deployment provides a node of the old type that never asked to be available, and no other",
  async () => {
    const [old, current] = [unique(), unique()];
    const hcl = (type, name, body) => `
    resource "${type}" "a" {
      name   = "${name}"
      driver = "fake-hardware"
      ${body}
    }
    resource "ironic_deployment" "${type}" { node_uuid = ${type}.a.id }`;
    const legacy = hcl("ironic_node_v1", old, "");
    const w = workspace(legacy + hcl("ironic_node", current, 'target_state = "manageable"'));
    expect(await w.applyFails()).toMatch(new RegExp(`^Node "${current}" is not available`));
    expect((await api.node(old)).provision_state).toBe("active");
    await w.write(legacy).apply();
    await w.expectEmptyPlan();
  },
);
