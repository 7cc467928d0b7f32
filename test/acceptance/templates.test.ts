import { api, apiVersion, unique, workspace } from "./support";

const newTrait = () => unique("custom").replace("-", "_").toUpperCase();
const step = (name, rest = "") => `
  step {
    interface = "${name.split(".")[0]}"
    step      = "${name.split(".")[1]}"
    ${rest}
  }`;
const importing = (to, id) => `\nimport {\nto = ${to}\nid = "${id}"\n}`;

test("a deploy template is created, changed, repaired, imported and destroyed", async () => {
  const [old, name] = [newTrait(), newTrait()];
  const config = (name, password, more = "") => `
    resource "ironic_deploy_template" "t" {
      name = "${name}"
      ${step("raid.apply_configuration", `priority = 90\nargs = jsonencode({ password = "${password}", size = 1 })`)}
      ${step("bios.factory_reset", "priority = 150")}
      ${more}
    }`;
  const work = workspace(config(old, "first", `extra = { old = "x" }${step("deploy.write_image", "priority = 0")}`));
  await work.apply();
  const { id } = work.state("ironic_deploy_template.t");
  const path = `/deploy_templates/${id}`;
  expect((await api.get(path)).steps).toHaveLength(3);
  await work.expectEmptyPlan();

  const changed = config(name, "second");
  const expectChanged = async () => {
    const { steps, ...rest } = await api.get(path);
    expect([rest.name, rest.extra]).toEqual([name, {}]);
    expect(steps.toSorted((a, b) => a.priority - b.priority)).toEqual([
      { interface: "raid", step: "apply_configuration", priority: 90, args: { password: "******", size: 1 } },
      { interface: "bios", step: "factory_reset", priority: 150, args: {} },
    ]);
  };
  await work.write(changed).apply();
  await expectChanged();

  await api.patch(path, [{ op: "replace", path: "/steps/0/priority", value: 7 }]);
  await work.apply();
  await expectChanged();

  const other = workspace(changed);
  expect(await other.applyFails()).toContain(`to = ironic_deploy_template.${name}\n    id = "${id}"`);
  await other.write(changed + importing("ironic_deploy_template.t", name)).apply();
  await expectChanged();
  await other.expectEmptyPlan();
  await other.destroy();
  expect(await api.exists(path)).toBe(false);
});

test("a runbook lives the same life from API 1.92, and before that the plan names the version", async () => {
  const [name, version] = [newTrait(), await apiVersion()];
  const reset = step("bios.factory_reset");
  const apply = step("bios.apply_configuration", 'args = jsonencode({ settings = [{ name = "a", value = "b" }] })');
  const config = (body, title = name) => `resource "ironic_runbook" "r" {\nname = "${title}"\n${body}\n}`;
  const work = workspace(config(`owner = "ops"\nextra = { a = "b" }${reset}${apply}`));
  if (version < 92) {
    expect(await work.planFails()).toContain(
      `API 1.92 or later is needed for runbooks, and this server stops at 1.${version}`,
    );
    return;
  }
  await work.apply();
  const { id } = work.state("ironic_runbook.r");
  const path = `/runbooks/${id}`;
  const stored = async () => {
    const found = await api.get(path);
    return { ...found, steps: found.steps.toSorted((a, b) => a.order - b.order).map(({ step }) => step) };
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

  const other = workspace(changed);
  expect(await other.applyFails()).toContain(`id = "${id}"`);
  await other.write(changed + importing("ironic_runbook.r", name)).apply();
  await other.expectEmptyPlan();

  other.write(config(`owner = "dev"\ntraits = ["CUSTOM_A"]\ndescription = "Resets"${reset}`, unique("reset")));
  if (version < 112) expect(await other.planFails()).toContain("API 1.112 or later");
  else {
    await other.apply();
    expect(await stored()).toMatchObject({ owner: "dev", public: false, traits: ["CUSTOM_A"], description: "Resets" });
    await other.expectEmptyPlan();
  }
  await other.write("").apply();
  expect(await api.exists(path)).toBe(false);
});

test("steps that Ironic would refuse or damage are refused before any request", async () => {
  const errors = await workspace(`
    resource "ironic_deploy_template" "twice" {
      name = "CUSTOM_TWICE"
      ${step("bios.factory_reset", "priority = 1")}
      ${step("bios.factory_reset", "priority = 2")}
    }
    resource "ironic_runbook" "args" {
      name = "CUSTOM_ARGS"
      ${step("bios.a", 'args = "[1]"')}
      ${step("bios.b", 'args = jsonencode({ password = "******" })')}
      ${step("BIOS.c")}
    }
    resource "ironic_runbook" "unusable" {
      name   = "reset"
      public = true
      owner  = "ops"
      ${step("bios.factory_reset")}
    }`).planFails();
  expect(errors).toContain("Ironic takes bios.factory_reset only once");
  expect(errors).toContain("Use a JSON object");
  expect(errors).toContain("is how Ironic hides a secret");
  expect(errors).toContain("Use one of bios, deploy");
  expect(errors).toContain("A public runbook has no owner");
  expect(errors).toContain('"reset" is not a trait');
});
