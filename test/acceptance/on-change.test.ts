import { api, imageBlock, machine, reviewOf, unique, workspace } from "./support";
import { nodeFor, raidOf } from "./support/bmc";
import { runningHosts } from "./support/running";
import { availableMachine, imageServer, system } from "./support/systems";

// What an edit does to a running system.

const KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f";
const WITH_KEY = `ssh_authorized_keys = ["${KEY}"]\n`;
const CHOICES = /would erase the system.*"rebuild_for_image".*"rebuild".*"reinstall"/s;
const REBUILD = ["rebuild (overwrites the root disk)"];
const mode = (name) => `on_change = "${name}"\n`;
const count = (events, pattern) => events.filter((event) => pattern.test(event)).length;
const work = ([events]) => ({ erases: count(events, /erase_devices/), installs: count(events, /write_image/) });

describe("without on_change", () => {
  test.concurrent("a new key or image is a plan error that names the three choices", async () => {
    const { w, hcl, p, expectUntouched } = await runningHosts(1);
    for (const changes of [{ body: WITH_KEY }, { file: "/v2.raw" }, { body: 'instance_info = { root_gb = "9" }' }]) {
      expect(await w.write(hcl(changes)).planFails()).toMatch(CHOICES);
    }
    await w.write(hcl()).expectEmptyPlan();
    expect(p.writes()).toEqual([]);
    expectUntouched();
  });

  test.concurrent("a value that is not known passes the plan, and stops the apply if it differs", async () => {
    const { w, hcl, p, expectUntouched } = await runningHosts(1, { body: 'hostname = "one"' });
    const late = (name, round) =>
      `resource "terraform_data" "a${round}" { input = "${name}" }\n${hcl({ body: `hostname = terraform_data.a${round}.output` })}`;
    expect((await reviewOf((await w.write(late("one", 1)).plan()).json, "--max-erases", "0")).code).toBe(0);
    await w.apply("tfplan");
    await w.write(late("two", 2)).plan();
    expect(await w.applyFails("tfplan")).toMatch(CHOICES);
    expect(p.writes()).toEqual([]);
    expectUntouched();
  });

  test.concurrent("a rollout takes a new image on the root disk alone, and no new key", async () => {
    const rollout = `rollout { group = "${unique("group")}" }\n`;
    const { w, hcl, events } = await runningHosts(1, { body: rollout });
    expect(await w.write(hcl({ body: rollout + WITH_KEY })).planFails()).toMatch(CHOICES);
    expect((await w.write(hcl({ file: "/v2.raw" })).plan()).changes[0].after.operations).toEqual(REBUILD);
    await w.apply("tfplan");
    expect(work(events())).toEqual({ erases: 0, installs: 1 });
  });

  test.concurrent("a deployment that failed takes any change", async () => {
    const { host, uuid } = await availableMachine();
    host.faults.failSteps = ["write_image"];
    const w = workspace(system(uuid, "old"));
    await w.applyFails();
    await w.run(["untaint", "ironic_deployment.a"]);
    host.faults.failSteps = [];
    await w.write(system(uuid, "new")).apply();
    expect(host.configDrive.userData).toBe("new");
  });
});

test.concurrent("rebuild_for_image keeps first-boot settings pending until an image comes", async () => {
  const body = mode("rebuild_for_image");
  const { hosts, w, hcl, events, expectUntouched } = await runningHosts(1, { body: `${body}user_data = "old"` });
  const pendingAfter = async (changes) => (
    await w.write(hcl(changes)).apply(),
    w.state("ironic_deployment.h0").pending
  );

  expect(await pendingAfter({ body: body + WITH_KEY })).toEqual(["ssh_authorized_keys", "user_data"]);
  await w.expectEmptyPlan();
  expect(await w.write(hcl({ body: WITH_KEY })).planFails()).toMatch(CHOICES);
  const plan = await w.write(hcl({ body: mode("rebuild") + WITH_KEY })).plan();
  expect(plan.changes[0].after).toMatchObject({ operations: REBUILD, pending: [] });
  expect(await pendingAfter({})).toEqual([]);
  expect(await pendingAfter({ body })).toEqual(["user_data"]);
  expectUntouched();

  expect(await pendingAfter({ body, file: "/v2.raw" })).toEqual([]);
  expect([work(events()), hosts[0].configDrive.userData]).toEqual([{ erases: 0, installs: 1 }, undefined]);
  await w.expectEmptyPlan();
});

