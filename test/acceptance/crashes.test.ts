import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  api,
  imageBlock,
  ironicError,
  machine,
  machineBlocks,
  privateLab,
  proxy,
  reviewOf,
  unique,
  until,
  workspace,
} from "./support";
import { availableNode, deployedOn, mac, mirror } from "./support/fleet";
import { availableMachine, system } from "./support/systems";
import { emptyFolder } from "./support/up";

const master = (name, host, image = imageBlock()) => `resource "ironic_node" "a" {
  name           = "${name}"
  resource_class = "${name}"
  ${machineBlocks(host)}
  ${mirror()}
  bios { virtualization = true }
}
${deployedOn(name, image)}`;

const count = (host, event) => host.history.filter((entry) => entry === event).length;
const atStep = (client, name, step) =>
  until(async () => {
    const { body } = await client.request("GET", `/nodes/${name}`);
    return [body.clean_step?.step, body.deploy_step?.step].includes(step) && /wait/.test(body.provision_state);
  }, `${name} to reach ${step}`);

test.concurrent.each(["tofu", "terraform"])(
  "after kill -9 of %s during cleaning and during deployment, the next apply carries on",
  async (cli) => {
    const [name, host, p] = [unique(), await machine(), await proxy()];
    const w = workspace(master(name, host), { url: p.url, cli });
    const [boot, write] = [host.hold("boot"), host.hold("write_image")];

    const first = w.spawn();
    const { uuid } = await api.waitForState(name, "clean wait");
    await first.kill();
    boot();
    // The cleaning ends with nobody watching.
    await api.waitForState(name, "manageable");

    const second = w.spawn();
    await atStep(api, name, "write_image");
    await second.kill();

    const requests = p.requests.length;
    const third = w.apply();
    await until(() => p.requests.length > requests + 8);
    write();
    await third;
    expect(p.verbs()).toEqual(["manage", "clean", "provide", "active"]);
    expect([w.state("ironic_node.a").id, count(host, "create volume"), host.deployCount]).toEqual([uuid, 1, 1]);
    await w.expectEmptyPlan();
  },
);

test.concurrent("Ctrl-C returns while Ironic is still working, with state that untaint resumes", async () => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const w = workspace(master(name, host), { url: p.url });
  for (const [hold, state, address] of [
    ["boot", "clean wait", "ironic_node.a"],
    ["write_image", "wait call-back", "ironic_deployment.a"],
  ].map(([step, ...rest]) => [host.hold(step), ...rest])) {
    const running = w.spawn();
    await api.waitForState(name, state);
    const seen = p.requests.length;
    await until(() => p.requests.length > seen);
    expect((await running.interrupt()).code).toBe(1);
    expect(w.tainted()).toEqual([address]);
    hold();
    await w.run(["untaint", address]);
  }
  await w.apply();
  expect(p.verbs()).toEqual(["manage", "clean", "provide", "active"]);
  expect(w.state("ironic_deployment.a")).toMatchObject({ provision_state: "active", operations: ["finish deploying"] });
  await w.expectEmptyPlan();
});

test.concurrent("a plan that was made during a cleaning still applies once that has changed the BIOS", async () => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const w = workspace(master(name, host), { url: p.url });
  const boot = host.hold("boot");
  const running = w.spawn();
  await api.waitForState(name, "clean wait");
  await running.interrupt();
  await w.run(["untaint", "ironic_node.a"]);
  await w.plan("-target=ironic_node.a");
  boot();
  await api.waitForState(name, "manageable");
  await w.apply("tfplan");
  expect(p.verbs()).toEqual(["manage", "clean", "provide"]);
});

test.concurrent("one apply rides out restarts of Ironic, while it waits and while it works", async () => {
  const own = await privateLab({ settings: { fake: { deploy_delay: 4 } } });
  const [name, other, host] = [unique(), unique(), await machine({}, own)];
  const release = host.hold("write_image");
  const w = workspace(
    `${master(name, host, imageBlock(own.image))}
    resource "ironic_node" "b" {
      name            = "${other}"
      driver          = "fake-hardware"
      automated_clean = false
    }
    resource "terraform_data" "gate" {
      provisioner "local-exec" { command = "until test -e open; do sleep 0.1; done" }
    }
    resource "ironic_deployment" "b" {
      node_uuid  = ironic_node.b.id
      depends_on = [terraform_data.gate]
    }`,
    { provider: `url = "${own.url}"\ntimeout = 200` },
  );
  const applying = w.apply();
  // Ironic never goes on with a node if it dies during the agent's first call, so the first node gets past that.
  await atStep(own.api, name, "write_image");
  w.write("", "open");
  await until(async () => {
    const { body } = await own.api.request("GET", `/nodes/${other}`);
    return body.provision_state === "deploying";
  });
  await own.restart();
  release();
  await applying;

  expect(JSON.stringify(await own.api.get(`/nodes/${other}/history?detail=true`))).toMatch(
    /can't be resumed|take over/,
  );
  for (const node of [name, other]) expect((await own.api.node(node)).provision_state).toBe("active");
  expect(host.deployCount).toBe(1);
});

