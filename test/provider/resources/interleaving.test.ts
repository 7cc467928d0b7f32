import { spawn } from "node:child_process";
import fc from "fast-check";
import { SimulatedSite } from "../../simulation/site";

jest.mock("node:child_process");

/** Stands in for one of the planner's decisions, to show that the checks can fail. */
let mockBroken = {};
function mockBreakable(path: string, ...names: string[]) {
  const real = jest.requireActual(`../../../lib/ironic/planner/${path}`);
  const breakable = names.map((name) => [name, (...args) => (mockBroken[name] ?? real[name])(...args)]);
  return { ...real, ...Object.fromEntries(breakable) };
}
jest.mock("../../../lib/ironic/planner/rollout/turn-order", () => mockBreakable("rollout/turn-order", "judgeTurn"));
jest.mock("../../../lib/ironic/planner/rollout/drain", () =>
  mockBreakable("rollout/drain", "drainFirst", "drainBefore"),
);
jest.mock("../../../lib/ironic/planner/allocation/hold", () => mockBreakable("allocation/hold", "holdingOps"));
jest.mock("../../../lib/ironic/planner/allocation/failover", () =>
  mockBreakable("allocation/failover", "judgeFailover", "unlessDead", "fence"),
);
afterEach(() => (mockBroken = {}));

/** One group, in two workspaces. */
const OWNERS = { one: ["a", "b", "c"], two: ["d"] };
const hostNames = fc.constantFrom("a", "b", "c", "d");

const FAULTS = {
  dies: (site, node) => site.kill(node),
  "loses its BMC": (site, node) => site.darken(node),
  hangs: (site, node) => site.hung.add(node),
  "is switched off": (_site, node) => node.power_state && (node.power_state = "power off"),
  "is cut off with all others": (site) => (site.isPartitioned = true),
  "is back before Ironic notices": (site) => site.ironic.nodes.forEach((node) => site.revive(node, false)),
  "is well again with all others": (site) => site.heal(),
};

const runs = fc.record({
  image: fc.constantFrom("v1", "v1", "v2", "v2", "v3", "broken"),
  on_change: fc.constantFrom("reinstall", "reinstall", "rebuild"),
  replace: fc.option(hostNames, { freq: 2 }),
  aliased: fc.boolean(),
  parallelism: fc.constantFrom(10, 10, 2),
  stop: fc.option(
    fc.record({
      afterWrites: fc.integer({ min: 1, max: 30 }),
      by: fc.constantFrom("kill", "kill before any save", "Ctrl-C"),
    }),
    { freq: 2, nil: undefined },
  ),
  at: fc.integer({ min: 0, max: 2000 }),
});

const rounds = fc.record({
  faults: fc.array(fc.tuple(hostNames, fc.constantFrom("dies", ...Object.keys(FAULTS))), { maxLength: 2 }),
  one: runs,
  two: runs,
  /** When a third workspace takes every free node, which it gives back at the end of the round. */
  greedyAt: fc.option(fc.integer({ min: 0, max: 4000 }), { freq: 2 }),
});

const histories = fc.record({
  seed: fc.integer({ min: 1, max: 1e9 }),
  limit: fc.constantFrom(1, 1, 2),
  drains: fc.boolean(),
  history: fc.array(rounds, { minLength: 1, maxLength: 3 }),
});

async function start({ seed = 1, limit = 1, drains = false }) {
  const site = new SimulatedSite(11, limit, drains);
  spawn.mockImplementation(site.spawn);
  site.ironic.latency = () => 1 + ((seed = (seed * 48271) % 2147483647) % 40);
  const stacks = Object.entries(OWNERS).map(([name, hosts]) => ({ name, hosts, stack: site.stack(name) }));
  for (const { stack, hosts } of stacks) expect(await stack.apply(site.hosts(hosts, "v1"))).toEqual({});
  site.story.length = 0;
  return { site, stacks };
}

