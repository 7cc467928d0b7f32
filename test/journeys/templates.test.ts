import { api, workspace } from "../acceptance/support";
import { importing, newTrait, step } from "../acceptance/support/templates";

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
