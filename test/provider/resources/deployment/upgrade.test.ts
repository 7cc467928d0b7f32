import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openPrivate } from "../../../../provider/plugin/calls/stored";
import { Diagnostics } from "../../../../provider/plugin/diagnostics";
import { planChange } from "../../../../provider/plugin/plan";
import { storable } from "../../../../provider/plugin/state";
import { unknown } from "../../../../provider/plugin/values";
import { deployment } from "../../../../provider/resources/deployment/resource";

const { resources } = JSON.parse(
  readFileSync(join(__dirname, "../../../fixtures/legacy/three/terraform.tfstate"), "utf8"),
);
const old = resources.find(({ type }: { type: string }) => type === "ironic_deployment").instances[0].attributes;
const instance_info = { ...old.instance_info, capabilities: "boot_option:local" };

async function plan(changes: object, stored: object = {}) {
  const { schema } = deployment;
  const prior = { ...storable(schema, await deployment.upgrade!({ state: old, version: 0 } as never)), ...stored };
  const config = {
    ...prior,
    id: null,
    provision_state: null,
    last_error: null,
    on_destroy: null,
    operations: null,
    ...changes,
  };
  const args = {
    prior,
    config,
    diagnostics: new Diagnostics(),
    privateState: openPrivate(),
    connection: { pending: true, requireAbilities() {} },
  };
  return planChange(schema, prior, config, (draft) => deployment.plan!({ ...args, ...draft } as never));
}

test.each([
  ["the same configuration", {}],
  ["the capabilities that the old state lost", { instance_info }],
  ["a number that the old state held as text", { instance_info: { ...instance_info, root_gb: 25 } }],
  ["empty values", { user_data_url: "", deploy_steps: "", network_data: {} }],
  ["user data that is not known yet", { user_data: unknown }],
])("an upgraded deployment is updated in place for %s", async (_what, changes) => {
  expect(await plan(changes)).toMatchObject({
    replace: [],
    planned: { ...changes, operations: ["update"], on_destroy: "undeploy" },
  });
});

test("an upgrade only records first-boot settings, and refuses a new image", async () => {
  expect((await plan({ user_data: "another" })).planned).toMatchObject({ operations: ["update"], pending: [] });
  await expect(plan({ instance_info: { ...instance_info, root_gb: 26 } })).rejects.toThrow("would erase the system");
});

test("after the first update, new capabilities are a real change", async () => {
  await expect(plan({ instance_info }, { operations: ["update"] })).rejects.toThrow("The change to instance_info");
});