test.concurrent("one apply and one destroy finish through a proxy that fails a fifth of all requests", async () => {
  let seed = 20260101;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const faults = [ironicError(503, "Resource temporarily unavailable, please retry."), "reset", "lose reply"];
  let failed = 0;
  const p = await proxy(() => (random() < 0.2 ? faults[failed++ % 3] : undefined));
  const [name, host, address] = [unique(), await machine(), mac()];
  const w = workspace(
    `${master(name, host)}
    resource "ironic_node" "pool" {
      count          = 3
      name           = "${name}-\${count.index}"
      driver         = "fake-hardware"
      resource_class = "${name}-pool"
      inspect        = true
      port { address = "${address.slice(0, -1)}\${count.index}" }
    }
    resource "ironic_allocation" "pool" {
      count           = 3
      resource_class  = "${name}-pool"
      candidate_nodes = ironic_node.pool[*].id
    }
    resource "ironic_deployment" "pool" {
      count     = 3
      node_uuid = ironic_allocation.pool[count.index].node_uuid
    }`,
    { url: p.url },
  );
  await w.apply();
  expect(p.verbs().filter((verb) => verb === "active")).toHaveLength(4);
  expect([count(host, "create volume"), host.eraseCount, host.deployCount]).toEqual([1, 1, 1]);
  expect((await api.get(`/allocations?resource_class=${name}-pool`)).allocations).toHaveLength(3);
  await w.expectEmptyPlan();

  await w.destroy();
  expect((await api.get(`/nodes?resource_class=${name}-pool`)).nodes).toEqual([]);
  expect(failed / p.requests.length).toBeGreaterThan(0.15);
});

test.concurrent(
  "an allocation without a name is resumed after a kill, or offered for import once finished",
  async () => {
    const { resource_class, uuid } = await availableNode();
    const p = await proxy(async ({ method }) => (method === "PATCH" ? (await running.kill(), "reset") : undefined));
    const w = workspace(`resource "ironic_allocation" "a" { resource_class = "${resource_class}" }`, { url: p.url });
    const running = w.spawn();
    await running.result;
    p.rule = undefined;
    await w.apply();
    expect(w.state("ironic_allocation.a").id).toBe((await api.node(uuid)).allocation_uuid);
    expect(p.writes().filter(({ method }) => method === "POST")).toHaveLength(1);

    const { id } = w.state("ironic_allocation.a");
    await w.run(["state", "rm", "ironic_allocation.a"]);
    expect(await w.applyFails()).toMatch(new RegExp(`No node could be allocated.*import \\{.*id = "${id}"`, "s"));
  },
);