test.concurrent("each saved plan shows its own steps, and says what is lost", async () => {
  const { w, hcl } = await runningHosts(1);
  const shown = async (body) => {
    await w.write(hcl({ body })).plan();
    const { stdout } = await w.run(["show", "-no-color", "tfplan"]);
    await w.apply("tfplan");
    return stdout.match(/^ +[+-] "\w+ \(.*\)"/gm).map((line) => line.trim());
  };
  const reinstall = [
    '+ "undeploy (may wipe at least the partition tables of all disks)"',
    '+ "deploy (overwrites the root disk)"',
  ];
  expect(await shown(`${mode("reinstall")}user_data = "1"`)).toEqual(reinstall);
  expect(await shown(`${mode("reinstall")}user_data = "2"`)).toEqual(reinstall);
  expect(await shown(`${mode("rebuild")}user_data = "3"`)).toEqual([`+ "${REBUILD[0]}"`]);
});

test.concurrent("a reinstall that was never saved is found, and a revert installs the right image", async () => {
  const { hosts, w, hcl } = await runningHosts(1, { body: mode("reinstall") });
  const before = w.read("terraform.tfstate");
  await w.write(hcl({ file: "/bad.raw" })).apply();
  w.write(before, "terraform.tfstate");

  expect((await w.plan()).changes[0].after.operations).toEqual(["update"]);
  expect(await w.write(hcl({ body: "" })).planFails()).toMatch(CHOICES);
  await w.write(hcl()).apply();
  expect(hosts[0].image.url).toContain("/v1.raw");
  await w.expectEmptyPlan();
});

