import { api, imageBlock, machine, machineBlocks, reviewOf, unique, until, workspace } from "./support";
import { availableMachine, imageServer, system } from "./support/systems";

const nodeBlock = (host, body, bmc = {}) => `
  resource "ironic_node" "a" {
    name            = "${host.id}"
    automated_clean = false
    ${machineBlocks(host, bmc)}
    ${body}
  }`;
const deploymentBlock = (body = imageBlock()) => `
  resource "ironic_deployment" "a" {
    node_uuid = ironic_node.a.id
    ${body}
  }`;
const erasesOf = (host) => host.history.filter((event) => event.startsWith("deploy.erase"));

test.concurrent("a retired node's full erase is seen before its record goes, under OpenTofu", async () => {
  const host = await machine({ id: unique("retired") });
  const tf = workspace(nodeBlock(host, "") + deploymentBlock(), { cli: "tofu" });
  await tf.apply();
  const retired = nodeBlock(host, 'retired = true\nerase_on_destroy = "full"');
  await tf.write(retired + deploymentBlock()).apply();

  // Without automated cleaning, Ironic puts even a retired node back in the pool.
  await tf.write(retired).apply();
  await tf.apply();
  expect(await api.node(host.id)).toMatchObject({ provision_state: "manageable", retired: true });
  expect([host.image?.step, erasesOf(host)]).toEqual(["write_image", []]);

  const plan = await tf.write("").plan();
  expect(plan.warnings).toContain(`Node "${host.id}" will be erased`);
  expect(plan.warnings).toContain("deploy.erase_devices (destroys the data on all disks)");
  expect((await reviewOf(plan.json, "--max-erases", "0")).code).toBe(1);

  host.faults.failSteps = ["erase_devices"];
  expect(await tf.applyFails()).toContain("Its disks may still hold data, so its record stays.");
  expect([await api.exists(`/nodes/${host.id}`), tf.addresses()]).toEqual([true, ["ironic_node.a"]]);

  host.faults.failSteps = [];
  const release = host.hold("erase_devices");
  const killed = tf.spawn();
  await until(() => erasesOf(host).length === 2);
  await killed.kill();
  tf.env.TF_LOG_PATH = `${tf.dir}/log`;
  tf.write("", "log").env.TF_LOG = "info";
  const resumed = tf.spawn();
  await until(() => tf.read("log").includes("cleaning, waiting for deploy.erase_devices"));
  expect(await api.exists(`/nodes/${host.id}`)).toBe(true);
  release();
  expect((await resumed.result).errors).toBe("");
  expect([host.image, erasesOf(host).length, await api.exists(`/nodes/${host.id}`)]).toEqual([undefined, 2, false]);
});

test.concurrent("one destroy undeploys and erases the metadata, and a failed enrolment is not erased", async () => {
  const host = await machine({ id: unique("erased") });
  const erasing = 'erase_on_destroy = "metadata"';
  const tf = workspace(nodeBlock(host, `${erasing}\non_destroy = "detach"`));
  expect(await tf.planFails()).toContain("leaves the machine as it is. Remove one of them.");
  await tf.write(nodeBlock(host, erasing, { password: "wrong" })).applyFails();
  await tf.write(nodeBlock(host, erasing) + deploymentBlock()).apply();
  expect(erasesOf(host)).toEqual([]);

  await tf.destroy();
  expect([host.image, erasesOf(host)]).toEqual([undefined, ["deploy.erase_devices_metadata"]]);
  expect(await api.exists(`/nodes/${host.id}`)).toBe(false);
});

test.concurrent("the steps of a node's replacement begin with the erase of the old one", async () => {
  const host = await machine({ id: unique("erased") });
  const tf = workspace(nodeBlock(host, 'erase_on_destroy = "metadata"'));
  await tf.apply();
  const { changes } = await tf.plan("-replace=ironic_node.a");
  const erase = "deploy.erase_devices_metadata (wipes the partition tables of all disks)";
  expect(changes[0].after.operations.slice(0, 4)).toEqual([
    "manage",
    "raid.delete_configuration (erases all disks)",
    erase,
    "enrol",
  ]);
  await tf.apply("tfplan");
  expect(erasesOf(host)).toEqual(["deploy.erase_devices_metadata"]);
  await tf.expectEmptyPlan();
});

