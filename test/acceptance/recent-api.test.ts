import { machine, newestLab, olderIronic, proxy, reviewOf, unique, workspace } from "./support";
import { invoking } from "./support/actions";
import { fakeNode, mac } from "./support/fleet";
import { importing, newTrait, step } from "./support/templates";

// What only a recent Ironic has. Servicing and firmware have a file of their own.
let lab, api;
beforeAll(async () => {
  lab = await newestLab();
  api = lab.api;
});

const inLab = (hcl) => workspace(hcl, { url: lab.url });

test.concurrent("a runbook is created, run, changed, repaired, imported and destroyed", async () => {
  const name = newTrait();
  const reset = step("bios.factory_reset");
  const apply = step("bios.apply_configuration", 'args = jsonencode({ settings = [{ name = "a", value = "b" }] })');
  const config = (body, title = name) => `resource "ironic_runbook" "r" {\nname = "${title}"\n${body}\n}`;
  const work = inLab(config(`owner = "ops"\nextra = { a = "b" }${reset}${apply}`));
  await work.apply();
  const { id } = work.state("ironic_runbook.r");
  const path = `/runbooks/${id}`;
  // Ironic runs the steps as it lists them.
  const stored = async () => {
    const found = await api.get(path);
    return { ...found, steps: found.steps.map(({ step }) => step) };
  };
  expect(await stored()).toMatchObject({ owner: "ops", steps: ["factory_reset", "apply_configuration"] });

  const node = await api.enroll();
  await api.put(`/nodes/${node.uuid}/traits`, { traits: [name] });
  await api.provision(node.uuid, "manage");
  expect(await api.provision(node.uuid, "clean", { runbook: name })).toMatchObject({ last_error: null });
  expect((await api.get(`/nodes/${node.uuid}/bios`)).bios).toMatchObject([{ name: "a", value: "b" }]);

  const changed = config(`public = true${apply}${reset}`);
  const wanted = { owner: null, public: true, steps: ["apply_configuration", "factory_reset"] };
  await work.write(changed).apply();
  expect(await stored()).toMatchObject(wanted);
  expect((await stored()).extra).toEqual({});

  await api.patch(path, [{ op: "remove", path: "/steps/0" }]);
  await work.apply();
  expect(await stored()).toMatchObject(wanted);

  const other = inLab(changed);
  expect(await other.applyFails()).toContain(`id = "${id}"`);
  await other.write(changed + importing("ironic_runbook.r", name)).apply();
  await other.expectEmptyPlan();

  other.write(config(`owner = "dev"\ntraits = ["CUSTOM_A"]\ndescription = "Resets"${reset}`, unique("reset")));
  await other.apply();
  expect(await stored()).toMatchObject({ owner: "dev", public: false, traits: ["CUSTOM_A"], description: "Resets" });
  await other.expectEmptyPlan();
  await other.write("").apply();
  expect(await api.exists(path)).toBe(false);
});

test.concurrent("a runbook cleans an idle node, and erases no more than its action's arguments allow", async () => {
  const [host, name, wire] = [await machine({}, lab), newTrait(), await proxy(undefined, lab)];
  const node = await api.enroll(host, { automated_clean: false });
  await api.provision(node.uuid, "manage");
  await api.provision(node.uuid, "provide");
  const work = workspace("", { cli: "recent terraform", url: wire.url });
  const runbook = `resource "ironic_runbook" "r" {\nname = "${name}"${step("deploy.erase_devices_metadata")}\n}\n`;
  const run = (body = "") => runbook + invoking(["run_runbook", node.name, `runbook = ironic_runbook.r.id\n${body}`]);
  const erases = async ({ json }) => JSON.parse((await reviewOf(json, "--json")).text).erases;

  // The runbook does not exist while the first plan is made.
  const first = await work.write(run()).plan();
  expect([first.warnings, await erases(first)]).toEqual([expect.stringContaining("cannot be read yet"), 0]);
  expect(await work.applyFails()).toContain(`Give the node one of these traits: ${name}.`);
  await api.put(`/nodes/${node.uuid}/traits`, { traits: [name] });
  expect(await work.write(run()).applyFails()).toMatch(/may be erased by deploy.erase_devices_metadata.*allow_erase/s);
  expect(wire.verbs()).toEqual([]);

  const allowed = await work.write(run("allow_erase = true")).plan();
  expect(allowed.warnings).toContain("deploy.erase_devices_metadata (may wipe the partition tables of all disks)");
  expect(await erases(allowed)).toBe(1);
  await work.apply("tfplan");
  const { id } = work.state("ironic_runbook.r");
  expect(wire.writes().map(({ body }) => body)).toContainEqual({ target: "clean", runbook: id });
  expect([host.eraseCount, (await api.node(node.uuid)).provision_state]).toEqual([1, "available"]);
});

test.concurrent("a runbook's traits need a later version than the runbook", async () => {
  const hcl = `resource "ironic_runbook" "r" {
    name   = "reset"
    traits = ["CUSTOM_A"]
    ${step("bios.factory_reset")}
  }`;
  const { url } = await olderIronic(92, lab);
  expect(await workspace(hcl, { url }).planFails()).toContain("API 1.112 or later");
});

test.concurrent("a port is imported by its name", async () => {
  const [node, name, address] = [await api.enroll(), unique(), mac()];
  const { uuid } = await api.post("/ports", { node_uuid: node.uuid, address, name });
  const work = inLab(`resource "ironic_port" "p" {
    node_uuid = "${node.uuid}"
    address   = "${address}"
    name      = "${name}"
  }${importing("ironic_port.p", name)}`);
  await work.apply();
  expect(work.state("ironic_port.p")).toMatchObject({ id: uuid, name });
});

test.concurrent("disable_power_off is set, repaired, imported and removed, and keeps the machine on", async () => {
  const name = unique();
  const work = inLab(fakeNode(name, "disable_power_off = true"));
  await work.apply();
  expect(await api.node(name)).toMatchObject({ disable_power_off: true, power_state: "power on" });

  await api.patch(`/nodes/${name}`, [{ op: "add", path: "/disable_power_off", value: false }]);
  await work.apply();
  const other = inLab(fakeNode(name));
  await other.import("ironic_node.a", name);
  expect(other.state("ironic_node.a").disable_power_off).toBe(true);

  const refused = await work.write(fakeNode(name, 'disable_power_off = true\ntarget_power_state = "power off"')).plan();
  expect(refused.warnings).toContain(`Node "${name}" must not be powered off`);

  await work.write(fakeNode(name)).apply();
  expect((await api.node(name)).disable_power_off).toBe(false);
  await work.expectEmptyPlan();
});
