import { spawn } from "node:child_process";
import { SimulatedSite } from "../../simulation/site";

jest.mock("node:child_process");

const NAMES = ["a", "b", "c"];

/** Three hosts of one group that run "v1". `apply` takes the image, more arguments, and the run's options. */
async function running({ machines = 4, limit = 1, drains = false, names = NAMES, more = {} } = {}) {
  const site = new SimulatedSite(machines, limit, drains);
  spawn.mockImplementation(site.spawn);
  const stack = site.stack("ours");
  const hosts = (image: string, changes = {}) => site.hosts(names, image, { ...more, ...changes });
  expect(await stack.apply(hosts("v1"))).toEqual({});
  site.ironic.disruptions.length = 0;
  const homes = () => names.map((name) => site.nodeOf(name).name);
  const apply = (image: string, changes = {}, options = {}) => stack.apply(hosts(image, changes), options);
  const stepsOn = ({ uuid }) => site.ironic.disruptions.filter(({ node }) => node === uuid).map(({ step }) => step);
  async function expectAtRest(image: string, changes = {}) {
    expect([...site.breaches, ...names.flatMap((name) => site.findFault(name, image) ?? [])]).toEqual([]);
    expect(await stack.changes(hosts(image, changes))).toEqual([]);
  }
  return { site, ironic: site.ironic, stack, hosts, homes, before: homes(), apply, stepsOn, expectAtRest };
}

const REINSTALL = { on_change: "reinstall" };

describe("with a limit of one, and a member that is off", () => {
  test.each([
    ["a healthy one's probe fails", ({ tcp }) => (tcp === "a:22" ? "Connection refused." : undefined)],
    ["no probe can be reached", () => "No route to host."],
    ["a load balancer answers every probe", () => undefined],
  ])("the others wait, although %s", async (_, answerTo) => {
    const { site, ironic, stack, hosts } = await running();
    site.nodeOf("c").power_state = "power off";
    ironic.answerTo = answerTo;
    const errors = await stack.apply({ ...hosts("v2"), c: hosts("v1").c });
    expect(errors).toEqual({ a: expect.stringContaining("is down"), b: expect.stringContaining("is down") });
    expect(ironic.disruptions).toHaveLength(0);
  });

  test("no other is replaced, and that one may be", async () => {
    const { site, apply, expectAtRest } = await running();
    site.nodeOf("c").power_state = "power off";
    expect((await apply("v1", {}, { replace: ["a"] })).plan).toMatch(/too many others.*has 1 now: "node-2"/s);
    expect(await apply("v1", {}, { replace: ["c"] })).toEqual({});
    await expectAtRest("v1");
  });

  test("a replacement that was planned before that is refused by its apply", async () => {
    const { site, ironic, apply } = await running();
    const meanwhile = () => (site.nodeOf("c").power_state = "power off");
    expect((await apply("v1", {}, { replace: ["a"], meanwhile })).a).toContain("is down");
    expect(ironic.disruptions).toHaveLength(0);
  });

  test("one that runs behind a failed BMC is not taken for lost", async () => {
    const { site, apply, stack, hosts, stepsOn } = await running();
    site.darken(site.nodeOf("a"));
    site.revive(site.nodeOf("a"), false);
    site.nodeOf("c").power_state = "power off";
    expect((await stack.apply({ ...hosts("v1"), a: hosts("v2").a })).a).toContain("is down");
    expect((await apply("v1", {}, { replace: ["a"] })).plan).toContain("too many others");
    expect(stepsOn(site.nodeOf("a"))).toEqual([]);
  });
});

test("child nodes go one at a time", async () => {
  const { site, apply, expectAtRest } = await running();
  for (const name of NAMES) site.nodeOf(name).parent_node = "chassis";
  expect(await apply("v2")).toEqual({});
  await expectAtRest("v2");
});

test("the strictest limit of a group holds", async () => {
  const { site, stack, hosts } = await running({ names: ["a", "b", "c", "d"] });
  const mixed = (image) => ({ ...hosts(image, { rollout: { group: "g", max_unavailable: 3 } }), d: hosts("v1").d });
  expect([await stack.apply(mixed("v1")), await stack.apply(mixed("v2"))]).toEqual([{}, {}]);
  expect([site.breaches, NAMES.map((name) => site.imageOf(name))]).toEqual([[], ["v2", "v2", "v2"]]);
});

/** Stops the first apply after each of its writes in turn. `play` gets the stop, and says whether it came. */
async function atEveryWrite(by: string, play) {
  let afterWrites = 1;
  while (await play({ afterWrites, by })) afterWrites++;
  expect(afterWrites).toBeGreaterThan(8);
}

