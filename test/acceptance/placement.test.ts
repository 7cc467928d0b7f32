import { api, lab, machine, proxy, storeInventory, unique, until, workspace } from "./support";
import { availableNode, edit } from "./support/fleet";

/** Available nodes of a class of their own, named CLASS-n0, CLASS-n1 and so on. */
async function pool(nodes: object[]) {
  const name = unique("pool");
  const make = (fields, index) =>
    availableNode({ name: `${name}-n${index}`, resource_class: name, automated_clean: false, ...fields });
  return { name, nodes: await Promise.all(nodes.map(make)) };
}

const hosts = (name: string, count: number, body = "") => `
resource "ironic_allocation" "a" {
  count          = ${count}
  name           = "${name}-\${count.index}"
  resource_class = "${name}"
  ${body}
}
`;
const host = (index = 0) => `ironic_allocation.a[${index}]`;
const placed = (w) => w.addresses().flatMap((address) => w.state(address).node_name?.replace(/.*-n/, "") ?? []);

// Who counts as coming together is a matter of time, so the order is left to the simulation.

test("a short pool is used up, and the rest fail", async () => {
  const { name } = await pool(Array(10).fill({}));
  const w = workspace(hosts(name, 12));
  const errors = await w.applyFails("-parallelism=12");
  expect(new Set(placed(w)).size).toBe(10);
  expect(errors).toMatch(/10 taken already.*Add a node, or release one/s);
});

test("a group is spread over racks, and its members still count after an undeploy", async () => {
  const { name } = await pool(["a", "a", "a", "b", "b"].map((rack) => ({ extra: { rack } })));
  const spread = `spread {\ngroup = "${name}"\nby = "rack"\n}`;
  const w = workspace(`${hosts(name, 1, spread)}resource "ironic_deployment" "d" { node_uuid = ${host()}.node_uuid }`);
  await w.apply();
  await w.write(hosts(name, 1, spread)).apply();
  await w.write(hosts(name, 4, spread)).apply();
  const nodes = placed(w);
  expect([nodes[0], nodes.toSorted()]).toEqual(["0", ["0", "1", "3", "4"]]);

  await w.write(hosts(name, 4)).apply();
  expect(placed(w)).toEqual(nodes);
  expect((await api.get(`/allocations/${name}-0`)).extra.terraform).not.toHaveProperty("group");
});

test("a host moves only when its own node is ruled out, and the plan says why", async () => {
  const { name, nodes } = await pool([64, 251, 512].map((gb) => ({ properties: { memory_mb: gb * 1024 } })));
  const w = workspace();
  const asking = (body) => w.write(hosts(name, 1, body));
  const excluding = (ident) => `selector { min_memory_gb = 500 }\nexclude_nodes = [${ident}]\n`;
  await asking("selector { min_memory_gb = 256 }").apply();
  expect(placed(w)).toEqual(["1"]);

  const kept = await asking(`selector { min_cpus = 8 }\nexclude_nodes = ["${nodes[0].name}"]`).plan();
  expect(kept.actions).toEqual({ [host()]: "update" });
  expect(kept.stdout).toContain("is not known to meet min_cpus = 8");

  const moved = await asking("selector { min_memory_gb = 500 }").plan();
  expect(moved.actions).toEqual({ [host()]: "delete, create" });
  expect(moved.stdout).toContain("It has 251 GiB of memory, and so does not meet min_memory_gb = 500.");
  expect(moved.stdout).not.toContain("No other node fits");
  await w.apply("tfplan");
  expect(placed(w)).toEqual(["2"]);

  await edit(nodes[2].uuid, { "properties/memory_mb": 1024 });
  await w.expectEmptyPlan();

  const late = `resource "terraform_data" "late" { input = "${nodes[2].name}" }`;
  const unknown = await w.write(hosts(name, 1, excluding("terraform_data.late.output")) + late).plan();
  expect(unknown.actions[host()]).toBe("update");

  const stranded = await asking(excluding(`"${nodes[2].name}"`)).plan();
  expect(stranded.actions).toEqual({ [host()]: "delete, create" });
  expect(stranded.stdout).toMatch(/No other node fits.*1 in exclude_nodes.*2 not meeting min_memory_gb.*Ask for less/);
  await asking(`exclude_nodes = ["${nodes[2].uuid}"]`).apply();
  expect(placed(w)).toEqual(["0"]);
});

test("an imported allocation keeps a node that its configuration rules out", async () => {
  const { name, nodes } = await pool([{}]);
  await api.allocate({ name: `${name}-0`, resource_class: name });
  const body = `exclude_nodes = ["${nodes[0].name}"]\nselector { labels = { room = "east" } }`;
  const w = workspace(`${hosts(name, 1, body)}import {\nto = ${host()}\nid = "${name}-0"\n}`);
  expect((await w.plan()).actions).toEqual({ [host()]: "update" });
  await w.apply("tfplan");
  await w.expectEmptyPlan();
});

test("a selector reads the inventory, and chooses again when another client takes its node", async () => {
  const { name, nodes } = await pool([{}, {}, {}]);
  for (const [index, { uuid }] of nodes.entries()) await storeInventory(lab, uuid, { cpu: { count: 4 + 4 * index } });
  const p = await proxy(async ({ method }) => {
    if (method !== "POST") return undefined;
    p.rule = undefined;
    await edit(nodes[1].uuid, { instance_uuid: nodes[1].uuid });
  });
  const w = workspace(hosts(name, 1, "selector { min_cpus = 8 }"), { url: p.url });
  await w.apply();
  expect(placed(w)).toEqual(["2"]);
  expect(p.requests.filter(({ path }) => path.endsWith("/inventory"))).toHaveLength(3);
});

test("a host waits for a node that fits and is being cleaned", async () => {
  const [name, server, p] = [unique("pool"), await machine(), await proxy()];
  const release = server.hold("boot");
  const { uuid } = await api.enroll(server, { resource_class: name, extra: { room: "east" } });
  await api.provision(uuid, "manage");
  await api.put(`/nodes/${uuid}/states/provision`, { target: "provide" });
  await api.waitForState(uuid, "clean wait");
  const w = workspace(hosts(name, 1, 'selector { labels = { room = "east" } }'), { url: p.url });
  const applying = w.spawn().result;
  await until(() => p.requests.some(({ path, status }) => path === "/v1/nodes" && status === 200));
  release();
  expect((await applying).code).toBe(0);
  expect(w.state(host()).node_uuid).toBe(uuid);
});
