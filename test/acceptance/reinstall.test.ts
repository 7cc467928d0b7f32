import { api, imageBlock, lab, proxy, workspace } from "./support";
import { deployedOn, edit } from "./support/fleet";
import { availableMachine, imageServer, system } from "./support/systems";

// A running system is given up only for one that can be deployed, and an undeploy is seen through.

const REINSTALL = 'on_change = "reinstall"';
const MODES = ["reinstall", "rebuild"];
const mode = (name) => `on_change = "${name}"`;

async function running(body = "") {
  const [found, p] = [await availableMachine(), await proxy()];
  const w = workspace(system(found.uuid, "old", body), { url: p.url });
  await w.apply();
  p.clear();
  const expectUntouched = () => {
    expect([p.verbs(), found.host.configDrive.userData, found.host.power]).toEqual([[], "old", "On"]);
  };
  return { ...found, p, w, expectUntouched };
}

test.concurrent("a reinstall undeploys, cleans and deploys within one update, on the same allocation", async () => {
  const [{ host, uuid, resource_class }, p] = [await availableMachine(), await proxy()];
  const hcl = (text) =>
    deployedOn(resource_class, `${REINSTALL}\nname = "label"\nuser_data = "${text}"\n${imageBlock()}`, `"${uuid}"`);
  const w = workspace(hcl("old"), { url: p.url });
  await w.apply();
  p.clear();

  const plan = await w.write(hcl("new")).plan();
  expect(plan.actions).toEqual({ "ironic_deployment.a": "update" });
  expect(plan.changes[0].after.operations).toEqual([
    "undeploy (wipes at least the partition tables of all disks)",
    "deploy (overwrites the root disk)",
  ]);
  expect(plan.warnings).toMatch(/will be erased.*The change to user_data needs a new installation/s);
  await w.apply("tfplan");
  expect([p.verbs(), host.eraseCount, host.configDrive.userData]).toEqual([["deleted", "provide", "active"], 1, "new"]);
  const node = await api.node(uuid);
  expect(node).toMatchObject({
    allocation_uuid: w.state("ironic_allocation.a").id,
    instance_info: { display_name: "label" },
  });
  expect(node.extra).toEqual({});
  await w.expectEmptyPlan();
});

test.concurrent("an image without a checksum, or none at all, is a plan error in every mode", async () => {
  const { uuid, w, expectUntouched } = await running();
  for (const name of MODES) {
    const errors = await w.write(system(uuid, "old", mode(name), `image { url = "${lab.image.url}" }`)).planFails();
    expect(errors).toContain("needs a checksum for its image");
  }
  expect(await w.write(system(uuid, "old", REINSTALL, "")).planFails()).toContain("needs an image");
  expectUntouched();
});

test.concurrent("what a person has put in instance_info counts until an undeploy would empty it", async () => {
  const { host, uuid } = await availableMachine();
  const { url, checksum } = lab.image;
  await edit(uuid, {
    "instance_info/image_source": url,
    "instance_info/image_os_hash_algo": "sha256",
    "instance_info/image_os_hash_value": checksum,
  });
  const w = workspace(system(uuid, "old", "", ""));
  await w.apply();
  expect(host.image.url).toBe(url);
  expect(await w.write(system(uuid, "new", REINSTALL, "")).planFails()).toContain("needs an image");
});

test.concurrent("the deploy interface that instance_info names decides whether a checksum is needed", async () => {
  const { uuid } = await availableMachine({ deploy_interface: "ramdisk" });
  const image = `image { url = "${lab.image.url}" }`;
  const w = workspace(system(uuid, "new", 'instance_info = { deploy_interface = "direct" }', image));
  expect(await w.planFails()).toContain("needs a checksum for its image");
});

test.concurrent.each(["reinstall", "rebuild"])(
  "a %s stops before the erase for an image that is not there",
  async (name) => {
    let published = false;
    const sums = () =>
      Buffer.from(`${lab.image.checksum}  os.raw\n${image("/new.raw").checksum}  ${published ? "new" : "other"}.raw\n`);
    const image = await imageServer(({ path }) => (path === "/SHA256SUMS" ? { status: 200, body: sums() } : undefined));
    const { host, uuid, w, p, expectUntouched } = await running(mode(name));
    const change = (found) => w.write(system(uuid, "new", mode(name), imageBlock(found)));

    expect((await change(image("/typo")).plan()).warnings).toMatch(/cannot get its new image.*answers 404/s);
    expect(await w.applyFails("tfplan")).toMatch(/cannot get its new image.*answers 404/s);
    expect(await change(image("/new.raw", image("/SHA256SUMS").url)).applyFails()).toContain("has no line for new.raw");
    expectUntouched();
    expect(p.writes()).toEqual([]);

    // It is enough that the image is there by the time that it is needed.
    await w.plan();
    published = true;
    await w.apply("tfplan");
    expect(host.image.url).toBe(image("/new.raw").url);
  },
);