describe.each(["kill", "kill before any save", "Ctrl-C"])("after a %s at any write", (by) => {
  test.each([
    ["reinstall", []],
    ["replacement", ["a"]],
  ])("a %s is finished on its node, which nobody could take", (_, replace) =>
    atEveryWrite(by, async (stop) => {
      const { site, ironic, stack, apply, homes, before, expectAtRest } = await running({ names: ["a"], drains: true });
      await apply("v2", REINSTALL, { stop, replace });
      const hasStopped = stack.writes >= stop.afterWrites;
      await ironic.rest();
      const wishes = [1, 2, 3, 4].map((index) => [index, { allocation: { resource_class: "pool" } }]);
      expect(Object.keys(await site.stack("greedy").apply(Object.fromEntries(wishes)))).toHaveLength(1);
      expect([await apply("v2", REINSTALL), homes()]).toEqual([{}, before]);
      await expectAtRest("v2", REINSTALL);
      return hasStopped;
    }),
  );

  test("one apply finishes a rollout", () =>
    atEveryWrite(by, async (stop) => {
      const { stack, apply, expectAtRest } = await running({ names: ["a", "b"], drains: true });
      await apply("v2", {}, { stop });
      const hasStopped = stack.writes >= stop.afterWrites;
      expect(await apply("v2")).toEqual({});
      await expectAtRest("v2");
      return hasStopped;
    }));

  test.each([[[]], [["a"]]])("one apply finishes a failover that replaces %j", (replace) =>
    atEveryWrite(by, async (stop) => {
      const { site, stack, apply, stepsOn, expectAtRest } = await running();
      const dead = site.nodeOf("a");
      site.kill(dead);
      await apply("v1", {}, { stop, replace });
      const hasStopped = stack.writes >= stop.afterWrites;
      await site.ironic.clock.sleep(100);
      expect([await apply("v1"), site.nodeOf("a").name]).toEqual([{}, "node-3"]);
      site.revive(dead);
      expect([await apply("v2"), stepsOn(dead)]).toEqual([{}, ["power off"]]);
      await expectAtRest("v2");
      return hasStopped;
    }),
  );
});

test("other clients cannot allocate a node that a stopped reinstall has left", async () => {
  const { site, ironic, apply } = await running({ machines: 1, names: ["a"] });
  await apply("v2", REINSTALL, { stop: { afterWrites: 5, by: "kill" } });
  await ironic.rest();
  const theirs = ironic.handle("other", "POST", "/allocations", { uuid: "theirs", resource_class: "pool" });
  await ironic.clock.sleep(100);
  expect([site.nodeOf("a").provision_state, theirs.state]).toEqual(["manageable", "error"]);
});

describe("a dead machine", () => {
  test.each([
    ["an update", {}],
    ["a replacement", { replace: ["a"] }],
    ["an update through another alias", { aliased: true }],
    ["a replacement through another alias", { aliased: true, replace: ["a"] }],
  ])("is left as it is by %s, and turned off as soon as that can be done", async (_, options) => {
    const { site, stack, hosts, apply, stepsOn, expectAtRest } = await running();
    const dead = site.nodeOf("a");
    site.kill(dead);
    const powerOff = [{ step: "power off", erases: "none", reboots: true }];
    expect((await stack.plan(hosts("v1"), options)).a.allocation.planned.effects).toEqual(powerOff);
    expect(await apply("v1", {}, options)).toEqual({});
    expect((await stack.plan(hosts("v1"))).a.allocation.planned.effects).toEqual(powerOff);
    expect([await apply("v2", REINSTALL), stepsOn(dead)]).toEqual([{}, []]);

    site.revive(dead);
    expect([await apply("v2", REINSTALL), stepsOn(dead), dead.maintenance]).toEqual([{}, ["power off"], true]);
    await expectAtRest("v2", REINSTALL);
  });

  test.each([{}, { replace: ["a"] }])("waits for a spare, whatever image is asked for, under %j", async (options) => {
    const { site, ironic, apply, stepsOn } = await running({ machines: 3 });
    const dead = site.nodeOf("a");
    site.kill(dead);
    expect((await apply("v2", REINSTALL, options)).a).toContain("has a BMC that Ironic cannot reach");
    ironic.add({ name: "spare", resource_class: "pool", provision_state: "available", power_state: "power off" });
    await apply("v2", REINSTALL);
    expect([site.nodeOf("a").name, site.imageOf("a"), stepsOn(dead), site.breaches]).toEqual(["spare", "v2", [], []]);
  });

  test("is not erased by a destroy", async () => {
    const { site, stack, stepsOn } = await running();
    site.kill(site.nodeOf("a"));
    expect(await stack.apply({})).toEqual({ a: expect.stringContaining("has a BMC that Ironic cannot reach") });
    expect(stepsOn(site.nodeOf("a"))).toEqual([]);
  });
});

test.each([
  ["they refuse connections", {}, (site) => NAMES.forEach((name) => site.hung.add(site.nodeOf(name)))],
  ["no probe gets through", {}, (site) => (site.isPartitioned = true)],
  ["they have no probe", { ready: null }, () => {}],
])("no host moves from behind a dark BMC when %s", async (_, more, fault) => {
  const { site, stack, hosts } = await running({ machines: 6, more });
  for (const name of NAMES) site.darken(site.nodeOf(name));
  fault(site);
  expect(await stack.changes(hosts("v1"))).toEqual([]);
});

test("one apply gets a large group past a member that failed last in line", async () => {
  const names = Array.from({ length: 12 }, (_, index) => `h${index}`);
  const { stack, hosts, apply, expectAtRest } = await running({ machines: 12, limit: 2, names });
  expect(Object.keys(await stack.apply({ ...hosts("v1"), h11: hosts("broken").h11 }))).toEqual(["h11"]);
  expect(await apply("v2", {}, { parallelism: 4 })).toEqual({});
  await expectAtRest("v2");
});

test("a drain that outlasts every lease keeps its turn from another workspace", async () => {
  const { site, apply } = await running({ drains: true });
  const other = site.stack("other");
  expect(await other.apply(site.hosts(["d"], "v1"))).toEqual({});
  site.commandTime = 120_000;
  expect(await Promise.all([apply("v2"), other.apply(site.hosts(["d"], "v2"))])).toEqual([{}, {}]);
  expect([site.breaches, [...site.drained]]).toEqual([[], []]);
});
