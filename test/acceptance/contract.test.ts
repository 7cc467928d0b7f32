import {
  api,
  imageBlock,
  lab,
  machine,
  machineBlocks,
  privateLab,
  proxy,
  reviewOf,
  unique,
  workspace,
} from "./support";
import { deployedOn, edit, fakeNode } from "./support/fleet";

const node = (name, host, body = "") => `resource "ironic_node" "a" {
  name = "${name}"
  ${machineBlocks(host)}
  ${body}
}
`;
const deployment = (body = "", nodeUuid = "ironic_node.a.id", label = "a") => `
resource "ironic_deployment" "${label}" {
  node_uuid = ${nodeUuid}
  ${body}
}
`;
const planText = async (w, ...args) => (await w.run(["plan", "-no-color", ...args])).stdout;
const effectsIn = (plan, address) => plan.changes.find((change) => change.address === address).after.effects;

test.concurrent("what ignore_changes covers is left as it was set by hand", async () => {
  const [name, host] = [unique(), await machine()];
  const hcl = (description, target) =>
    node(
      name,
      host,
      `description     = "${description}"
      target_state    = "${target}"
      maintenance     = false
      owner           = "us"
      automated_clean = true
      lifecycle { ignore_changes = [maintenance, owner, automated_clean] }`,
    );
  const w = workspace(hcl("one", "manageable"));
  await w.apply();
  const byHand = { maintenance: true, owner: "them", automated_clean: false };
  await edit(name, byHand);
  await w.write(hcl("two", "manageable")).apply();
  expect(await api.node(name)).toMatchObject({ ...byHand, description: "two" });

  await edit(name, { maintenance: false });
  await w.write(hcl("two", "available")).apply();
  expect(await api.node(name)).toMatchObject({ provision_state: "available", automated_clean: false, owner: "them" });
  expect(host.history).toEqual([]);
});

test.concurrent("a rebuild installs the user data that ignore_changes kept", async () => {
  const [name, p] = [unique(), await proxy()];
  const hcl = (n) =>
    fakeNode(name) +
    deployment(`on_change = "rebuild"
      user_data = "version ${n}"
      metadata  = { n = ${n} }
      ${imageBlock()}
      lifecycle { ignore_changes = [user_data] }`);
  const w = workspace(hcl(1), { url: p.url });
  await w.apply();
  await w.write(hcl(2)).apply();
  const { configdrive } = p.writes().findLast(({ body }) => body.target).body;
  expect(configdrive).toEqual({ user_data: "version 1", meta_data: { n: 2 } });
});

test.concurrent("a saved plan stops before an erase that it did not list, and the next plan lists it", async () => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const w = workspace(node(name, host, 'target_state = "manageable"'), { url: p.url });
  await w.apply();
  await edit(name, { automated_clean: false });
  const plan = await w.write(node(name, host)).plan();
  expect(effectsIn(plan, "ironic_node.a")).toEqual([{ step: "provide", erases: "none", reboots: false }]);

  await edit(name, { automated_clean: true });
  p.clear();
  expect(await w.applyFails("tfplan")).toMatch(
    /did not list: provide \(wipes at least the partition tables of all disks\).*Make a new plan/s,
  );
  expect([p.writes(), host.history]).toEqual([[], []]);

  expect((await w.plan()).warnings).toContain(`Node "${name}" will be erased`);
  await w.apply("tfplan");
  expect(host.eraseCount).toBe(1);

  // The same holds for a destroy, of which Terraform keeps no plan for the provider.
  await edit(name, { automated_clean: false });
  await w.write(node(name, host) + deployment(imageBlock())).apply();
  expect((await w.plan("-destroy")).warnings).toContain(`Node "${name}" will be stopped`);
  await edit(name, { automated_clean: null });
  expect(await w.applyFails("tfplan")).toContain(
    "did not list: undeploy (may wipe at least the partition tables of all disks)",
  );
  expect(host.image).toBeDefined();
});

