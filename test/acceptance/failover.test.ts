import { imageBlock, machine, machineBlocks, proxy, reviewOf, until, workspace } from "./support";
import { poolOn, watchfulLab } from "./support/failover";
import { synthesized, withModule } from "./support/groups";

let starting: ReturnType<typeof watchfulLab>;

async function oneHost(options = {}) {
  const home = await (starting ??= watchfulLab());
  const [pool, p] = [await poolOn(home), await proxy(undefined, home.lab)];
  const hcl = (failover = true) => `
    resource "ironic_allocation" "a" {
      name           = "${pool.name}"
      resource_class = "${pool.name}"
      failover       = ${failover}
    }
    resource "ironic_deployment" "a" {
      node_uuid = ironic_allocation.a.node_uuid
      hostname  = "web"
      ${imageBlock(home.lab.image)}
      network {
        address {
          link = ironic_allocation.a.mac_addresses[0]
          cidr = "192.0.2.11/24"
        }
      }
      ready { url = "${pool.url}/web" }
      rollout { group = "${pool.name}" }
    }`;
  return { ...home, pool, p, hcl, w: workspace(hcl(), { url: p.url, env: pool.env, ...options }) };
}

const MOVE = { "ironic_allocation.a": "update", "ironic_deployment.a": "update" };

/** Lets the dead machine's BMC answer, so that one more apply sees it off. */
async function expectFenced(w, dead) {
  dead.host.faults.dead = false;
  await w.apply();
  expect(dead.host.power).toBe("Off");
  await w.expectEmptyPlan();
}

async function expectMoved({ w, api, pool }, dead, spare) {
  expect(w.state("ironic_deployment.a")).toMatchObject({ id: spare.uuid, addresses: ["192.0.2.11"] });
  expect(await api.get(`/allocations/${pool.name}`)).toMatchObject({ node_uuid: spare.uuid, state: "active" });
  expect(spare.host.configDrive).toMatchObject({
    metaData: { hostname: "web" },
    networkData: { links: [{ ethernet_mac_address: spare.host.mac }], networks: [{ ip_address: "192.0.2.11" }] },
  });
  const left = await api.node(dead.uuid);
  expect(left).toMatchObject({ provision_state: "active", maintenance: true, fault: null, allocation_uuid: null });
  expect(left.extra.terraform_member).toBeUndefined();
  expect(dead.host.image).toBeDefined();
}

