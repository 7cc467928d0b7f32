import fc from "fast-check";
import { inSlots, SimulatedCluster } from "../../../simulation/cluster";

const cluster = (size, rollout?) => new SimulatedCluster(size, rollout).start();
const images = (group) => group.names.map((name) => group.imageOf(name));
const tickets = (group) => group.names.flatMap((name) => group.ironic.find(name).extra.terraform_turn ?? []);

/** A run of one workspace, with a provider of its own. */
function apply(group, image, { parallelism = 10, names = group.names, caller = "ours", ...options } = {}) {
  const engine = group.ironic.engine(caller, { unsavedIds: { begin() {}, has: () => false, caller: () => caller } });
  return inSlots(names, parallelism, (name) => group.install(engine, name, image, options));
}

/** Each member in a workspace of its own, all at once. */
async function applyApart(group, image, options = {}) {
  const runs = group.names.map((name) => apply(group, image, { names: [name], caller: name, ...options }));
  return Object.assign({}, ...(await Promise.all(runs)));
}

/** A run that stops as under kill -9: from then on none of its requests arrives. */
async function killed(group, image, milliseconds, install = "reinstall") {
  const engine = group.ironic.engine("killed");
  const stop = new AbortController();
  const { request } = engine.client.session;
  engine.client.session.request = (...args) =>
    stop.signal.aborted ? Promise.reject(new Error("dead")) : request(...args);
  void group.ironic.clock.sleep(milliseconds).then(() => stop.abort());
  await inSlots(group.names, 10, (name) => group.install(engine, name, image, { install, signal: stop.signal }));
}

/** The provider creates a deployment anew whose node a killed run has left undeployed. */
function resume(group, image, parallelism, install = "reinstall") {
  const engine = group.ironic.engine();
  const how = (name) => (group.ironic.find(name).provision_state === "available" ? "once" : install);
  return inSlots(group.names, parallelism, (name) => group.install(engine, name, image, { install: how(name) }));
}

const seeded = { seed: 14, numRuns: 25 };

test("whatever the workspaces, latencies and limit, no more members are down than the limit allows", async () => {
  const latencies = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 3, maxLength: 20 });
  const install = fc.constantFrom("reinstall", "rebuild");
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 3 }),
    latencies,
    install,
    async (limit, delays, install) => {
      const group = await cluster(5, { group: "g", max_unavailable: limit });
      let count = 0;
      group.ironic.latency = () => delays[count++ % delays.length];
      expect(await applyApart(group, "v2", { install })).toEqual({});
      expect(group.mostDown).toBeLessThanOrEqual(limit);
      expect([images(group), tickets(group)]).toEqual([Array(5).fill("v2"), []]);
    },
  );
  await fc.assert(property, seeded);
});

test("a run that is killed at any moment is finished by the next, within the limit", async () => {
  const moment = fc.oneof(fc.integer({ min: 1, max: 120 }), fc.integer({ min: 120, max: 9000 }));
  const property = fc.asyncProperty(moment, fc.constantFrom("reinstall", "rebuild"), async (milliseconds, install) => {
    const group = await cluster(3);
    await killed(group, "v2", milliseconds, install);
    await group.ironic.rest();
    expect(await resume(group, "v2", 10, install)).toEqual({});
    expect([group.mostDown, images(group), tickets(group)]).toEqual([1, ["v2", "v2", "v2"], []]);
  });
  await fc.assert(property, { ...seeded, numRuns: 60 });
});

test("a turn that a killed run has left ends for other workspaces when its member is ready", async () => {
  const group = await cluster(2);
  await killed(group, "v2", 200, "rebuild");
  expect(group.takenDown).toEqual(["m-0"]);
  expect(await apply(group, "v2", { names: ["m-1"] })).toEqual({});
  expect([group.mostDown, images(group)]).toEqual([1, ["v2", "v2"]]);
});