test.concurrent("a saved plan does not power off a node that has been deployed since", async () => {
  const [name, p] = [unique(), await proxy()];
  const w = workspace(fakeNode(name, 'target_power_state = "power on"'), { url: p.url });
  await w.apply();
  await w.write(fakeNode(name, 'target_power_state = "power off"')).plan();
  await api.provision(name, "active");
  p.clear();
  expect(await w.applyFails("tfplan")).toContain("did not list: power off (stops the system)");
  expect(p.writes()).toEqual([]);
});

describe("on a server with other defaults", () => {
  let own;
  beforeAll(async () => {
    own = await privateLab({
      settings: { DEFAULT: { default_raid_interface: "agent" }, conductor: { automated_clean: false } },
    });
  });

  test.concurrent("clearing RAID lists the erase that the server's RAID interface adds", async () => {
    const [host, p] = [await machine({}, own), await proxy(undefined, own)];
    const hcl = `resource "ironic_node" "a" {
      name         = "${unique()}"
      driver       = "redfish"
      driver_info  = ${JSON.stringify(host.driverInfo)}
      target_state = "manageable"
      port { address = "${host.mac}" }
      raid { clear = true }
    }`;
    const w = workspace(hcl, { url: p.url });
    await w.apply();
    expect(w.state("ironic_node.a").operations.slice(2)).toEqual([
      "raid.delete_configuration (erases all disks)",
      "deploy.erase_devices_metadata (may wipe the partition tables of all disks)",
    ]);
    expect(p.cleanSteps()).toEqual(["raid.delete_configuration", "deploy.erase_devices_metadata"]);
  });

  test.concurrent("a destroy says that it may erase, and then that it saw no erase", async () => {
    const [name, host] = [unique(), await machine({}, own)];
    const w = workspace(node(name, host) + deployment(imageBlock(own.image)), { url: own.url });
    await w.apply();
    const { warnings } = await w.destroy();
    expect(warnings).toContain(
      `Node "${name}" may be erased\nThe apply runs: undeploy (may wipe at least the partition tables of all disks)`,
    );
    expect(warnings).toMatch(/was undeployed, and no erase was seen.*Set automated_clean/s);
    expect(host.image).toBeDefined();
  });
});

test.concurrent("an erase that is seen draws no warning", async () => {
  const [name, host] = [unique(), await machine()];
  const release = host.hold("erase_devices_metadata");
  // The cleaning lasts until the provider has had a look at it.
  const p = await proxy(async (_request, forward) => {
    const reply = await forward();
    if (reply.body.provision_state === "clean wait") release();
    return reply;
  });
  expect((await workspace(node(name, host), { url: p.url }).apply()).warnings).toBe("");
  expect(host.eraseCount).toBe(1);
});

test.concurrent.each(["tofu", "terraform"])("%s's plan names each machine that a reinstall erases", async (cli) => {
  const names = [unique(), unique()];
  const hcl = (body) =>
    names
      .map(
        (name, i) =>
          fakeNode(name, "automated_clean = true", `n${i}`) +
          deployment(body + imageBlock(), `ironic_node.n${i}.id`, `d${i}`),
      )
      .join("");
  const w = workspace(hcl('user_data = "key 1"'), { cli });
  const expectWarningsForBoth = async (fate) => {
    const text = await planText(w);
    for (const name of names) expect(text).toContain(`Warning: Node "${name}" will ${fate}`);
  };
  await w.apply();

  w.write(hcl('on_change = "reinstall"\nuser_data = "key 2"'));
  await expectWarningsForBoth("be erased");
  await w.apply();

  // The CLIs drop the warnings of a plan that -replace asks for, so the words are in the plan itself.
  const replacing = await planText(w, "-replace=ironic_deployment.d1");
  expect(replacing).toMatch(/d1 will be replaced.*"undeploy \(wipes at least the partition tables of all disks\)"/s);
  expect(await planText(w, "-replace=ironic_node.n0")).toContain(`Warning: Node "${names[0]}" will be erased`);

  await w.write(hcl('on_change = "rebuild"\nuser_data = "key 3"')).apply();
  w.write(hcl('on_change = "rebuild"\nuser_data = "key 4"'));
  await expectWarningsForBoth("have its root disk overwritten");

  w.write(hcl('on_change = "rebuild"\nuser_data = "key 3"'));
  await w.run(["taint", "ironic_deployment.d0"]);
  expect(await planText(w)).toContain(`Warning: Node "${names[0]}" will be erased`);
  await w.run(["taint", "ironic_deployment.d1"]);
  expect(await w.planFails()).toContain("together with too many others");
});

