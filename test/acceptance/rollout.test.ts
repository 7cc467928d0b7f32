import { api, imageBlock, lab, machine, machineBlocks, unique, workspace } from "./support";
import { invoking } from "./support/actions";
import { systemsOn } from "./support/health";
import { edit, fakeNode } from "./support/fleet";
import { imageServer } from "./support/systems";

const INDEXES = [0, 1, 2];

async function threeMasters() {
  const hosts = await Promise.all(INDEXES.map(() => machine({ id: unique("master") })));
  const [systems, image, group] = [await systemsOn(hosts), await imageServer(), unique("masters")];
  const master = (index, file, { provider = "", body = "", timeout = "2m" } = {}) => `
    resource "ironic_node" "m${index}" {
      ${provider}
      name            = "${hosts[index].id}"
      automated_clean = false
      root_device     = { serial = "Disk.0" }
      ${machineBlocks(hosts[index])}
    }
    resource "ironic_deployment" "m${index}" {
      ${provider}
      node_uuid = ironic_node.m${index}.id
      ${imageBlock(image(`/${file}.raw`))}
      ready {
        url     = "${systems.url}/${index}"
        timeout = "${timeout}"
      }
      rollout { group = "${group}" }
      ${body}
    }`;
  const installed = () => hosts.map((host) => /(\w+)\.raw/.exec(host.image.url)[1]);
  return { hosts, systems, master, installed };
}

test.concurrent("three masters under three aliases go down one at a time, and a broken image costs one", async () => {
  const { hosts, systems, master, installed } = await threeMasters();
  const aliases = INDEXES.map((index) => `provider "ironic" {\nalias = "a${index}"\nurl = "${lab.url}"\n}\n`).join("");
  const masters = (file, timeout?) =>
    aliases +
    INDEXES.map((index) => master(index, file, { provider: `provider = ironic.a${index}`, timeout })).join("");
  const tf = workspace(masters("v1"));
  await tf.apply();
  expect(hosts.map(systems.serves)).toEqual([true, true, true]);
  systems.take();

  const errors = await tf.write(masters("broken", "3s")).applyFails();
  const { stopped } = systems.take();
  expect(stopped).toHaveLength(1);
  const index = hosts.indexOf(stopped[0]);
  expect(errors).toContain(`Node "${stopped[0].id}" did not answer at ${systems.url}/${index} within 3 s`);
  expect(errors).toContain("Last answer: HTTP status 503.");
  expect(errors.split(`because the installation of node "${stopped[0].id}" did not succeed`)).toHaveLength(3);

  await tf.write(masters("v2")).apply();
  const mended = systems.take();
  expect([mended.mostDown, mended.stopped[0].id, installed()]).toEqual([1, stopped[0].id, ["v2", "v2", "v2"]]);
  expect(hosts.map(systems.serves)).toEqual([true, true, true]);
  await tf.expectEmptyPlan();

  // An action knows nothing of the deployment, and finds the group and the probe on the node.
  const reboots = hosts.map(({ id }) => ["power", id, 'target = "reboot"\nallow_reboot = true']);
  const actions = reboots.map((reboot) => workspace(invoking(reboot), { cli: "recent terraform" }).spawn().result);
  expect((await Promise.all(actions)).map(({ errors }) => errors)).toEqual(["", "", ""]);
  expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 3 } });
  expect(hosts.map(systems.serves)).toEqual([true, true, true]);
});

test.concurrent("three masters in three workspaces take a new image one at a time", async () => {
  const { hosts, systems, master, installed } = await threeMasters();
  const workspaces = INDEXES.map(() => workspace());
  const applyAll = async (file, options?) => {
    const runs = workspaces.map((tf, index) => tf.write(master(index, file, options)).spawn().result);
    return (await Promise.all(runs)).map(({ errors }) => errors);
  };
  expect(await applyAll("v1")).toEqual(["", "", ""]);
  systems.take();

  expect(await applyAll("v2")).toEqual(["", "", ""]);
  expect([systems.take().mostDown, installed()]).toEqual([1, ["v2", "v2", "v2"]]);

  const errors = await applyAll("broken", { body: 'on_change = "rebuild"', timeout: "3s" });
  expect(errors.filter((text) => text.includes("was not installed again"))).toHaveLength(2);
  expect([installed().sort(), hosts.filter(systems.serves).length]).toEqual([["broken", "v2", "v2"], 2]);
});

