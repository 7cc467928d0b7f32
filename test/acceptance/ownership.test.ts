import { api, imageBlock, machine, machineBlocks, proxy, unique, until, workspace } from "./support";
import { availableNode, deployedOn } from "./support/fleet";
import { availableMachine, deployByHand, gate, imageServer, system } from "./support/systems";

// Several workspaces, and a person with the Ironic CLI, share one Ironic.

const UNDEPLOY = 'on_destroy = "undeploy"';
const REBUILD = 'on_change = "rebuild"';
const userData = (host) => host.configDrive?.userData;

const imported = (uuid, body = "") => `
  import {
    to = ironic_deployment.a
    id = "${uuid}"
  }
  ${system(uuid, "by hand", `${UNDEPLOY}\n${body}`)}`;

test.concurrent.each([
  ["another workspace", (uuid) => workspace(system(uuid, "theirs")).apply()],
  ["a person, with the same image,", (uuid) => deployByHand(uuid, "theirs")],
])("an imported system is forgotten once %s has deployed its node again", async (_who, deploy) => {
  const [{ host, uuid }, p] = [await availableMachine(), await proxy()];
  await deployByHand(uuid);
  const w = workspace(imported(uuid), { url: p.url });
  await w.apply();
  await w.write(system(uuid, "by hand", UNDEPLOY)).plan("-destroy");
  await api.provision(uuid, "deleted");
  await deploy(uuid);

  p.clear();
  expect(await w.applyFails("tfplan")).toContain("now carries another deployment");
  expect((await w.plan()).warnings).toContain("carries somebody else's deployment");
  await w.destroy();
  expect([w.addresses(), p.writes(), userData(host)]).toEqual([[], [], "theirs"]);
});

test.concurrent("an imported system stays ours through our own rebuild", async () => {
  const { host, uuid } = await availableMachine();
  await deployByHand(uuid);
  const w = workspace(imported(uuid, REBUILD));
  await w.apply();
  await w.write(system(uuid, "ours", `${UNDEPLOY}\n${REBUILD}`)).apply();
  expect(userData(host)).toBe("ours");
  await w.destroy();
  expect(host.image).toBeUndefined();
});

test.concurrent.each([
  ["rebuild", "new", REBUILD],
  ["reinstall", "new", 'on_change = "reinstall"'],
  ["change of name", "ours", 'name = "label"'],
  ["protection", "ours", "protected = true"],
])("a saved %s is refused once another workspace has deployed the node", async (_what, text, body) => {
  const [{ uuid }, p] = [await availableNode(), await proxy()];
  const w = workspace(system(uuid, "ours"), { url: p.url });
  await w.apply();
  await w.write(system(uuid, text, body)).plan();
  await api.provision(uuid, "deleted");
  const theirs = workspace(system(uuid, "theirs"));
  await theirs.apply();

  p.clear();
  expect(await w.applyFails("tfplan")).toContain("now carries another deployment");
  expect(p.writes()).toEqual([]);
  await theirs.expectEmptyPlan();
});

test.concurrent("a copy of a workspace is refused while the original works, whatever it would resume", async () => {
  const [name, host] = [unique(), await machine()];
  const node = `resource "ironic_node" "a" {
    name           = "${name}"
    resource_class = "${name}"
    ${machineBlocks(host)}
  }`;
  const hcl = node + deployedOn(name, imageBlock());
  const [cleaning, writing] = [host.hold("erase_devices_metadata"), host.hold("write_image")];
  const original = workspace(hcl);
  const applying = original.spawn().result;

  /** Starts a copy, and lets the original go on once the copy has looked at what is in its way. */
  async function copies(configurations, release) {
    const runs = await Promise.all(
      configurations.map(async (text) => {
        const p = await proxy();
        const { result } = workspace(text, { url: p.url }).spawn();
        await until(() => p.requests.filter(({ path }) => path.includes("/nodes/")).length > 3);
        return { p, result };
      }),
    );
    release();
    const errors = await Promise.all(runs.map(async ({ result }) => (await result).errors));
    expect(runs.flatMap(({ p }) => p.writes().filter(({ status }) => status < 300))).toEqual([]);
    return errors.map((text) => text.split("\n")[0]);
  }

  const { uuid } = await api.waitForState(name, "clean wait");
  const early = copies([hcl], cleaning);
  await api.waitForState(name, "wait call-back");
  const deployment = `resource "ironic_deployment" "a" {\nnode_uuid = "${uuid}"\n${imageBlock()}\n}`;
  expect(await copies([hcl, deployedOn(name, imageBlock(), `"${uuid}"`), deployment], writing)).toEqual([
    "The node already exists",
    "The allocation already exists",
    `Node "${name}" is already deployed`,
  ]);
  expect(await early).toEqual(["The node already exists"]);
  expect([(await applying).code, host.eraseCount, host.deployCount]).toEqual([0, 1, 1]);
  await original.expectEmptyPlan();
});

test.concurrent("a killed run is resumed from another folder, once nobody else has finished it", async () => {
  const { host, uuid, resource_class } = await availableMachine();
  const hcl = deployedOn(resource_class, imageBlock(), `"${uuid}"`);
  const release = host.hold("write_image");
  const killed = workspace(hcl).spawn();
  await api.waitForState(uuid, "wait call-back");
  await killed.kill();
  release();

  const fresh = workspace(hcl);
  await fresh.apply();
  expect(host.deployCount).toBe(1);
  await fresh.expectEmptyPlan();
});