test.concurrent("a live ISO boots and writes nothing, before and after a system on disk", async () => {
  const host = await machine({ id: unique("live") });
  const iso = {
    status: 200,
    body: Buffer.alloc(4096, "live"),
    headers: { "content-type": "application/octet-stream" },
  };
  const image = await imageServer(({ path }) => (path === "/live.iso" ? iso : undefined));
  const node = nodeBlock(host, 'boot_interface = "redfish-virtual-media"\nroot_device = { serial = "Disk.0" }');
  // The URL is not known until the apply, as with an ISO that the same run publishes.
  const live = (file, change = "rebuild") => `
    resource "terraform_data" "iso" { input = "${image(file).url}" }
    ${deploymentBlock(`on_change = "${change}"\nimage {\nurl = terraform_data.iso.output\nlive_iso = true\n}`)}`;
  const tf = workspace(node + live("/live.iso"));
  await tf.apply();
  expect(tf.state("ironic_deployment.a").effects).toEqual([{ step: "deploy", erases: "none", reboots: true }]);
  expect([host.power, host.bootedFrom, host.image]).toEqual(["On", "Cd", undefined]);
  expect(await (await fetch(host.virtualMedia)).text()).toBe(iso.body.toString());
  await tf.expectEmptyPlan();

  await tf.write(node + deploymentBlock(`on_change = "rebuild"\n${imageBlock(image("/disk.raw"))}`)).apply();
  expect([host.bootedFrom, host.deployCount]).toEqual(["Hdd", 1]);

  expect(await tf.write(node + live("/live.iso")).applyFails()).toContain('Use on_change = "reinstall".');
  expect(await tf.write(node + live("/missing.iso", "reinstall")).applyFails()).toContain("missing.iso does not exist");
  await tf.write(node + live("/live.iso", "reinstall")).apply();
  expect([host.bootedFrom, host.deployCount, host.image?.step]).toEqual(["Cd", 1, "write_image"]);

  const other = workspace(`resource "ironic_deployment" "a" { node_uuid = "${host.id}" }`);
  await other.import("ironic_deployment.a", host.id);
  expect(other.state("ironic_deployment.a").image).toMatchObject([{ url: image("/live.iso").url, live_iso: true }]);
});

test.concurrent("ending a live ISO keeps the disks, and the node's automated cleaning", async () => {
  const { host, uuid } = await availableMachine({ boot_interface: "redfish-virtual-media" });
  const iso = {
    status: 200,
    body: Buffer.alloc(4096, "live"),
    headers: { "content-type": "application/octet-stream" },
  };
  const { url } = (await imageServer(() => iso))("/live.iso");
  const tf = workspace(system(uuid, "", "", `image {\nurl = "${url}"\nlive_iso = true\n}`));
  await tf.apply();
  expect((await tf.destroy()).warnings).toContain("will be stopped");
  expect(host.eraseCount).toBe(0);
  expect(await api.node(uuid)).toMatchObject({ provision_state: "available", automated_clean: true, extra: {} });
});

test.concurrent("a soft power-off asks the system to shut down, and never cuts its power", async () => {
  const host = await machine({ id: unique("soft"), running: true, faults: { ignoresShutdown: true } });
  const adopted = (body = "") => nodeBlock(host, `adopt = true\n${body}`);
  const tf = workspace(adopted());
  await tf.apply();

  const plan = await tf.write(adopted('target_power_state = "soft power off"')).plan();
  expect(plan.changes[0].after.effects).toEqual([{ step: "soft power off", erases: "none", reboots: true }]);
  expect(await tf.applyFails("tfplan")).toContain('the power was not cut. Try again, or use "power off" to cut it.');
  expect(host.power).toBe("On");

  host.faults.ignoresShutdown = false;
  await tf.apply();
  expect([host.power, host.shutdownCount]).toEqual(["Off", 2]);
  await tf.expectEmptyPlan();
});