test.concurrent("a host moves only when it is dead and has a spare, and its old machine is never erased", async () => {
  const site = await oneHost({ cli: "recent terraform" });
  const { api, pool, p, w } = site;
  const first = await pool.add();
  await w.apply();
  p.clear();

  await pool.kill(first);
  const stuck = await w.plan();
  expect(stuck.actions).toEqual({});
  expect(stuck.warnings).toMatch(/is dead, and its host stays on it.*No free node fits/s);

  const spare = await pool.add();
  const plan = await w.plan();
  expect(plan.actions).toEqual(MOVE);
  expect(plan.warnings).toMatch(/-node-0" is dead, and its host moves to a spare.*disks are not erased/s);
  const review = JSON.parse((await reviewOf(plan.json, "--json")).text);
  const stepsOn = ({ uuid, changes }) => [uuid, changes.flatMap(({ effects }) => effects.map(({ step }) => step))];
  expect(Object.fromEntries(review.machines.map(stepsOn))).toEqual({ [first.uuid]: ["power off"], null: ["deploy"] });

  // The saved plan is older than the machine's recovery.
  await pool.revive(first);
  expect(await w.applyFails("tfplan")).toContain("is no longer dead");
  await pool.silenceBmc(first);
  const silent = await w.plan();
  expect(silent.actions).toEqual({});
  expect(silent.warnings).toContain("has a BMC that Ironic cannot reach");
  pool.busy.add("web");
  expect((await w.plan()).actions).toEqual({});
  pool.busy.clear();
  expect(p.writes()).toEqual([]);

  await pool.kill(first);
  const history = [...first.host.history];
  expect((await w.apply()).warnings).toMatch(/-node-0" could not be powered off/);
  await expectMoved(site, first, spare);
  expect(p.verbs()).toEqual(["active"]);

  const again = await w.plan();
  expect(again.actions).toEqual({ "ironic_allocation.a": "update" });
  expect(again.changes[0].after).toMatchObject({ abandoned_nodes: [first.uuid], effects: [{ step: "power off" }] });
  expect(first.host.history).toEqual(history);
  await expectFenced(w, first);
  await w.destroy();
  expect(first.host.image).toBeDefined();
  await api.delete(`/nodes/${first.uuid}/maintenance`);
  expect(await api.provision(first.uuid, "deleted")).toMatchObject({ provision_state: "available" });
});

test.concurrent("a spare that another client takes first costs nothing", async () => {
  const site = await oneHost();
  const { api, pool, p, w, hcl } = site;
  const first = await pool.add();
  await w.write(hcl(false)).apply();
  const spare = await pool.add();
  await pool.kill(first);
  await w.expectEmptyPlan();

  p.rule = async ({ method, path }) => {
    if (method !== "POST" || !path.endsWith("/allocations")) return;
    await api.patch(`/nodes/${spare.uuid}`, [{ op: "add", path: "/resource_class", value: "taken" }]);
  };
  expect(await w.write(hcl()).applyFails()).toContain("its spare is gone");
  p.rule = undefined;
  await pool.revive(first);
  p.clear();
  await w.apply();
  expect([w.state("ironic_deployment.a").id, p.verbs()]).toEqual([first.uuid, []]);
  expect(await api.get(`/allocations/${pool.name}`)).toMatchObject({ node_uuid: first.uuid });
  await w.expectEmptyPlan();
});

test.concurrent("a move that is killed is finished, and turns off a machine that has come back", async () => {
  const site = await oneHost();
  const { pool, p, w } = site;
  const first = await pool.add();
  await w.apply();
  const spare = await pool.add();
  await pool.kill(first);

  for (const [method, ending] of [
    ["DELETE", `/allocations/${w.state("ironic_allocation.a").id}`],
    ["POST", "/allocations"],
  ]) {
    const run = w.spawn();
    p.rule = async (request, forward) => {
      if (request.method !== method || !request.path.endsWith(ending)) return;
      await forward();
      await run.kill();
      return "reset";
    };
    await run.result;
  }
  p.rule = undefined;
  await pool.revive(first);
  p.clear();
  await w.apply();
  expect([first.host.power, p.verbs()]).toEqual(["Off", ["active"]]);
  await expectMoved(site, first, spare);
  await w.expectEmptyPlan();
});

test.concurrent("a dead host that is also replaced moves, and its machine is not erased when it returns", async () => {
  const site = await oneHost();
  const { pool, p, w, hcl } = site;
  const first = await pool.add();
  await w.apply();
  await pool.kill(first);
  p.clear();
  const edited = hcl().replace('hostname  = "web"', '$&\nuser_data = "new"\non_change = "reinstall"');
  expect(await w.write(edited).applyFails()).toContain("has a BMC that Ironic cannot reach");

  const spare = await pool.add();
  await w.apply("-replace=ironic_deployment.a");
  await expectFenced(w, first);
  await expectMoved(site, first, spare);
  expect(p.verbs()).toEqual(["active"]);
});

test.concurrent.each(["kill", "interrupt"])(
  "after %s in its undeploy, a reinstall resumes on its node",
  async (how) => {
    const { api, pool, p, w, hcl } = await oneHost();
    const first = await pool.add();
    await api.patch(`/nodes/${first.uuid}`, [{ op: "add", path: "/automated_clean", value: true }]);
    await w.apply();
    const { id } = w.state("ironic_allocation.a");

    const run = w.write(hcl().replace('hostname  = "web"', '$&\nuser_data = "new"\non_change = "reinstall"')).spawn();
    p.rule = async (request, forward) => {
      if (request.body?.target !== "deleted") return;
      await forward();
      await run[how]();
      return "reset";
    };
    await run.result;
    p.rule = undefined;
    await until(async () => (await api.node(first.uuid)).provision_state === "manageable");

    const rival = workspace(`resource "ironic_allocation" "b" { resource_class = "${pool.name}" }`, { url: p.url });
    expect(await rival.applyFails()).toContain("held for a host");
    await pool.add();
    await w.apply();
    expect([w.state("ironic_deployment.a").id, first.host.configDrive.userData]).toEqual([first.uuid, "new"]);
    expect(await api.node(first.uuid)).toMatchObject({ allocation_uuid: id, retired: false, automated_clean: true });
    await w.expectEmptyPlan();
  },
);

test.concurrent("a failed first deployment tries one more node, and no third", async () => {
  const { api, pool, w } = await oneHost();
  const faulty = () => pool.add({ faults: { failSteps: ["write_image"] } });
  const [first, second, third] = [await faulty(), await faulty(), await pool.add()];
  expect(await w.applyFails()).toContain("failed to deploy");
  expect((await w.plan()).warnings).toMatch(/-node-0" failed to deploy, and its host moves to a spare/);
  expect(await w.applyFails("tfplan")).toMatch(/-node-1" failed to deploy/);
  expect(await api.node(first.uuid)).toMatchObject({ provision_state: "available", maintenance: true });

  second.host.faults = {};
  expect((await w.plan()).warnings).toMatch(/its host stays on it.*failed on another node too/s);
  await w.apply("tfplan");
  expect(w.state("ironic_deployment.a").id).toBe(second.uuid);
  expect(await api.node(third.uuid)).toMatchObject({ provision_state: "available", maintenance: false });
});

test.concurrent("a machine that dies during its first deployment is left as it is", async () => {
  const { api, pool, w } = await oneHost();
  const [first, spare] = [await pool.add({ faults: { failSteps: ["write_image"] } }), await pool.add()];
  await w.applyFails();
  await pool.kill(first);
  await w.apply();
  expect(w.state("ironic_deployment.a").id).toBe(spare.uuid);
  const left = await api.node(first.uuid);
  expect(left).toMatchObject({ provision_state: "deploy failed", maintenance: true });
  expect(left.extra.terraform_member).toBeUndefined();
});

const network = { ranges: [{ subnet: "192.0.2.0/24", first: 11, last: 12 }] };
const addressOf = (host) => host.configDrive.networkData.networks[0].ip_address;

test.concurrent("a host of the module moves, and the group does not roll until it is back", async () => {
  const home = await (starting ??= watchfulLab());
  const pool = await poolOn(home);
  const hosts = [await pool.add(), await pool.add()];
  const { name } = pool;
  const group = {
    source: "./module",
    name,
    replicas: 2,
    resource_class: name,
    image: home.lab.image,
    network,
    failover: true,
    hostname: "$${name}",
    ready: { url: `${pool.url}/$\${name}` },
    rollout: {},
    on_change: "reinstall",
  };
  const w = await withModule({ module: { group } }, { url: home.lab.url, env: pool.env });
  await w.apply();
  // A busy CLI may ask for the second host first, which then gets the first node.
  const [dead, healthy] = [0, 1].map((index) => hosts.find(({ host }) => pool.runs(host, `${name}-${index}`)));
  const spare = await pool.add();

  const wasBack = [];
  healthy.host.on("off", () => wasBack.push(pool.runs(spare.host, `${name}-0`)));
  await pool.kill(dead);
  const changed = { ...group, network: { ...network, dns: ["192.0.2.53"] } };
  const { errors } = await w.write(JSON.stringify({ module: { group: changed } }), "main.tf.json").spawn().result;
  expect([spare.host.configDrive.metaData.hostname, addressOf(spare.host)]).toEqual([`${name}-0`, "192.0.2.11"]);
  // The other host gives up if the move takes long, and then says so.
  expect(errors).toMatch(/^$|-node-1" was not installed again/);
  await w.apply();
  expect(new Set(wasBack)).toEqual(new Set([true]));
  expect(await home.api.node(dead.uuid)).toMatchObject({ provision_state: "active", maintenance: true });
  await expectFenced(w, dead);
});

test.concurrent("a host of a HostGroup moves among nodes that the same stack manages", async () => {
  const { lab, api } = await (starting ??= watchfulLab());
  const pool = await poolOn({ lab, api });
  const { name } = pool;
  const hosts = [await machine({}, lab), await machine({}, lab)];
  pool.members.push(...hosts.map((host) => ({ host, uuid: "" })));
  const node = (host, index) => `
    resource "ironic_node" "n${index}" {
      name            = "${name}-node-${index}"
      resource_class  = "${name}"
      automated_clean = false
      ${machineBlocks(host)}
    }`;
  const group = {
    name,
    replicas: 1,
    resourceClass: name,
    failover: true,
    network,
    dependsOn: [{ fqn: "ironic_node.n0" }, { fqn: "ironic_node.n1" }],
    deployment: {
      image: lab.image,
      hostname: (host) => host.name,
      ready: ({ name }) => ({ url: `${pool.url}/${name}` }),
    },
  };
  const w = workspace(hosts.map(node).join(""), { url: lab.url, env: pool.env });
  await w.write(JSON.stringify(synthesized({ group })), "cdk.tf.json").apply();

  const dead = pool.members[0];
  dead.uuid = w.state("ironic_node.n0").id;
  await pool.kill(dead);
  await w.apply();
  expect([hosts[1].configDrive.metaData.hostname, addressOf(hosts[1])]).toEqual([`${name}-0`, "192.0.2.11"]);
  expect(await api.node(dead.uuid)).toMatchObject({ provision_state: "active", maintenance: true });
  await expectFenced(w, dead);
});

test.concurrent("a host whose machine does not count as dead is moved by the guide's commands", async () => {
  const { api, pool, w } = await oneHost();
  const [first, spare] = [await pool.add(), await pool.add()];
  await w.apply();
  await api.put(`/nodes/${first.uuid}/maintenance`, { reason: "Its disks have failed." });
  await w.run(["state", "rm", "ironic_deployment.a"]);
  await w.apply("-replace=ironic_allocation.a");
  expect(pool.runs(spare.host, "web")).toBe(true);
  const left = await api.node(first.uuid);
  expect(left).toMatchObject({ provision_state: "active", maintenance_reason: "Its disks have failed." });
});