test.concurrent("effects and review are exact for each kind of change", async () => {
  const name = unique();
  const hcl = (nodeBody, deploymentBody = 'user_data = "one"') =>
    fakeNode(name, `resource_class = "${name}"\nautomated_clean = true\n${nodeBody}`) +
    deployedOn(name, deploymentBody);
  const bios = (value) => `bios { settings = { A = ${value} } }`;
  const w = workspace(hcl(bios('"b"')));
  const review = async (plan, ...flags) => {
    const { code, text } = await reviewOf(plan.json, "--json", ...flags);
    return { code, ...JSON.parse(text) };
  };
  const stepsOf = ({ machines }) =>
    machines.flatMap(({ changes }) => changes.flatMap(({ effects }) => effects.map(({ step }) => step)));
  const harmless = { code: 0, machines: [], refusals: [] };
  const strict = ["--max-erases=0", "--max-reboots=0"];

  const creation = await review(await w.plan(), "--max-erases=1");
  expect(creation).toMatchObject({ code: 0, erases: 1, machines: [{ name, uuid: null, erases: "all_disks" }] });
  expect(stepsOf(creation).sort()).toEqual(["bios.apply_configuration", "deploy", "provide"]);
  await w.apply("tfplan");

  for (const replacement of [
    await w.plan("-replace=ironic_deployment.a"),
    await w.write(hcl(bios('"b"'), 'on_change = "reinstall"')).plan(),
  ]) {
    expect(effectsIn(replacement, "ironic_deployment.a")).toEqual([
      { step: "undeploy", erases: "all_disks", reboots: true },
      { step: "deploy", erases: "root_disk", reboots: true },
    ]);
    const verdict = await review(replacement, ...strict);
    expect(verdict).toMatchObject({ code: 1, erases: 1, reboots: 1, machines: [{ name }] });
    expect(stepsOf(verdict)).toEqual(["undeploy", "deploy"]);
  }

  const destruction = await w.write(hcl(bios('"b"'))).plan("-destroy");
  expect(await reviewOf(destruction.json)).toEqual({
    code: 0,
    text: `Node "${name}", at worst all disks erased:\n  ironic_deployment.a: undeploy (wipes at least the partition tables of all disks)\n\nAt most 1 machine erased, and 1 rebooted.\n`,
  });
  expect(destruction.warnings).not.toContain("refuse");

  // Terraform shows this as an update, with the effects of the change before.
  const onlySensitive = await w.write(hcl(bios('sensitive("b")'))).plan();
  expect(onlySensitive.actions).toEqual({ "ironic_node.a": "update" });
  expect(await review(onlySensitive, ...strict)).toMatchObject(harmless);

  const late = `${hcl(`${bios('"b"')}\ndescription = terraform_data.late.id`)}\nresource "terraform_data" "late" {}`;
  expect(await review(await w.write(late).plan(), ...strict)).toMatchObject(harmless);
  const lateBios = late.replace('"b"', "terraform_data.late.id");
  expect(await review(await w.write(lateBios).plan(), ...strict)).toMatchObject({ code: 1, erases: 0, reboots: 1 });

  const refused = await w.write(hcl(bios('"c"'))).plan();
  expect(await review(refused)).toMatchObject({
    code: 1,
    machines: [],
    refusals: [{ address: "ironic_node.a", name, reason: "is deployed, and this change would reboot it" }],
  });
  const allowed = await review(await w.plan("-replace=ironic_deployment.a"));
  expect(allowed).toMatchObject({ code: 0, erases: 1, refusals: [] });
  await w.apply("tfplan");
  expect((await api.get(`/nodes/${name}/bios`)).bios).toMatchObject([{ name: "A", value: "c" }]);
});

