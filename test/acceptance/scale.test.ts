import { clonedNode, cloneFleet, fleetConfiguration } from "../lab/clone";
import { api, ironicError, machine, privateLab, proxy, unique, until, workspace } from "./support";
import { availableNode, fakeNode } from "./support/fleet";

const isList = ({ method, path, query }) =>
  method === "GET" && /^\/v1\/(nodes|ports|allocations)$/.test(path) && !query.has("node");

describe("in a fleet of 500 deployed nodes", () => {
  const shape = { deployed: true };
  let lab, stateOf;
  const owning = (count, options) =>
    workspace(fleetConfiguration(count, shape), options).write(stateOf(count), "terraform.tfstate");

  beforeAll(async () => {
    lab = await privateLab({ settings: { conductor: { max_concurrent_clean: 1 } } });
    const original = workspace(fleetConfiguration("original", shape), { url: lab.url });
    await original.apply();
    stateOf = await cloneFleet(lab, original.read("terraform.tfstate"), 500);
  });

  test("a plan for five of them lists nothing", async () => {
    const p = await proxy(undefined, lab);
    await owning(5, { url: p.url }).expectEmptyPlan();
    expect(p.requests.filter(isList)).toEqual([]);
    expect(p.requests.length).toBeLessThanOrEqual(21);
  });

  test("the lists keep to a pinned version, and an apply reads the node itself before it writes", async () => {
    const p = await proxy(undefined, lab);
    const w = owning(12, { provider: `url = "${p.url}"\nmicroversion = "1.58"` });
    await lab.api.patch(`/nodes/${clonedNode(11)}`, [{ op: "add", path: "/description", value: "Moved" }]);
    await w.apply();
    expect(p.requests.filter(isList).map(({ status }) => status)).toEqual([200, 200, 200]);
    const ofNodes = p.requests.filter(({ path }) => path.startsWith("/v1/nodes"));
    const first = ofNodes.findIndex(({ method }) => method === "PATCH");
    expect(ofNodes[first - 1]).toMatchObject({ method: "GET", path: `/v1/nodes/${clonedNode(11)}` });
    expect((await lab.api.node(clonedNode(11))).description).toBe("Rack 1");
  });

  test("a plan for all of them sees each drift, in at most 40 requests", async () => {
    await lab.api.patch(`/nodes/${clonedNode(321)}`, [{ op: "add", path: "/description", value: "Moved" }]);
    await lab.api.delete(`/ports/${(await lab.api.ports(clonedNode(499)))[0].uuid}`);
    await lab.api.patch("/allocations/host-0250", [{ op: "add", path: "/name", value: "renamed" }]);
    await lab.api.provision(clonedNode(400), "deleted");

    const p = await proxy(undefined, lab);
    const { code, stdout } = await owning(500, { url: p.url }).run(["plan", "-json"]);
    const changes = stdout
      .split("\n")
      .filter((line) => line.includes('"planned_change"'))
      .map((line) => JSON.parse(line).change);
    expect(code).toBe(0);
    expect(Object.fromEntries(changes.map(({ resource, action }) => [resource.addr, action]))).toEqual({
      "ironic_node.host[321]": "update",
      "ironic_node.host[499]": "update",
      "ironic_allocation.host[250]": "update",
      "ironic_allocation.host[400]": "create",
      "ironic_deployment.host[400]": "create",
    });
    expect(p.requests.length).toBeLessThanOrEqual(40);
  });

  test("cleanings beyond Ironic's cap queue, and each runs once", async () => {
    const p = await proxy(undefined, lab);
    const body = 'automated_clean = false\nbios { settings = { BootMode = "Uefi" } }';
    // A machine whose agent has not called yet takes the only place.
    const host = await machine({}, lab);
    const release = host.hold("boot");
    const { uuid } = await lab.api.enroll(host);
    await lab.api.provision(uuid, "manage");
    await lab.api.put(`/nodes/${uuid}/states/provision`, { target: "provide" });
    await lab.api.waitForState(uuid, "clean wait");

    const hcl = ["a", "b", "c"].map((name) => fakeNode(name, body, name)).join("");
    const applying = workspace(hcl, { url: p.url }).apply();
    await until(() => p.requests.filter(({ status }) => status >= 500).length >= 3);
    expect(p.cleanSteps()).toEqual([]);
    release();
    await applying;
    expect(p.cleanSteps()).toEqual(Array(3).fill("bios.apply_configuration"));
  });
});

test.concurrent("BIOS is read again only once the node has changed state, and its drift is then seen", async () => {
  const [name, p] = [unique(), await proxy()];
  const body = 'target_state = "manageable"\nbios { settings = { BootMode = "Uefi" } }';
  const w = workspace(fakeNode(name, body), { url: p.url });
  await w.apply();
  await w.apply();
  p.clear();
  await w.expectEmptyPlan();
  expect(p.requests.filter(({ path }) => path.endsWith("/bios"))).toEqual([]);

  const settings = [{ name: "BootMode", value: "Legacy" }];
  const clean_steps = [{ interface: "bios", step: "apply_configuration", args: { settings } }];
  await api.provision(name, "clean", { clean_steps });
  expect((await w.plan()).actions).toEqual({ "ironic_node.a": "update" });
});

test.concurrent(
  "a verb waits for a worker and for a dead conductor's successor, with no write in between",
  async () => {
    const { uuid } = await availableNode();
    const noWorker = "No free conductor workers available";
    const refusals = [
      ...Array(7).fill(ironicError(503, noWorker)),
      ironicError(500, "('Connection aborted.', RemoteDisconnected('Remote end closed connection without response'))"),
    ];
    let refused = 0;
    const p = await proxy(async ({ method, path }, forward) => {
      if (path.endsWith("/provision") && refused < refusals.length) return refusals[refused++];
      if (method === "PUT" || !path.endsWith(uuid) || refused === 0 || p.verbs().length > 0) return undefined;
      // Each such refusal leaves a note and a new stamp.
      const reply = await forward();
      const traces = { last_error: noWorker, provision_updated_at: `2030-01-01T00:00:0${refused}+00:00` };
      return { ...reply, body: { ...reply.body, ...traces } };
    });
    await workspace(`resource "ironic_deployment" "a" { node_uuid = "${uuid}" }`, { url: p.url }).apply();
    expect(p.writes().map(({ method }) => method)).toEqual(["PATCH", ...Array(9).fill("PUT"), "PATCH"]);
    expect(p.verbs()).toEqual(["active"]);
  },
);
