import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../scripts/setup/project";
import { api, executable, imageBlock, lab, machine, machineBlocks, proxy, unique, workspace } from "./support";
import { fakeNode, mirror } from "./support/fleet";
import { availableMachine } from "./support/systems";

// Step hooks, and plugins that go wrong.

const EXAMPLE = readFileSync(join(projectRoot, "examples/plugins/vendor-hook.mjs"), "utf8");
const settings = (url, more = "") => `url = "${url}"\nplugin = "./plugin.mjs"\n${more}`;
const withRaid = (name, host) => `resource "ironic_node" "a" {
  name         = "${name}"
  target_state = "manageable"
  ${machineBlocks(host)}
  ${mirror()}
}`;

test.concurrent("a hook's declared step is planned and run, and its client and log are the provider's", async () => {
  const [name, host, wire] = [unique(), await machine(), await proxy()];
  const more = 'plugin_config = { ticket = "CHG-1" }\nironic_username = "u"\nironic_password = "p"';
  const w = workspace(withRaid(name, host), { provider: settings(wire.url, more), env: { TF_LOG_PROVIDER: "info" } });
  const { changes } = await w.write(EXAMPLE, "plugin.mjs").plan();
  expect(changes[0].after.operations.slice(2)).toEqual([
    "deploy.burnin_cpu (may erase all disks)",
    "raid.delete_configuration (erases all disks)",
    "raid.create_configuration (erases all disks)",
  ]);

  expect((await w.apply("tfplan")).stderr).toMatch(/Cleaning [\da-f-]{36}/);
  expect(wire.cleanSteps()).toEqual(["deploy.burnin_cpu", "raid.delete_configuration", "raid.create_configuration"]);
  const marking = wire.writes().find(({ body }) => body[0]?.path === "/extra/ticket");
  expect([marking.headers.authorization, (await api.node(name)).extra.ticket]).toEqual([
    `Basic ${btoa("u:p")}`,
    "CHG-1",
  ]);
  await w.expectEmptyPlan();
});

test.concurrent("a step that a hook has not declared is not started", async () => {
  const [name, host, wire] = [unique(), await machine(), await proxy()];
  const plugin = `export default { version: 1, hook: ({ standard }) => ({
    perform(observation, write, signal) {
      const clean_steps = [{ interface: "deploy", step: "erase_devices" }, ...(write.transition?.clean_steps ?? [])];
      const changed = write.purposes ? { ...write, transition: { ...write.transition, clean_steps } } : write;
      return standard.perform(observation, changed, signal);
    } }) };`;
  const w = workspace(withRaid(name, host), { provider: settings(wire.url) }).write(plugin, "plugin.mjs");
  expect(await w.applyFails()).toContain("The plugin adds deploy.erase_devices, which the plan did not list.");
  expect(wire.verbs()).toEqual(["manage"]);
});

test.concurrent.each([
  ["the executable", executable],
  ["the bundle, on Node.js,", join(projectRoot, "dist/bundle.cjs")],
])("%s loads a plugin that imports a package from its own node_modules", async (_what, program) => {
  const w = workspace(fakeNode(unique()), { provider: settings(lab.url), executable: program });
  w.write('{ "exports": "./lib/main.js" }', "node_modules/vendor/package.json");
  w.write("exports.version = 1;", "node_modules/vendor/lib/main.js");
  w.write('import vendor from "vendor";\nexport default { version: vendor.version, steps: [] };', "plugin.mjs");
  expect((await w.plan()).actions).toEqual({ "ironic_node.a": "create" });
});

const hook = (methods) => `export default { version: 1, hook: ({ standard }) => ({ ${methods} }) };`;
const backend = (read) => `
  const methods = ["register", "changeBmc", "forget", "store", "power", "install", "wipe"].map((name) => [name, () => {}]);
  export default { version: 1, backend: () => ({ ...Object.fromEntries(methods), read: ${read}, list: ${read} }) };`;
const NEVER = "new Promise(() => {})";

test.concurrent("a plugin that goes wrong gives a clear error, and loses no state", async () => {
  const [name, wire] = [unique(), await proxy()];
  const w = workspace(fakeNode(name), { url: wire.url });
  await w.apply();
  const { id } = w.state("ironic_node.a");
  w.write(fakeNode(name, 'description = "new"')).provider(settings(wire.url, "timeout = 3"));
  expect(await w.applyFails()).toMatch(/The plugin \S+plugin.mjs does not exist/);

  const faults = [
    ["export default {", /The plugin .\/plugin.mjs failed in loading: /],
    ['throw new Error("No licence");', "failed in loading: No licence"],
    [`await ${NEVER};`, "did not finish loading within 3 s"],
    ['console.log("hello"); export default { version: 1, steps: [] };', "printed to standard output"],
    ["export default { version: 2, later: true };", "written for version 2 of the plugin interface"],
    ["export const version = 1;", "must be an object"],
    ["export default { version: 1, hooks: [] };", 'Unrecognized key: "hooks"'],
    ["export default { version: 1, backend: async () => ({}) };", "failed in backend(): It must return an object"],
    ["export default { version: 1, backend: () => ({ list() {} }) };", "lacks these methods: read, register"],
    [hook('perform() { throw new Error("Oops"); }'), "failed in perform(): Oops"],
    [hook(`perform: () => ${NEVER}`), "did not finish perform() within 3 s"],
    [hook("async observe() {}"), "observe() returned nothing"],
    [
      hook('observe: (...args) => (process.stdout.write("x"), standard.observe(...args))'),
      "printed to standard output",
    ],
    [backend('() => { throw "Down"; }'), "The back end failed in list(): Down"],
    [backend(`() => ${NEVER}`), "The back end did not finish list() within 3 s"],
    [backend("() => [{ id: 7 }]"), "list() returned something else than it must"],
  ];
  for (const [source, message] of faults) {
    expect(await w.write(source, "plugin.mjs").applyFails()).toMatch(message);
    expect([source, w.state("ironic_node.a")]).toMatchObject([source, { id, description: null }]);
  }
  await w.write(hook(""), "plugin.mjs").apply();
  expect(await api.node(name)).toMatchObject({ uuid: id, description: "new" });
});

test.concurrent(
  "a plugin that quotes its request and its config shows no secret, on screen or in the log",
  async () => {
    const { uuid } = await availableMachine();
    const plugin = `import { inspect } from "node:util";
    export default { version: 1, hook: ({ standard, config, log }) => ({
      perform(observation, write, signal) {
        if (write.kind !== "transition") return standard.perform(observation, write, signal);
        const told = "Told " + inspect([Object.values(config), write.transition.configdrive.user_data.split("\\n")]);
        log.warn(told);
        throw new Error(told);
      } }) };`;
    const hcl = `resource "ironic_deployment" "a" {
    node_uuid    = "${uuid}"
    user_data_wo = "#cloud-config\\nchpasswd: hush-data\\n"

    user_data_wo_version = 1
    ${imageBlock()}
  }`;
    const provider = settings(lab.url, 'plugin_config = { pat = "hush-config" }');
    const w = workspace(hcl, { provider, env: { TF_LOG_PROVIDER: "debug" } }).write(plugin, "plugin.mjs");
    const { stdout, stderr } = await w.run(["apply", "-auto-approve", "-no-color"]);
    expect(stderr).toMatch(/WARN.*Told[^]*failed in perform\(\): Told/);
    expect(stdout + stderr).not.toContain("hush-");
  },
);
