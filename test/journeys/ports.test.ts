import { randomBytes } from "node:crypto";
import { api, proxy, unique, until, workspace } from "../acceptance/support";

const newMac = () => `52${randomBytes(5).toString("hex")}`.replace(/..(?!$)/g, "$&:");
const BRIEF = "terraform-provider-ironic is changing this node";

async function availableNode() {
  const { uuid } = await api.enroll(undefined, { automated_clean: false });
  await api.provision(uuid, "manage");
  await api.provision(uuid, "provide");
  return uuid;
}

test("ports and their group are created, changed, repaired, imported and destroyed", async () => {
  const [node, name] = [await availableNode(), unique("bond")];
  const [a, b, moved, bondMac] = [newMac(), newMac(), newMac(), newMac()];
  const config = (group, port, second = "") => `
    resource "ironic_port_group" "bond" {
      node_uuid = "${node}"
      ${group}
    }
    resource "ironic_port" "a" {
      node_uuid       = "${node}"
      port_group_uuid = ironic_port_group.bond.id
      ${port}
    }
    resource "ironic_port" "b" {
      node_uuid       = "${node}"
      address         = "${b}"
      port_group_uuid = ironic_port_group.bond.id
      ${second}
    }`;
  const work = workspace(
    config(
      `name = "${name}-old"\naddress = "${bondMac.toUpperCase()}"\nproperties = { miimon = 50, old = "x" }`,
      `address = "${a.toUpperCase().replaceAll(":", "-")}"\nextra = { rack = "1", old = "x" }`,
    ),
  );
  await work.apply();
  const ids = () => ["ironic_port_group.bond", "ironic_port.a", "ironic_port.b"].map((it) => work.state(it).id);
  const [groupId, portId, secondId] = ids();
  const [group, port] = [`/portgroups/${groupId}`, `/ports/${portId}`];
  expect(await api.get(group)).toMatchObject({ address: bondMac, mode: "active-backup", properties: { miimon: "50" } });
  expect(await api.get(port)).toMatchObject({ address: a, portgroup_uuid: groupId, pxe_enabled: true });
  await work.expectEmptyPlan();

  // Ironic takes these changes on an available node only in maintenance.
  await api.patch(port, [{ op: "add", path: "/extra/theirs", value: "kept" }]);
  const changed = config(
    `name = "${name}"\nmode = "802.3ad"\nproperties = { miimon = 100 }\nextra = { role = "data" }`,
    `address = "${moved}"\npxe_enabled = false\nextra = { rack = "2" }
     local_link_connection = { switch_id = "AA-BB-CC-DD-EE-FF", port_id = "Eth1/1" }`,
    "pxe_enabled = false",
  );
  const expectChanged = async () => {
    const [bond, first] = [await api.get(group), await api.get(port)];
    expect(bond).toMatchObject({ name, mode: "802.3ad", address: null, extra: { role: "data" } });
    expect(bond.properties).toEqual({ miimon: "100" });
    expect(first).toMatchObject({ address: moved, pxe_enabled: false, local_link_connection: { port_id: "Eth1/1" } });
    expect(first.extra).toEqual({ rack: "2", theirs: "kept" });
    expect((await api.get(`/ports/${secondId}`)).pxe_enabled).toBe(false);
    expect(await api.node(node)).toMatchObject({ provision_state: "available", maintenance: false });
  };
  await work.write(changed).apply();
  await expectChanged();

  await api.patch(group, [{ op: "add", path: "/mode", value: "balance-rr" }]);
  await api.patch(port, [{ op: "add", path: "/address", value: a }]);
  await work.apply();
  await expectChanged();

  const imports = `
    import {
      to = ironic_port_group.bond
      id = "${name}"
    }
    import {
      to = ironic_port.a
      id = "${moved.toUpperCase().replaceAll(":", "-")}"
    }
    import {
      to = ironic_port.b
      id = "${secondId}"
    }`;
  const other = workspace(changed + imports);
  await other.apply();
  expect(other.state("ironic_port.a").id).toBe(portId);
  await expectChanged();
  await other.expectEmptyPlan();

  await other.write(changed).apply("-replace=ironic_port_group.bond");
  const members = (await api.ports(node)).map(({ uuid, portgroup_uuid }) => [uuid, portgroup_uuid]);
  const replaced = other.state("ironic_port_group.bond").id;
  expect(replaced).not.toBe(groupId);
  expect(Object.fromEntries(members)).toEqual({ [portId]: replaced, [secondId]: replaced });

  await other.destroy();
  expect(await api.ports(node)).toEqual([]);
  expect((await api.get(`/portgroups?node=${node}`)).portgroups).toEqual([]);
  expect((await api.node(node)).maintenance).toBe(false);
});

test("a creation that meets its own object prints the import block, and another node's port is named", async () => {
  const [node, stranger] = [await api.enroll(), await api.enroll()];
  const [mine, theirs, name] = [newMac(), newMac(), unique("bond")];
  const port = await api.post("/ports", { node_uuid: node.uuid, address: mine });
  const taken = await api.post("/ports", { node_uuid: stranger.uuid, address: theirs });
  const group = await api.post("/portgroups", { node_uuid: node.uuid, name });
  const errors = await workspace(`
    resource "ironic_port" "p" {
      for_each  = toset(["${mine}", "${theirs}"])
      node_uuid = "${node.uuid}"
      address   = each.key
    }
    resource "ironic_port_group" "g" {
      node_uuid = "${node.uuid}"
      name      = "${name}"
    }`).applyFails();
  expect(errors).toContain(`to = ironic_port.this\n    id = "${port.uuid}"`);
  expect(errors).toContain(`to = ironic_port_group.${name}\n    id = "${group.uuid}"`);
  expect(errors).toContain(`${theirs} belongs to port ${taken.uuid} of node "${stranger.name}"`);
  expect(errors).not.toContain(`id = "${taken.uuid}"`);
});

test("a change waits for a busy node, is finished after a crash, and leaves a person's maintenance alone", async () => {
  const [node, address, link] = [await availableNode(), newMac(), await proxy()];
  const config = (physnet) => `
    resource "ironic_port" "p" {
      node_uuid        = "${node}"
      address          = "${address}"
      physical_network = "${physnet}"
    }`;
  const work = workspace(config("one"), { url: link.url });
  await work.apply();

  let looks = 0;
  let writesWhileBusy;
  link.clear();
  link.rule = async ({ method, path }, forward) => {
    if (method === "DELETE") return "reset";
    if (path !== `/v1/nodes/${node}` || ++looks > 3) return undefined;
    writesWhileBusy = link.writes().length;
    const reply = await forward();
    return { ...reply, body: { ...reply.body, provision_state: "clean wait" } };
  };
  const running = work.write(config("two")).spawn();
  await until(() => link.writes().some(({ method }) => method === "DELETE"));
  await running.kill();
  expect(writesWhileBusy).toBe(0);
  expect(await api.node(node)).toMatchObject({ maintenance: true, maintenance_reason: BRIEF });

  // The old plugin keeps its refusing proxy, so only the new run can lift the maintenance.
  const { warnings } = await work.provider(`url = "${(await proxy()).url}"`).apply();
  expect(warnings).toContain("A change to this port did not finish");
  expect((await api.node(node)).maintenance).toBe(false);

  await api.put(`/nodes/${node}/maintenance`, { reason: "new fan" });
  await work.write(config("")).apply();
  expect(await api.ports(node)).toMatchObject([{ physical_network: null }]);
  expect(await api.node(node)).toMatchObject({ maintenance: true, maintenance_reason: "new fan" });
});