describe("an image", () => {
  test.concurrent("at a new address with the same digest only updates the record", async () => {
    const { hosts, image, w, hcl, expectUntouched } = await runningHosts(1);
    for (const body of ["", mode("reinstall")]) {
      const file = `/mirror${body.length}/v1.raw`;
      await w.write(hcl({ file, body })).apply();
      expect((await api.node(hosts[0].id)).instance_info.image_source).toBe(image(file).url);
      expect(await w.plan()).toMatchObject({ changes: [], warnings: expect.not.stringContaining("differs") });
    }
    const mistyped = image("/v1.rwa", image("/v1.raw").checksum);
    expect((await w.write(hcl({ image: mistyped })).apply()).warnings).toMatch(/is not touched.*answers 404/s);
    expectUntouched();
  });

  test.concurrent("with a checksum file is installed only if its digest is another than was installed", async () => {
    let listed = "/v1.raw";
    const sums = () =>
      ["v1", "v2"].map((name) => `${image(name === "v1" ? listed : "/v2.raw").checksum}  ${name}.raw\n`);
    const image = await imageServer(({ path }) =>
      path.endsWith("SUMS") ? { status: 200, body: Buffer.from(sums().join("")) } : undefined,
    );
    const at = (folder, name = "v1") => image(`/${folder}/${name}.raw`, image(`/${folder}/SUMS`).url);
    const { w, hcl, events, expectUntouched } = await runningHosts(1, { image: at("a") });

    await w.write(hcl({ image: at("b") })).apply();
    const plan = await w.write(hcl({ image: at("c"), body: mode("rebuild") })).plan();
    expect(plan.changes[0].after.operations).toEqual(["rebuild (may overwrite the root disk)"]);
    await w.apply("tfplan");

    // What is published behind unchanged arguments installs nothing, and is not what the node runs.
    await w.write(hcl({ image: at("d") })).plan();
    listed = "/republished.raw";
    expect(await w.applyFails("tfplan")).toMatch(CHOICES);
    expect(await w.planFails()).toMatch(CHOICES);
    await w.write(hcl({ image: at("c"), body: mode("rebuild") })).expectEmptyPlan();
    expectUntouched();

    await w.write(hcl({ image: at("c", "v2"), body: mode("rebuild") })).apply();
    expect(work(events())).toEqual({ erases: 0, installs: 1 });
  });

  test.concurrent("that is missing or has another digest takes nothing down, in any mode", async () => {
    const { image, w, hcl, p, expectUntouched } = await runningHosts(2);
    const sums = await imageServer(() => ({
      status: 200,
      body: Buffer.from(`${image("/v2.raw").checksum}  ./v2.raw\n`),
    }));
    const faults = [
      [image("/v2.rwa"), /answers 404/],
      [image("/v2.raw", image("/v3.raw").checksum), /has the sha256 digest \w+, and not \w+/],
      [image("/v2.raw", sums("/SUMS").url), /has no line for v2.raw that Ironic can read/],
    ];
    for (const [wrong, cause] of faults) {
      for (const body of [mode("rebuild_for_image"), mode("reinstall")]) {
        expect(await w.write(hcl({ image: wrong, body })).applyFails()).toMatch(cause);
      }
      expect(await w.planFails("-replace=ironic_deployment.h0")).toMatch(cause);
    }
    expect(p.verbs()).toEqual([]);
    expectUntouched();
  });

  test.concurrent("that is missing for a first deployment is said at plan, as are two on one node", async () => {
    const [{ uuid }, image] = [await availableMachine(), await imageServer()];
    const w = workspace(system(uuid, "a", "", imageBlock(image("/typo"))));
    expect((await w.plan()).warnings).toMatch(/A new deployment will fail.*answers 404/s);
    const second = system(uuid, "b", "", imageBlock(), "b");
    expect(await w.write(system(uuid, "a") + second).planFails()).toContain("Two deployments are on node");
    await w.write(system(uuid, "a")).apply();
    expect(await w.write(system(uuid, "a") + second).planFails()).toContain("Two deployments are on node");
  });
});

test.concurrent("a rebuild finds the root volume, also after an installation that Ironic refused", async () => {
  const host = await machine();
  const raid = raidOf("hardware", 'level = "1";size_gb = 400', 'level = "1";size_gb = 100');
  const hcl = (text, body) =>
    nodeFor(host, `automated_clean = false\n${raid}`) + system("${ironic_node.a.id}", text, body);
  const w = workspace(hcl("1", ""));
  await w.apply();
  const { device } = host.image;
  for (const name of ["reinstall", "rebuild"]) {
    const refused = `${mode(name)}instance_info = { traits = ["CUSTOM_NOT_THERE"] }`;
    expect(await w.write(hcl("2", refused)).applyFails()).toContain("is missing traits");
  }
  await w.write(hcl("2", mode("rebuild"))).apply();
  expect([host.configDrive.userData, host.image.device]).toEqual(["2", device]);
});

describe("a rebuild among equal disks", () => {
  const hcl = (host, text, node = "") =>
    `${nodeFor(host, `automated_clean = false\n${node}`)}${system("${ironic_node.a.id}", text, mode("rebuild"))}`;

  test.concurrent("is refused without hints, and passes with those that the error asks for", async () => {
    const host = await machine();
    const w = workspace(hcl(host, "1"));
    await w.apply();
    expect(await w.write(hcl(host, "2")).planFails()).toMatch(
      /could be rebuilt on another disk.*root_device.*"reinstall"/s,
    );
    await w.write(hcl(host, "2", 'root_device = { serial = "Disk.0" }')).apply();
    expect(host.configDrive.userData).toBe("2");
  });
});