test.concurrent("a first system that is only slow is waited for again, and not installed again", async () => {
  const { hosts, systems, master } = await threeMasters();
  systems.hung.add(hosts[0]);
  const tf = workspace(master(0, "v1", { timeout: "1s" }));
  expect(await tf.applyFails()).toContain("If it is only slow, try again: nothing is erased for that.");
  expect(await tf.applyFails()).toContain("Last answer: HTTP status 503.");
  const history = [...hosts[0].history];

  systems.hung.clear();
  const plan = await tf.write(master(0, "v1")).plan();
  expect(plan.changes.map(({ after }) => after.operations)).toEqual([["finish deploying"]]);
  await tf.apply("tfplan");
  expect([hosts[0].history, hosts[0].deployCount, tf.tainted()]).toEqual([history, 1, []]);
  expect(Object.keys((await api.node(hosts[0].id)).extra).sort()).toEqual([
    "terraform",
    "terraform_hardware",
    "terraform_member",
  ]);
  await tf.expectEmptyPlan();
});

const deployed = (name, body) => `${fakeNode(name)}
  resource "ironic_deployment" "a" {
    node_uuid = ironic_node.a.id
    ${body}
  }`;

test.concurrent(
  "a running system joins and leaves a group in place, and going down outside it is warned of",
  async () => {
    const name = unique();
    const recorded = async () => (await api.node(name)).extra.terraform_member;
    const blocks = `rollout { group = "${name}" }\nready { tcp = "${new URL(lab.url).host}" }`;
    const tf = workspace(deployed(name, ""));
    await tf.apply();
    const { provision_updated_at } = await api.node(name);

    await tf.write(deployed(name, blocks)).apply();
    expect(await recorded()).toMatchObject({
      rollout: { group: name, max_unavailable: 1 },
      probe: { timeout_seconds: 1200 },
    });
    expect((await tf.plan("-destroy")).warnings).toContain(`A destroy takes no turn in the group "${name}"`);

    await edit(name, { "extra/terraform_member": undefined });
    await tf.apply();
    expect(await recorded()).toBeDefined();
    await tf.write(deployed(name, "")).apply();
    expect(await recorded()).toBeUndefined();

    await tf.write(deployed(name, `${blocks}\non_destroy = "keep"`)).apply();
    await tf.destroy("-target=ironic_deployment.a");
    expect(await recorded()).toBeUndefined();
    expect(await api.node(name)).toMatchObject({ provision_state: "active", provision_updated_at });
  },
);

test.concurrent("blocks that cannot work are refused by the plan", async () => {
  const faults = [
    ['on_change = "replace"', "rebuild_for_image"],
    ['rollout {\ngroup = "g"\nmax_unavailable = 0\n}', "Use a whole number from 1"],
    ["ready {}", "Set either tcp or url"],
    ['ready { tcp = "192.0.2.1" }', "Use host:port"],
    ['ready { url = "https://user:hunter2@192.0.2.1/" }', "The URL holds credentials"],
    ['ready {\ntcp = "192.0.2.1:22"\ninsecure = true\n}', "insecure works only with url"],
  ];
  const resources = faults.map(
    ([body], index) => `resource "ironic_deployment" "d${index}" {\nnode_uuid = "n"\n${body}\n}`,
  );
  const errors = await workspace(resources.join("\n")).planFails();
  for (const [, message] of faults) expect(errors).toContain(message);
  expect(errors).not.toContain("hunter2");
});