describe("an allocation without a name, a killed run and a fresh checkout", () => {
  async function pool() {
    const first = await availableMachine();
    const { resource_class } = first;
    const hosts = [first.host, (await availableMachine({ resource_class })).host];
    const hcl = (count = 1) => `
      resource "ironic_allocation" "a" {
        count          = ${count}
        resource_class = "${resource_class}"
      }
      resource "ironic_deployment" "a" {
        count     = ${count}
        node_uuid = ironic_allocation.a[count.index].node_uuid
        ${imageBlock()}
      }`;
    const allocations = async () => (await api.get(`/allocations?resource_class=${resource_class}`)).allocations;
    return { hosts, hcl, allocations };
  }

  /** Kills the run once it has made its allocation, at its first request with this path. */
  async function killAt(w, p, path: RegExp) {
    const running = w.spawn();
    p.rule = async (request, forward) => {
      if (request.method === "GET" || !path.test(request.path)) return;
      await forward();
      await running.kill();
      return "reset";
    };
    await running.result;
    p.rule = undefined;
  }

  async function checkout(hcl, url, state: string, cli = "tofu") {
    const w = workspace(`terraform {\nbackend "local" { path = "${state}" }\n}\n${hcl}`, {
      url,
      cli,
      install: "mirror",
    });
    await w.init();
    return w;
  }

  test.concurrent("take one machine, when the state was in the folder and the deployment had begun", async () => {
    const [{ hosts, hcl, allocations }, p] = [await pool(), await proxy()];
    await killAt(workspace(hcl(), { url: p.url }), p, /provision$/);
    const fresh = workspace(hcl(), { url: p.url });
    expect((await fresh.spawn().result).errors).toBe("");
    expect([await allocations(), hosts.map(({ deployCount }) => deployCount).sort()]).toMatchObject([
      { length: 1 },
      [0, 1],
    ]);
    await fresh.expectEmptyPlan();
  });

  test.concurrent("take one machine, when the state is in a backend and no deployment had begun", async () => {
    const [{ hcl, allocations }, p, state] = [await pool(), await proxy(), join(emptyFolder(), "state")];
    await killAt(await checkout(hcl(), p.url, state), p, /nodes\/[\w-]+$/);
    writeFileSync(state, "");
    const fresh = await checkout(`${hcl()}\n# A later commit.`, p.url, state);
    expect((await fresh.spawn().result).errors).toBe("");
    expect(await allocations()).toHaveLength(1);
    await fresh.expectEmptyPlan();
  });

  test.concurrent("leave one that the killed run did save to its own resource", async () => {
    const [{ hcl, allocations }, p, state] = [await pool(), await proxy(), join(emptyFolder(), "state")];
    const killed = await checkout(hcl(), p.url, state, "terraform");
    await killAt(killed, p, /provision$/);
    const [{ uuid }] = await allocations();
    expect(readFileSync(state, "utf8")).toContain(uuid);
    const fresh = await checkout(hcl(2), p.url, state, "terraform");
    expect((await fresh.spawn().result).errors).toBe("");
    expect(await allocations()).toHaveLength(2);
    await fresh.expectEmptyPlan();
  });
});

test.concurrent.each(["tofu", "terraform"])(
  "a first deployment that Ctrl-C left to Ironic is resumed by %s, and not installed again",
  async (cli) => {
    const [{ host, uuid }, p] = [await availableMachine(), await proxy()];
    const w = workspace(system(uuid, "ours"), { url: p.url, cli });
    const release = host.hold("write_image");
    const running = w.spawn();
    await atStep(api, uuid, "write_image");
    await running.interrupt();
    release();
    await api.waitForState(uuid, "active");

    const plan = await w.plan();
    expect(plan.actions).toEqual({ "ironic_deployment.a": "delete, create" });
    expect(plan.warnings).toMatch(/^The interrupted deployment on node .* is resumed/);
    expect((await reviewOf(plan.json, "--max-erases", "0")).code).toBe(0);
    await w.apply("tfplan");
    expect([p.verbs(), host.deployCount, w.tainted()]).toEqual([["active"], 1, []]);
    await w.expectEmptyPlan();
  },
);

test.concurrent(
  "after kill -9, allocations without a name keep their machines, and another workspace takes none",
  async () => {
    const first = await availableMachine();
    const { resource_class } = first;
    const pool = [first];
    while (pool.length < 4) pool.push(await availableMachine({ resource_class }));
    const hcl = (count) => `
    resource "ironic_allocation" "a" {
      count          = ${count}
      resource_class = "${resource_class}"
    }
    resource "ironic_deployment" "a" {
      count     = ${count}
      node_uuid = ironic_allocation.a[count.index].node_uuid
      user_data = "host \${count.index} of ${count}"
      ${imageBlock()}
    }`;
    const states = async () =>
      (await api.get(`/nodes?resource_class=${resource_class}`)).nodes.map((node) => node.provision_state).sort();
    const releases = pool.map(({ host }) => host.hold("write_image"));
    const w = workspace(hcl(2), { cli: "tofu" });
    const running = w.spawn();
    await until(async () => (await states()).filter((state) => state === "wait call-back").length === 2);
    await running.kill();
    // OpenTofu saves at most every 20 seconds, which a slow run may reach.
    w.write("", "terraform.tfstate");
    for (const release of releases) release();

    await workspace(hcl(1)).spawn().result;
    expect((await w.spawn().result).code).toBe(0);
    expect(await states()).toEqual(["active", "active", "active", "available"]);
    const installed = pool.flatMap(({ host }) => host.configDrive?.userData ?? []);
    expect(installed.sort()).toEqual(["host 0 of 1", "host 0 of 2", "host 1 of 2"]);
    await w.expectEmptyPlan();
  },
);