test.concurrent("verify = false lets through an image that only Ironic's side can see", async () => {
  const image = await imageServer(({ method, headers }) =>
    headers.range || (method === "HEAD" && !headers["user-agent"]) ? { status: 404 } : undefined,
  );
  const { host, uuid, w } = await running(REINSTALL);
  const block = imageBlock(image("/inside.raw"));
  expect(await w.write(system(uuid, "new", REINSTALL, block)).applyFails()).toContain(
    'set the image\'s "verify" to false',
  );
  await w.write(system(uuid, "new", REINSTALL, block.replace("}", "verify = false\n}"))).apply();
  expect(host.configDrive.userData).toBe("new");
});

test.concurrent.each(MODES)(
  "under %s, what Ironic itself would refuse leaves the system and its record as they were",
  async (name) => {
    const { uuid, w, expectUntouched } = await running(mode(name));
    const before = (await api.node(uuid)).instance_info;
    const errors = await w
      .write(system(uuid, "new", `${mode(name)}\ninstance_info = { traits = ["CUSTOM_NOT_THERE"] }`))
      .applyFails();

    expect(errors).toContain("is missing traits CUSTOM_NOT_THERE");
    expectUntouched();
    const after = (await api.node(uuid)).instance_info;
    expect([after.traits, after.image_source, after.terraform.phase]).toEqual([
      undefined,
      before.image_source,
      "ready",
    ]);
    await w.write(system(uuid, "old", mode(name))).expectEmptyPlan();
  },
);

test.concurrent("a retired node is not undeployed for a system that it could not take", async () => {
  const { host, uuid, w, expectUntouched } = await running();
  const refusal = "is retired, so it could not be deployed again";
  await w.plan("-replace=ironic_deployment.a");
  await edit(uuid, { retired: true });
  expect(await w.applyFails("tfplan")).toContain(refusal);
  expect(await w.planFails("-replace=ironic_deployment.a")).toContain(refusal);
  expect(await w.write(system(uuid, "new", REINSTALL)).planFails()).toContain(refusal);
  expectUntouched();

  await w.write(system(uuid, "new", mode("rebuild"))).apply();
  expect(host.configDrive.userData).toBe("new");
});

test.concurrent.each(["destroy", "apply"])(
  "after the BMC has failed during a destroy, the next %s finishes",
  async (command) => {
    const { host, uuid, w } = await running();
    host.faults.dead = true;
    expect(await w.destroyFails()).toMatch(/failed to undeploy.*try again, which finishes the erase/s);
    expect((await w.apply("-refresh-only")).warnings).toContain("is not fully undeployed");
    expect(w.state("ironic_deployment.a").provision_state).toBe("error");

    host.faults.dead = false;
    await w[command]();
    expect([host.eraseCount, host.deployCount]).toEqual([1, command === "apply" ? 2 : 1]);
    expect((await api.node(uuid)).extra).toEqual({});
  },
);

test.concurrent.each([false, true])(
  "an erase that fails is tried again by each destroy until it works (retired: %s)",
  async (retired) => {
    const { host, uuid, w } = await running();
    await edit(uuid, { retired });
    host.faults.failSteps = ["erase_devices_metadata", "erase_devices"];
    for (let attempt = 0; attempt < 2; attempt++) expect(await w.destroyFails()).toContain("Input/output error");
    expect([w.addresses(), host.image !== undefined]).toEqual([["ironic_deployment.a"], true]);

    host.faults.failSteps = [];
    expect((await w.destroy()).warnings).toMatch(/be erased.*finishes the undeploy that an earlier run began/s);
    expect([w.addresses(), host.image]).toEqual([[], undefined]);
    expect(await api.node(uuid)).toMatchObject({
      provision_state: retired ? "manageable" : "available",
      maintenance: false,
    });
  },
);

test.concurrent("a destroy that is killed before its erase fails is still finished by the next", async () => {
  const { host, uuid, w } = await running();
  const release = host.hold("erase_devices_metadata");
  host.faults.failSteps = ["erase_devices_metadata"];
  const destroying = w.spawn(["destroy", "-auto-approve"]);
  await api.waitForState(uuid, "clean wait");
  await destroying.kill();
  release();
  await api.waitForState(uuid, "clean failed");

  host.faults.failSteps = [];
  await w.destroy();
  expect(host.image).toBeUndefined();
});

test.concurrent(
  "somebody else's failed undeploy is not ours to finish, and is not passed over in silence",
  async () => {
    const { host, uuid, w, p } = await running();
    await w.plan("-destroy");
    host.faults.failSteps = ["erase_devices_metadata"];
    await api.provision(uuid, "deleted");
    const doubt = /somebody else.*The old data may still be on its disks/is;
    expect((await w.run(["plan", "-json"])).warnings).toMatch(doubt);
    expect((await w.apply("tfplan")).warnings).toMatch(doubt);
    expect(p.writes()).toEqual([]);
  },
);
