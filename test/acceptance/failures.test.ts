import { randomUUID } from "node:crypto";
import { freePort } from "../../server/http";
import {
  api,
  imageBlock,
  ironicError,
  lab,
  machine,
  machineBlocks,
  privateLab,
  proxy,
  unique,
  until,
  workspace,
} from "./support";
import { hideFromProvider } from "./support/bmc";
import { availableNode, deployedOn, edit, fakeNode, mac } from "./support/fleet";

test.concurrent(
  "a wrong password that only Ironic can try fails in its words, and the right one then works",
  async () => {
    const [name, host, p] = [unique(), hideFromProvider(await machine()), await proxy()];
    const hcl = (password) => `resource "ironic_node" "a" {
    name         = "${name}"
    target_state = "manageable"
    ${machineBlocks(host, { password })}
  }`;
    const w = workspace(hcl("wrong"), { url: p.url });
    expect(await w.applyFails()).toMatch(/failed verification of its BMC.*Last error: Failed to get power state.*401/s);
    expect(p.sentVerbs()).toEqual(["manage"]);
    await w.write(hcl(host.password)).apply();
    expect((await api.node(name)).provision_state).toBe("manageable");
  },
);

test.concurrent("after a deployment fails on its checksum, apply and destroy both work", async () => {
  const [name, host] = [unique(), await machine()];
  const hcl = (checksum) => `resource "ironic_node" "a" {
    name            = "${name}"
    resource_class  = "${name}"
    automated_clean = false
    ${machineBlocks(host)}
  }
  ${deployedOn(name, imageBlock({ ...lab.image, checksum }))}`;
  const w = workspace(hcl("0".repeat(64)));
  const failure = new RegExp(`Node "${name}" failed to deploy.*Last error: .*checksum.*Step: deploy.write_image`, "s");
  expect(await w.applyFails()).toMatch(failure);
  expect(w.tainted()).toEqual(["ironic_deployment.a"]);

  await w.write(hcl(lab.image.checksum)).apply();
  expect(host.deployCount).toBe(1);

  await w.destroy("-target=ironic_deployment.a");
  expect(await w.write(hcl("1".repeat(64))).applyFails()).toMatch(failure);
  await w.destroy();
  expect(await api.exists(`/nodes/${name}`)).toBe(false);
});

test.concurrent("a deployment that Ironic refuses to start leaves nothing behind", async () => {
  const [name, host] = [unique(), await machine()];
  const w = workspace(`resource "ironic_node" "a" {
    name            = "${name}"
    automated_clean = false
    ${machineBlocks(host)}
  }
  resource "ironic_deployment" "a" {
    node_uuid     = ironic_node.a.id
    instance_info = { image_source = "${lab.image.url}", image_checksum = "${lab.image.checksum}", image_os_hash_algo = "sha256" }
  }`);
  expect(await w.applyFails()).toMatch(/Ironic answered 400.*image_checksum/s);
  expect(w.addresses()).toEqual(["ironic_node.a"]);
  expect((await api.node(name)).instance_info).toEqual({});
});

test.concurrent("locks are waited out, and a taken MAC address fails at once with its owner", async () => {
  const [first, second, address] = [unique(), unique(), mac()];
  const locks = new Map();
  const p = await proxy(({ method, path }) => {
    if (method === "GET" || path === "/v1/nodes") return;
    locks.set(path, (locks.get(path) ?? 0) + 1);
    if (locks.get(path) <= 3) return ironicError(409, "Node x is locked by host lab, please retry.");
  });
  const one = fakeNode(first, `port { address = "${address}" }`);
  const w = workspace(one, { url: p.url });
  await w.apply();
  expect(p.sentVerbs().slice(0, 4)).toEqual(["manage", "manage", "manage", "manage"]);
  expect(p.verbs()).toEqual(["manage", "provide"]);

  p.clear();
  w.write(one + fakeNode(second, `port { address = "${address}" }`, "b"));
  expect(await w.applyFails()).toMatch(new RegExp(`${address} belongs to port .* of node "${first}"`));
  expect(p.writes().filter(({ path }) => path === "/v1/ports")).toHaveLength(1);
});