describe.each([
  ["one workspace", apply],
  ["three workspaces", applyApart],
])("in %s", (_, run) => {
  test("a broken image costs one member however often it is applied, and that is mended first", async () => {
    const group = await cluster(3);
    const errors = Object.values(await run(group, "broken")).sort();
    const [victim] = group.takenDown;
    expect(errors.filter((text) => text.includes(`did not answer at TCP ${victim}:22 within 60 s`))).toHaveLength(1);
    expect(errors.filter((text) => text.includes(`the installation of node "${victim}" did not succeed`))).toHaveLength(
      2,
    );
    expect(errors.join()).toContain("Last answer: Connection refused.");

    const erasures = group.ironic.disruptions.length;
    expect(Object.keys(await run(group, "broken"))).toHaveLength(3);
    expect(group.ironic.disruptions).toHaveLength(erasures);

    group.forget().names.reverse();
    expect(await run(group, "v2")).toEqual({});
    expect([group.takenDown[0], group.mostDown, images(group)]).toEqual([victim, 1, ["v2", "v2", "v2"]]);
  });

  test("a deployment that Ironic fails stops the rest, even where the group could spare more", async () => {
    const group = await cluster(3, { group: "g", max_unavailable: 2 });
    group.ironic.fails = (_node, state) => state === "deploying";
    expect(Object.keys(await run(group, "v2"))).toHaveLength(3);
    expect(group.takenDown).toHaveLength(2);
  });

  test.each(["reinstall", "rebuild"])("a slow %s holds its own turn, and no other", async (install) => {
    const group = await cluster(5, { group: "g", max_unavailable: 2 });
    const { answerTo } = group.ironic;
    const isSlow = ({ tcp }) => tcp === `${group.takenDown[0]}:22` && images(group).includes("v1");
    group.ironic.answerTo = (probe) => (isSlow(probe) ? "Connection refused." : answerTo(probe));
    expect(await run(group, "v2", { install })).toEqual({});
    expect([group.mostDown, images(group)]).toEqual([2, Array(5).fill("v2")]);
  });

  test("a member that is down counts, and is mended without a further turn", async () => {
    const group = await cluster(3);
    group.hung.add("m-2");
    const refused = await apply(group, "v2", { names: ["m-0"] });
    expect(refused["m-0"]).toMatch(/because node "m-2" is down.*Its probe fails: Connection refused/s);
    expect(await run(group, "v2")).toEqual({});
    expect([group.takenDown[0], group.mostDown]).toEqual(["m-2", 1]);
  });

  test("a probe that this machine cannot reach lets no member go", async () => {
    const group = await cluster(3);
    group.ironic.answerTo = () => "No route to host.";
    expect(Object.keys(await run(group, "v2"))).toHaveLength(3);
    expect(group.takenDown).toEqual([]);
  });
});

test("with one place, the calls that wait give it up to the one that mends", async () => {
  const group = await cluster(3);
  await apply(group, "broken", { names: ["m-2"] });
  expect(Object.keys(await apply(group, "v2", { parallelism: 1 }))).toEqual(["m-0", "m-1"]);
  expect(await apply(group, "v2", { parallelism: 1 })).toEqual({});
  expect([group.mostDown, images(group)]).toEqual([1, ["v2", "v2", "v2"]]);
});

test("fifty members finish in ten places, five at a time, although the last of them has failed", async () => {
  const group = await cluster(50, { group: "g", max_unavailable: 5 });
  await apply(group, "broken", { names: ["m-49"] });
  expect(Object.keys(await apply(group, "broken", { names: ["m-0", "m-1"] }))).toHaveLength(2);
  expect(await apply(group, "v2")).toEqual({});
  expect([group.mostDown, images(group), tickets(group)]).toEqual([5, Array(50).fill("v2"), []]);
});

test("those who wait share one list of the nodes", async () => {
  const group = await cluster(10);
  const { ironic } = group;
  const handle = jest.spyOn(ironic, "handle");
  const began = ironic.clock.now();
  await apply(group, "v2");
  const lists = handle.mock.calls.filter(([, , path]) => path === "/nodes").length;
  expect(lists).toBeLessThan((2 * (ironic.clock.now() - began)) / 1000);
});

test("members without a probe take turns too, and one that is powered off counts", async () => {
  const more = { ready: null };
  const group = await new SimulatedCluster(3).start(more);
  group.ironic.find("m-2").power_state = "power off";
  const refused = await apply(group, "v2", { names: ["m-0"], more });
  expect(refused["m-0"]).toContain('Node "m-2" is in "active", and powered off.');
  group.ironic.onWrite = (_client, node, { verb }) => {
    const others = group.names.map((name) => group.ironic.find(name)).filter((other) => other !== node);
    if (verb) expect(others.map((other) => other.provision_state)).toEqual(["active", "active"]);
  };
  expect(await applyApart(group, "v2", { more })).toEqual({});
});

test("a turn that has lapsed during a slow check is taken again before the erase", async () => {
  const group = await cluster(2);
  const slow = group.ironic.engine();
  slow.client.images.verify = () => group.ironic.clock.sleep(22_000).then(() => ({}));
  const first = group.install(slow, "m-0", "v2");
  await group.ironic.clock.sleep(500);
  await Promise.all([first, apply(group, "v2", { names: ["m-1"] })]);
  expect([group.takenDown, group.mostDown]).toEqual([["m-1", "m-0"], 1]);
});

test("a refusal gives the turn back, and is no failure", async () => {
  const group = await cluster(3);
  group.ironic.missingImages = ["http://127.0.0.1/gone"];
  for (const text of Object.values(await apply(group, "gone"))) expect(text).toContain("The image does not exist");
  expect([group.takenDown, tickets(group)]).toEqual([[], []]);
});