test.concurrent("a node whose rebuild has failed is not free for another configuration, nor for a copy", async () => {
  const { host, uuid } = await availableMachine();
  const w = workspace(system(uuid, "old", REBUILD));
  await w.apply();
  host.faults.failSteps = ["write_image"];
  expect(await w.write(system(uuid, "new", REBUILD)).applyFails()).toContain("failed to rebuild");
  host.faults.failSteps = [];

  for (const text of ["theirs", "new"]) {
    expect(await workspace(system(uuid, text)).applyFails()).toContain("is already deployed");
  }
  await w.apply();
  expect(userData(host)).toBe("new");
});

test.concurrent(
  "of two workspaces that both patch a node before either deploys it, neither reports the mixture",
  async () => {
    const [{ host, uuid }, image] = [await availableMachine(), await imageServer()];
    const [bothLooked, firstPatched, secondPatched, firstSent] = [gate(), gate(), gate(), gate()];
    const once = (rule) => {
      const seen = new Set();
      return (request, forward) =>
        seen.has(request.method) ? undefined : (seen.add(request.method), rule[request.method]?.(forward));
    };
    const after = (earlier, then?) => async (forward) => {
      await earlier.opened;
      const reply = await forward();
      then?.open();
      return reply;
    };
    const first = await proxy(once({ PATCH: after(bothLooked, firstPatched), PUT: after(secondPatched, firstSent) }));
    const second = await proxy(
      once({
        PATCH: (forward) => (bothLooked.open(), after(firstPatched, secondPatched)(forward)),
        PUT: after(firstSent),
      }),
    );
    const a = workspace(system(uuid, "a", "", imageBlock(image("/a.raw"))), { url: first.url });
    const b = workspace(system(uuid, "b", "", imageBlock(image("/b.raw"))), { url: second.url });
    const results = await Promise.all([a, b].map((w) => w.spawn().result));

    expect([host.image.url, userData(host)]).toEqual([image("/b.raw").url, "a"]);
    expect(results[0].errors).toContain("was deployed while another client changed its instance_info");
    expect(results[1].errors).toContain("is already deployed");
    expect([a.tainted(), b.addresses()]).toEqual([["ironic_deployment.a"], []]);
    expect(await b.applyFails()).toContain("is already deployed");
    await a.apply();
    expect([host.image.url, userData(host)]).toEqual([image("/a.raw").url, "a"]);
  },
);

test.concurrent(
  "a pool node that was released and deployed by hand is left alone, and a free one is taken",
  async () => {
    const { resource_class } = await availableNode();
    await availableNode({ resource_class });
    const w = workspace(`
    resource "ironic_allocation" "a" { resource_class = "${resource_class}" }
    resource "ironic_deployment" "a" { node_uuid = ironic_allocation.a.node_uuid }`);
    await w.apply();
    const lost = w.state("ironic_allocation.a").node_uuid;
    await api.provision(lost, "deleted");
    await deployByHand(lost);
    const theirs = await api.node(lost);

    const { warnings } = await w.apply();
    expect(warnings).toContain("Ironic no longer has ironic_allocation");
    expect(warnings).toContain("somebody else's deployment");
    expect(w.state("ironic_deployment.a").id).not.toBe(lost);
    expect(await api.node(lost)).toEqual(theirs);
    await w.expectEmptyPlan();
  },
);

test.concurrent("a saved repair of an allocation is refused once the system under it has changed", async () => {
  const { uuid, resource_class } = await availableNode();
  const w = workspace(deployedOn(resource_class, "", `"${uuid}"`));
  await w.apply();
  await api.put(`/nodes/${uuid}/maintenance`, {});
  await api.delete(`/allocations/${resource_class}`);
  await api.delete(`/nodes/${uuid}/maintenance`);
  expect((await w.plan()).actions).toEqual({ "ironic_allocation.a": "update" });
  await api.provision(uuid, "deleted");
  await deployByHand(uuid);

  expect(await w.applyFails("tfplan")).toContain("now carries another deployment");
  expect((await api.node(uuid)).allocation_uuid).toBeNull();
});

test.concurrent(
  "a tainted deployment that moves to another node still knows its own system from another's",
  async () => {
    const [old, other] = [await availableNode(), await availableNode()];
    const w = workspace(system(old.uuid, "ours"));
    const move = async (to) => {
      await w.run(["taint", "ironic_deployment.a"]);
      return w.write(system(to.uuid, "ours")).plan();
    };
    await w.apply();
    await move(other);
    await w.apply("tfplan");
    expect((await api.node(old.uuid)).provision_state).toBe("available");

    await move(old);
    await api.provision(other.uuid, "deleted");
    await deployByHand(other.uuid);
    expect(await w.applyFails("tfplan")).toContain("now carries another deployment");
    expect((await api.node(other.uuid)).provision_state).toBe("active");
  },
);

test.concurrent("a new image long after a clean import is refused, with steps that install it", async () => {
  const [{ host, uuid }, image] = [await availableMachine(), await imageServer()];
  await deployByHand(uuid);
  const hcl = (found, body = "") =>
    `resource "ironic_deployment" "a" {\nnode_uuid = "${uuid}"\n${imageBlock(found)}\n${body}\n}`;
  const w = workspace(hcl(undefined));
  await w.import("ironic_deployment.a", uuid);
  await w.expectEmptyPlan();

  for (const body of ["", REBUILD]) {
    expect(await w.write(hcl(image("/new.raw"), body)).planFails()).toMatch(
      /imported with another image.*first apply on_change/s,
    );
  }
  await w.write(hcl(undefined, REBUILD)).apply();
  await w.write(hcl(image("/new.raw"), REBUILD)).apply();
  expect(host.image.url).toBe(image("/new.raw").url);
});