test.concurrent("the provider waits for the API and then a conductor, but not for a better password", async () => {
  const credentials = { username: "ironic", password: "s3cret: é" };
  const late = await privateLab({ credentials, delayed: true });
  let [refused, empty] = [0, 0];
  const p = await proxy(async ({ path }, forward) => {
    if (path === "/v1/drivers" && empty++ < 2) return { status: 200, body: { drivers: [] } };
    return forward().catch(() => (refused++, "reset"));
  }, late);
  const settings = (url, password, timeout = 300) => `
    url             = "${url}"
    timeout         = ${timeout}
    auth_strategy   = "http_basic"
    ironic_username = "ironic"
    ironic_password = "${password}"`;
  const [direct, proxied] = [unique(), unique()];
  const w = workspace(fakeNode(proxied), { provider: settings(p.url, credentials.password) });
  const applies = [
    w.apply(),
    workspace(fakeNode(direct), { provider: settings(late.url, credentials.password) }).apply(),
  ];
  await until(() => refused > 1);
  await late.start();
  await Promise.all(applies);
  expect(empty).toBe(3);
  for (const name of [direct, proxied]) expect((await late.api.node(name)).provision_state).toBe("available");

  p.clear();
  expect(await w.provider(settings(p.url, "wrong")).planFails()).toMatch(/refused the credentials.*401/s);
  expect(p.requests.filter(({ status }) => status === 401)).toHaveLength(1);

  w.provider(settings(`http://127.0.0.1:${await freePort()}`, "any", 1));
  expect(await w.planFails()).toMatch(/Cannot reach Ironic.*ECONNREFUSED.*Gave up after 1 s/s);
});

test.concurrent("a wait ends at its timeout, and destroy works while the node is in clean wait", async () => {
  const [name, host] = [unique(), await machine()];
  host.hold("boot");
  const w = workspace(`resource "ironic_node" "a" {
    name = "${name}"
    timeouts { create = "3s" }
    ${machineBlocks(host)}
  }`);
  expect(await w.applyFails()).toMatch(/was not ready within 3 s/);
  // On a busy machine the time runs out before the cleaning has begun.
  for (const verb of ["manage", "provide"]) {
    await until(async () => !(await api.node(name)).reservation);
    const { provision_state } = await api.node(name);
    if (provision_state === { manage: "enroll", provide: "manageable" }[verb]) {
      await api.put(`/nodes/${name}/states/provision`, { target: verb });
    }
  }
  await api.waitForState(name, "clean wait");
  await w.destroy();
  expect(await api.exists(`/nodes/${name}`)).toBe(false);
});

test.concurrent("an allocation without a candidate says why, and leaves no record", async () => {
  const name = unique();
  const w = workspace(`resource "ironic_allocation" "a" {
    name           = "${name}"
    resource_class = "${name}"
  }`);
  expect(await w.applyFails()).toMatch(/No node could be allocated.*no available nodes match/s);
  expect(await api.exists(`/allocations/${name}`)).toBe(false);
});

test.concurrent(
  "a node that another client takes during its undeploy is not swapped for another in silence",
  async () => {
    const { uuid, resource_class } = await availableNode();
    const p = await proxy();
    const w = workspace(deployedOn(resource_class, "", `"${uuid}"`), { url: p.url });
    await w.apply();
    const theirs = randomUUID();
    p.rule = async ({ method }) => void (method === "POST" && (await edit(uuid, { instance_uuid: theirs })));
    expect(await w.applyFails("-replace=ironic_deployment.a")).toMatch(/could not be put back.*Another client/s);
    expect((await api.node(uuid)).provision_state).toBe("available");
    expect(await api.exists(`/allocations/${resource_class}`)).toBe(false);
  },
);
