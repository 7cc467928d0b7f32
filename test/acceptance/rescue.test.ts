import { api, imageBlock, machine, machineBlocks, unique, workspace } from "./support";
import { systemsOn } from "./support/health";
import { imageServer } from "./support/systems";

const PASSWORD = "let-me-in-0451";
const RESCUE = `rescue { password_wo = "${PASSWORD}" }`;

const hostBlocks = (
  host,
  body = "",
  { label = "a", node = 'rescue_interface = "agent"', image = imageBlock() } = {},
) => `
  resource "ironic_node" "${label}" {
    name            = "${host.id}"
    automated_clean = false
    root_device     = { serial = "Disk.0" }
    ${node}
    ${machineBlocks(host)}
  }
  resource "ironic_deployment" "${label}" {
    node_uuid = ironic_node.${label}.id
    ${image}
    ${body}
  }`;

const effectsIn = (plan) => plan.changes.flatMap(({ after }) => after.effects);
const disksOf = ({ image, eraseCount, deployCount }) => ({ image, eraseCount, deployCount });

test.concurrent("a system goes to rescue and back under OpenTofu, with its disks untouched", async () => {
  const host = await machine({ id: unique("rescued") });
  const tf = workspace(hostBlocks(host, "", { node: "" }), { cli: "tofu", env: { TF_LOG: "trace" } });
  await tf.apply();
  const disks = disksOf(host);

  const refusal = await tf.write(hostBlocks(host, RESCUE, { node: "" })).applyFails();
  expect(refusal).toContain('Set its "rescue_interface" to "agent".');

  const plan = await tf.write(hostBlocks(host, RESCUE)).plan();
  expect(effectsIn(plan)).toContainEqual({ step: "rescue", erases: "none", reboots: true });
  expect(plan.warnings).toContain(`Node "${host.id}" will be stopped`);
  const { stdout, stderr } = await tf.apply("tfplan");
  expect([(await api.node(host.id)).provision_state, host.bootedFrom]).toEqual(["rescue", "Pxe"]);
  expect(host.rescuePassword).toMatch(/^\$\w+\$/);
  const written = [stdout, stderr, tf.read("terraform.tfstate"), JSON.stringify(await api.node(host.id))];
  expect(written.filter((text) => text.includes(PASSWORD))).toHaveLength(0);
  await tf.expectEmptyPlan();

  const first = host.rescuePassword;
  await tf.write(hostBlocks(host, 'rescue {\npassword_wo = "another"\npassword_wo_version = 2\n}')).apply();
  expect([first, undefined]).not.toContain(host.rescuePassword);

  const back = await tf.write(hostBlocks(host)).plan();
  expect(effectsIn(back)).toEqual([{ step: "unrescue", erases: "none", reboots: true }]);
  await tf.apply("tfplan");
  expect([(await api.node(host.id)).provision_state, host.bootedFrom, host.power]).toEqual(["active", "Hdd", "On"]);
  expect(disksOf(host)).toEqual(disks);
  await tf.expectEmptyPlan();
});

test.concurrent("a rescue that was killed is resumed, one ended by hand shows, and a rebuild ends it", async () => {
  const [host, image] = [await machine({ id: unique("rescued") }), await imageServer()];
  const tf = workspace(hostBlocks(host));
  await tf.apply();

  const release = host.hold("boot");
  const running = tf.write(hostBlocks(host, RESCUE)).spawn();
  await api.waitForState(host.id, "rescue wait");
  await running.kill();
  const boots = host.bootCount;
  const plan = await tf.plan();
  expect(effectsIn(plan)).toEqual([{ step: "update", erases: "none", reboots: false }]);
  release();
  await tf.apply("tfplan");
  expect([(await api.node(host.id)).provision_state, host.bootCount]).toEqual(["rescue", boots]);

  await api.provision(host.id, "unrescue");
  await tf.apply();
  expect(tf.state("ironic_deployment.a")).toMatchObject({
    provision_state: "rescue",
    operations: ["rescue (stops the system)"],
  });

  await tf.write(hostBlocks(host, 'on_change = "rebuild"', { image: imageBlock(image("/v2.raw")) })).apply();
  expect(tf.state("ironic_deployment.a").operations).toEqual([
    "unrescue (reboots)",
    "rebuild (overwrites the root disk)",
  ]);
  expect([host.image.url, host.bootedFrom]).toEqual([image("/v2.raw").url, "Hdd"]);
});

test.concurrent("a rescue that fails is ended by removing the block, also on a system that was imported", async () => {
  const host = await machine({ id: unique("imported"), running: true });
  const { uuid } = await api.enroll(host, { rescue_interface: "agent", deploy_interface: "custom-agent" });
  await api.provision(uuid, "manage");
  await api.provision(uuid, "adopt");
  const deployment = (body = "") => `resource "ironic_deployment" "a" {\nnode_uuid = "${uuid}"\n${body}\n}`;
  const tf = workspace(deployment());
  await tf.import("ironic_deployment.a", uuid);

  host.faults.failRequest = (part) => part === "agent";
  const errors = await tf.write(deployment(RESCUE)).applyFails();
  expect(errors).toContain("failed to enter rescue");
  expect(errors).toContain("its disks were not touched. Fix the cause and try again, or end the rescue.");

  await tf.write(deployment()).apply();
  expect(await api.node(uuid)).toMatchObject({ provision_state: "active", power_state: "power on" });
  expect([host.image.step, host.bootedFrom]).toEqual(["installed elsewhere", "Hdd"]);
  await tf.expectEmptyPlan();
});

test.concurrent("a rescue and a shutdown take their turns, and a member in rescue counts as down", async () => {
  const hosts = [await machine({ id: unique("member") }), await machine({ id: unique("member") })];
  const [systems, group] = [await systemsOn(hosts), unique("group")];
  const member = (index, body = "", node = "") => {
    const blocks = `ready { url = "${systems.url}/${index}" }\nrollout { group = "${group}" }\n${body}`;
    return hostBlocks(hosts[index], blocks, { label: `m${index}`, node: `rescue_interface = "agent"\n${node}` });
  };
  const tf = workspace(member(0) + member(1));
  await tf.apply();
  systems.take();

  await tf.write(member(0, RESCUE) + member(1)).apply();
  const isDown = `because node "${hosts[0].id}" is down`;
  expect(await tf.write(member(0, RESCUE) + member(1, RESCUE)).applyFails()).toContain(`was not rescued, ${isDown}`);
  const shutDown = member(1, "", 'target_power_state = "soft power off"');
  expect(await tf.write(member(0, RESCUE) + shutDown).applyFails()).toContain(`kept its power, ${isDown}`);

  await tf.write(member(0) + member(1)).apply();
  expect([hosts.map(systems.serves), systems.take().stopped]).toEqual([[true, true], [hosts[0]]]);
  expect(Object.keys((await api.node(hosts[0].id)).extra)).not.toContain("terraform_turn");
});