test.concurrent("the plan says what would stop a destroy or a replacement, and the way out works", async () => {
  const name = unique();
  const hcl = (nodeBody = "") => fakeNode(name, nodeBody) + deployment('on_destroy = "keep"');
  const w = workspace(hcl());
  await w.apply();

  expect(await w.planFails("-replace=ironic_deployment.a")).toMatch(/cannot be replaced.*on_destroy = "undeploy"/s);
  expect(w.addresses()).toContain("ironic_deployment.a");

  const plan = await w.plan("-destroy");
  expect(plan.warnings).toMatch(/is deployed\nThe apply will refuse this.*apply on_destroy = "detach"/s);
  expect(await reviewOf(plan.json)).toMatchObject({ code: 1, text: expect.stringContaining("Refused: ironic_node.a") });

  await w.write(hcl('on_destroy = "detach"')).apply();
  expect((await w.destroy()).warnings).toBe("");
  expect(await api.exists(`/nodes/${name}`)).toBe(false);
});

test.concurrent("a deferred data source reinstalls nothing", async () => {
  const [name, p] = [unique(), await proxy()];
  const hcl = (description, mode) =>
    `${fakeNode(name, `description = "${description}"`)}
    data "ironic_node" "a" { uuid = ironic_node.a.id }
    ${deployment(`on_change = "${mode}"\nmetadata = { driver = data.ironic_node.a.driver }`)}`;
  const w = workspace(hcl("one", ""), { url: p.url });
  await w.apply();

  p.clear();
  expect((await w.write(hcl("two", "")).apply()).warnings).not.toContain("overwritten");
  expect((await w.write(hcl("three", "rebuild")).apply()).warnings).toContain("may have its root disk overwritten");
  expect(p.verbs()).toEqual([]);
  await w.expectEmptyPlan();
});

test.concurrent(
  "a node that is renamed keeps its allocation and its system, and a wrong name erases nothing",
  async () => {
    const [name, p] = [unique(), await proxy()];
    const hcl = (nodeName, target = "ironic_node.a.name") =>
      `${fakeNode(nodeName, `resource_class = "${name}"`)}
    resource "ironic_allocation" "a" {
      resource_class  = "${name}"
      candidate_nodes = [ironic_node.a.name]
    }
    ${deployment("depends_on = [ironic_allocation.a]", target)}`;
    const w = workspace(hcl(name), { url: p.url });
    await w.apply();
    p.clear();

    const renaming = await w.write(hcl(`${name}-new`)).plan();
    expect(Object.values(renaming.actions)).toEqual(["update", "update", "update"]);
    await w.apply("tfplan");
    await w.expectEmptyPlan();

    expect(await w.write(hcl(`${name}-new`, '"no-such-node"')).applyFails()).toContain("was not touched");
    expect(p.verbs()).toEqual([]);
  },
);

test.concurrent("a deployment lists the cleaning of an old type's node that it has to provide", async () => {
  const [name, host] = [unique(), await machine()];
  const old = `resource "ironic_node_v1" "a" {
    name        = "${name}"
    driver      = "redfish"
    driver_info = ${JSON.stringify(host.driverInfo)}
    ports       = [{ address = "${host.mac}", pxe_enabled = "true" }]
    manage      = true
  }`;
  const w = workspace(old);
  await w.apply();
  const plan = await w.write(old + deployment(imageBlock(lab.image), "ironic_node_v1.a.id")).plan();
  expect(plan.warnings).toContain(
    "provide (may wipe at least the partition tables of all disks), deploy (overwrites the root disk)",
  );
  await w.apply("tfplan");
  expect([host.eraseCount, host.deployCount]).toEqual([1, 1]);
});