test("a member that is destroyed leaves its group, and one undeployed by hand names the way out", async () => {
  const group = await cluster(3);
  await group.ironic.engine().undeploy("m-2", { kind: "undeploy", owner: { id: "m-2" } });
  expect(group.ironic.find("m-2").extra).toEqual({});

  const { uuid, extra } = group.ironic.find("m-1");
  group.ironic.handle("operator", "PUT", `/nodes/${uuid}/states/provision`, { target: "deleted" });
  const refused = await apply(group, "v2", { names: ["m-0"] });
  expect(refused["m-0"]).toContain("terraform-provider-ironic node release m-");
  delete extra.terraform_member;
  expect(await apply(group, "v2", { names: ["m-0"] })).toEqual({});
});

describe("servicing and power", () => {
  const bios = { kind: "node", bios: { settings: { A: "new" } }, allowReboot: true };
  const service = (group, name) => group.ironic.engine(name).configure(name, bios);
  async function reboot(group, name) {
    const engine = group.ironic.engine(name);
    await engine.configure(name, { kind: "node", power: "power off" });
    await engine.configure(name, { kind: "node", power: "power on" });
  }

  test("take the same turns as installations, and end when the member is ready", async () => {
    const group = await cluster(4);
    await Promise.all([
      service(group, "m-0"),
      reboot(group, "m-1"),
      reboot(group, "m-2"),
      apply(group, "v2", { names: ["m-3"] }),
    ]);
    expect([group.takenDown.length, group.mostDown, tickets(group)]).toEqual([4, 1, []]);
    expect(group.names.every((name) => group.isUp(name))).toBe(true);
  });

  test("without a group, servicing goes one at a time across providers", async () => {
    const group = await cluster(3, null);
    await Promise.all(group.names.map((name) => service(group, name)));
    expect([group.takenDown.length, group.mostDown]).toEqual([3, 1]);
  });

  test("a failure holds up only its own group", async () => {
    const group = await cluster(4, null);
    const engine = group.ironic.engine();
    const join = (name, into) =>
      group.install(engine, name, "v1", { install: "never", more: { rollout: { group: into } } });
    await Promise.all([join("m-0", "a"), join("m-1", "a"), join("m-2", "b")]);
    group.ironic.fails = ({ name }) => name === "m-0";
    await expect(service(group, "m-0")).rejects.toThrow("failed servicing");
    await expect(service(group, "m-1")).rejects.toThrow('the servicing of node "m-0" did not succeed');
    await Promise.all([service(group, "m-2"), service(group, "m-3")]);
    expect(group.takenDown.sort()).toEqual(["m-0", "m-2", "m-3"]);
  });

  test("machines that are being adopted are inspected in band one at a time", async () => {
    const { ironic } = new SimulatedCluster(0);
    const nodes = [0, 1, 2].map(() =>
      ironic.add({ provision_state: "manageable", power_state: "power on", inspect_interface: "agent" }),
    );
    const seen = [];
    ironic.onWrite = (_client, _node, { verb }) => {
      if (verb === "inspect")
        seen.push(
          nodes
            .map((node) => node.provision_state)
            .sort()
            .join(),
        );
    };
    const goal = { kind: "node", state: "adopted", inspect: "once", allowReboot: true };
    await Promise.all(nodes.map(({ uuid }) => ironic.engine(uuid).configure(uuid, goal)));
    expect(seen).toEqual([
      "manageable,manageable,manageable",
      "active,manageable,manageable",
      "active,active,manageable",
    ]);
  });
});

test("a run does not take over the first deployment of a live run that waits for its system", async () => {
  const group = new SimulatedCluster(1, null);
  const { ironic } = group;
  ironic.answerTo = () => (ironic.clock.now() < 45_000 ? "Connection refused." : undefined);
  const deploy = (id) => ironic.engine(id).deploy("m-0", group.deployment("m-0", "v1"), { owner: { id } });
  const first = deploy("first");
  await ironic.clock.sleep(2000);
  await expect(deploy("second")).rejects.toThrow("is already deployed");
  expect((await first).instance_info.terraform).toMatchObject({ id: "first", phase: "ready" });
});

describe("without a group", () => {
  test("one goes first, never more than a third are down, and a large fleet speeds up", async () => {
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 30 }), async (size) => {
      const fleet = await cluster(size, null);
      expect(await apply(fleet, "v2", { parallelism: 30, install: "rebuild" })).toEqual({});
      expect(fleet.mostDown).toBeLessThanOrEqual(Math.max(1, size / 3));
      expect(fleet.mostDown).toBeGreaterThanOrEqual(Math.max(1, Math.floor(size / 6)));
    });
    await fc.assert(property, { ...seeded, numRuns: 8 });
  });

  test.each(["rebuild", "reinstall"])(
    "a %s that fails costs one system, in whichever order it is repeated",
    async (install) => {
      const fleet = await cluster(5, null);
      for (const names of [fleet.names, fleet.names.toReversed()]) {
        expect(Object.keys(await apply(fleet, "broken", { names, install, parallelism: 2 }))).toHaveLength(5);
        expect(fleet.takenDown).toEqual(["m-0"]);
      }
      expect(await apply(fleet, "v2", { install })).toEqual({});
    },
  );
});