async function takeEveryNode(site, stack) {
  const wish = (index) => [`greedy-${index}`, { allocation: { name: `greedy-${index}`, resource_class: "pool" } }];
  await stack.apply(Object.fromEntries([...site.ironic.nodes.keys()].slice(3).map((_uuid, index) => wish(index))));
}

async function playRound({ site, stacks }, round) {
  const later = (at, act) => site.ironic.clock.sleep(at).then(act);
  for (const [host, fault] of round.faults) FAULTS[fault](site, site.nodeOf(host));
  site.tell(JSON.stringify(round));
  const greedy = site.stack("greedy");
  await Promise.all([
    ...stacks.map(({ name, stack, hosts }) => {
      const { image, on_change, replace, at, ...options } = round[name];
      const apply = () => stack.apply(site.hosts(hosts, image, { on_change }), { ...options, replace: [replace] });
      return later(at, apply).then((errors) => site.tell(`${name} ended with ${JSON.stringify(errors)}`));
    }),
    round.greedyAt === null ? undefined : later(round.greedyAt, () => takeEveryNode(site, greedy)),
  ]);
  await site.ironic.rest();
  expect(await greedy.apply({})).toEqual({});
}

/** A plan refuses to replace a tainted member while another is down. Its advice is to go one by one. */
async function applyAsAdvised(stack, hosts) {
  const errors = await stack.apply(hosts);
  if (!errors.plan?.includes("each with -target")) return errors;
  for (const name of Object.keys(hosts)) await stack.apply(hosts, { target: [name] });
  return stack.apply(hosts);
}

/** Ends the faults, and applies a good image twice. Returns what is still amiss. */
async function settle({ site, stacks }): Promise<string[]> {
  site.heal();
  const hostsOf = (names) => site.hosts(names, "last", { on_change: "reinstall" });
  let errors;
  for (let count = 0; count < 2; count++) {
    errors = await Promise.all(stacks.map(({ stack, hosts }) => applyAsAdvised(stack, hostsOf(hosts))));
    site.tell(`with the faults over: ${JSON.stringify(errors)}`);
  }
  const changes = await Promise.all(stacks.map(({ stack, hosts }) => stack.changes(hostsOf(hosts)).catch(String)));
  return [
    ...errors.flatMap(Object.values).map((text) => `the second apply failed: ${text}`),
    ...changes.flat().map((change) => `the plan is not empty: ${change}`),
    ...stacks.flatMap(({ hosts }) => hosts.flatMap((host) => site.findFault(host, "last") ?? [])),
  ];
}

async function play({ history, ...setting }) {
  const world = await start(setting);
  for (const round of history) await playRound(world, round);
  const faults = world.site.breaches.length > 0 ? [] : await settle(world);
  const { breaches, story } = world.site;
  if (breaches.length + faults.length > 0) throw new Error([...breaches, ...faults, ...story].join("\n"));
}

const check = (numRuns: number) =>
  fc.assert(fc.asyncProperty(histories, play), {
    seed: 20261231,
    numRuns,
    endOnFailure: true,
  });

test("through rollouts, failovers, replacements and crashes, a group keeps its promises and comes to rest", () =>
  check(Number(process.env.INTERLEAVING_RUNS ?? 60)));

test.each([
  ["too many members are down", { judgeTurn: () => ({ kind: "go" }) }],
  ["a dead machine was erased", { unlessDead: () => undefined }],
  ["a live host was moved", { judgeFailover: ({ fault }) => (fault ? { cause: "dead" } : undefined) }],
  ["a host changed its node unasked", { holdingOps: () => [] }],
  ["not drained", { drainFirst: () => undefined, drainBefore: () => undefined }],
  ["runs on 2 machines", { fence: () => ({ kind: "done" }) }],
])('with its rule broken, the check finds "%s"', async (breach, broken) => {
  mockBroken = broken;
  const left = fc.sample(histories, { seed: 7, numRuns: 100 });
  let found = "";
  while (left.length > 0 && !found.includes(breach)) found = await play(left.pop()).then(() => "", String);
  expect(found).toContain(breach);
});
